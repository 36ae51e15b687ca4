"""A fitted M5P."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.fitted import stored_by
from wekabridge.core.recipes import Column, Recipe
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.learners.trees.layout import Layout, answering_with, layout_of
from wekabridge.learners.trees.m5p.formulas import (
    Formulas,
    brief_text,
    check_formulas,
    coverage_text,
    formula_leaf,
    formula_text,
    formula_values,
)
from wekabridge.learners.trees.m5p.options import M5Options
from wekabridge.learners.trees.m5p.preparation import Preparation
from wekabridge.learners.trees.model import MadeOfTrees
from wekabridge.learners.trees.predictor import answers
from wekabridge.learners.trees.printer import Notation, branches, leaf_count, leaves_in_order
from wekabridge.learners.trees.recipe import tree_recipe
from wekabridge.learners.trees.storage import checked_tree, trees_entry, trees_from
from wekabridge.learners.trees.tree import AT_MOST, LEAF, SUBSET, Tree, levels_of
from wekabridge.learners.trees.views.formula import Formula
from wekabridge.learners.trees.views.tree_view import TreeView

_OPERATORS = {AT_MOST: (" <= ", " >  "), SUBSET: (" = ", " != ")}


class M5PModel(MadeOfTrees):
    """Of a node, only its test, its `weight` (rows) and its `error` count."""

    stored_as = "M5P"

    scheme: M5Options
    preparation: Preparation
    # Its tests are on the prepared columns.
    tree: Tree = stored_by(lambda tree: trees_entry([tree]), lambda entry: trees_from(entry)[0])
    formulas: Formulas  # of the leaves, from left to right
    deviation: float  # of the class in the training rows

    @cached_property
    def _formula_of(self) -> Ints:
        """By node: the index of a leaf's formula."""
        indices, leaves = np.zeros(len(self.tree.nodes), np.int64), leaves_in_order(self.tree)
        indices[leaves] = np.arange(len(leaves))
        return indices

    @cached_property
    def _numbering_tree(self) -> Tree:
        """It answers with the index of a row's formula. No row is divided, so every share can be 0."""
        tree = answering_with(self.tree, self._formula_of)
        tree.nodes["share"], tree.nodes["empty"] = 0.0, False
        return tree

    @cached_property
    def _layout(self) -> Layout:
        return layout_of([self._numbering_tree])

    def distributions(self, data: Dataset) -> Floats:
        rows = self.preparation.rows(data)
        chosen = answers(self._layout, rows.matrix)[:, 0].astype(np.int64)
        return formula_values(self.formulas, chosen, rows)

    def measures(self) -> dict[str, float]:
        return {"tree_size": len(self.tree.nodes)}

    def _notation(self) -> Notation:
        decimals, deviation = self.scheme.decimals, self.deviation if self.deviation > 0 else None

        def leaf_text(leaf: int) -> str:
            n_rows, error = self.tree.nodes[["weight", "error"]].item(leaf)
            return f"LM{self._formula_of[leaf] + 1} ({coverage_text(n_rows, error, deviation, decimals)})"

        return Notation("|   ", _OPERATORS, lambda threshold: brief_text(threshold, decimals), leaf_text)

    def _body(self) -> str:
        nodes, attributes, notation = self.tree.nodes, self.preparation.header.attributes, self._notation()

        def ending(node: int) -> str:
            return f"{notation.leaf(node)}\n" if nodes["test"][node] == LEAF else "\n"

        lines = [ending(0)]
        for depth, parent, child, condition in branches(self.tree, attributes, notation):
            name = attributes[nodes["attribute"][parent]].name
            if name.startswith("["):  # Weka takes such a name for that of an indicator
                condition = " false" if child == nodes["child"][parent] else " true"
            lines.append(f"{notation.indent * depth}{name}{condition} : {ending(child)}")
        return "".join(lines)

    def text(self) -> str:
        scheme, count = self.scheme, len(self.formulas.intercepts)
        smoothing = "(using smoothed linear models)\n" if scheme.smoothing else ""
        formulas = "".join(
            f"\nLM num: {at + 1}{formula_text(self.formulas, at, self.preparation.header, scheme.decimals)}\n"
            for at in range(count)
        )
        return f"{scheme.title('tree')}:\n{smoothing}{self._body()}{formulas}\nNumber of Rules : {count}"

    def _tree_on_attributes(self) -> Tree:
        """The same tree with tests on the user's attributes: one on an indicator is a subset of labels."""
        nodes, routes = self.tree.nodes.copy(), list[int]()
        nodes["share"] = nodes["weight"] / np.fmax(1, nodes["weight"][levels_of(self.tree).parents])
        for index in np.flatnonzero(nodes["test"] != LEAF).tolist():
            node = nodes[index]
            if (values := self.preparation.label_values(node["attribute"])) is not None:
                node["test"], node["routes"] = SUBSET, len(routes)
                goes_first = values <= node["threshold"]
                routes += (goes_first.cumsum() * goes_first).tolist()
            node["attribute"] = self.preparation.sources[node["attribute"]]
        return self.tree._replace(nodes=nodes, routes=np.array(routes, np.int32))

    def _leaf_formula(self, leaf: int) -> Formula:
        return self.preparation.in_users_terms(self.formulas, self._formula_of[leaf])

    def tree_views(self) -> Sequence[TreeView]:
        tree = self._tree_on_attributes()
        return [TreeView(tree, self.header, self._notation, self._leaf_formula, self.preparation.fills)]

    def recipe(self, columns: Sequence[Column]) -> Recipe:
        header, prepared = self.preparation.header, self.preparation.recipe_columns(columns)
        view = TreeView(self._numbering_tree, header, self._notation)
        return tree_recipe(
            view, prepared, lambda leaf: formula_leaf(self.formulas, self._formula_of[leaf], header, prepared)
        )

    def validate(self) -> None:
        self.preparation.validate(self.header)
        prepared = self.preparation.header
        self.tree = checked_tree(self.tree, label_counts(prepared), prepared.class_index, (AT_MOST,))
        check_formulas(self.formulas, leaf_count(self.tree), prepared)

"""A fitted NBTree."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Model
from wekabridge.core.recipes import BayesLeaf, Column, Factor, Recipe, label_cuts
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.javalike.old_numbers import old_decimal_text
from wekabridge.learners.bayes.counts import LEAST_CHANCE
from wekabridge.learners.trees.layout import Layout, answering_with, layout_of
from wekabridge.learners.trees.model import TreeModel
from wekabridge.learners.trees.nbtree.bayes import Bayes
from wekabridge.learners.trees.nbtree.predictor import bayes_answers
from wekabridge.learners.trees.nbtree.text import bayes_table
from wekabridge.learners.trees.printer import Notation, preorder, size_text
from wekabridge.learners.trees.recipe import tree_recipe
from wekabridge.learners.trees.tree import AT_MOST, LABEL, LEAF
from wekabridge.learners.trees.weka_3_6 import TolerantTreeModel

ALLOWANCE = (
    "Weka 3.6's NBTree rounds printed numbers in its own way, and sends a value up to 1e-6 above a threshold "
    "to the first branch. The native NBTree follows the current package, so it was made to do both here."
)


class NBTreeModel(TreeModel):
    stored_as = "NBTree"
    tests = (AT_MOST, LABEL)
    answers_by_counts = False

    importances = Model.importances  # its leaves use every attribute

    bayes: Bayes

    @cached_property
    def _layout(self) -> Layout:
        return layout_of([answering_with(self.routing_tree, np.arange(len(self.tree.nodes)))])

    def distributions(self, data: Dataset) -> Floats:
        return bayes_answers(self._layout, self.bayes, self.header, data.matrix)

    def recipe(self, columns: Sequence[Column]) -> Recipe:
        return tree_recipe(self.tree_views()[0], columns, lambda node: self._leaf_recipe(node, columns))

    def _leaf_recipe(self, node: int, columns: Sequence[Column]) -> BayesLeaf:
        starts, factors = self.bayes.starts[node * len(columns) :][: len(columns) + 1].tolist(), []
        for column, attribute, (first, end) in zip(
            columns, self.header.attributes, pairwise(starts), strict=True
        ):
            chances = np.maximum(
                self.bayes.counts[first : end - 1] / self.bayes.counts[end - 1], LEAST_CHANCE
            )
            is_nominal = attribute.type == "nominal"
            cuts = (
                label_cuts(len(chances)) if is_nominal else tuple(self.bayes.cuts[first : end - 2].tolist())
            )
            factors.append(Factor(column, cuts, tuple(map(tuple, chances.tolist()))))
        priors = factors.pop(self.header.class_index).chances[0]
        return BayesLeaf(priors, tuple(factor for factor in factors if factor.cuts))  # one bin tells nothing

    def notation(self) -> Notation:
        numbers = {node: number for number, node in enumerate(preorder(self.tree))}
        operators = {AT_MOST: (" <= ", " > "), LABEL: (" = ",)}
        return Notation(
            "|   ",
            operators,
            lambda t: self._decimal_text(t, 6),
            lambda n: f"NB {numbers[n]}" if n else "NB0",
        )

    def text(self) -> str:
        tables = "".join(
            f"\nLeaf number: {number} {bayes_table(self.bayes, node, self.header, self._decimal_text)}\n"
            for number, node in enumerate(preorder(self.tree))
            if self.tree.nodes["test"][node] == LEAF
        )
        return f"NBTree\n{'-' * 18}\n{self.body(': ')}\n{tables}\n\n{size_text(self.tree)}"

    def allowing_for(self, weka_version: str) -> tuple[Model, str | None]:
        """Both versions grow the same tree."""
        return (OldNBTreeModel(**vars(self)), ALLOWANCE) if weka_version.startswith("3.6.") else (self, None)

    def validate(self) -> None:
        super().validate()
        bayes, n_nodes = self.bayes, len(self.tree.nodes)
        sizes, class_index = label_counts(self.header), self.header.class_index
        starts, fault = bayes.starts, "the naive Bayes tables do not fit the tree"
        require(starts.shape == (n_nodes * len(sizes) + 1,) and starts[0] == 0, fault)
        require((starts >= 0) & (starts <= starts[-1]), fault)
        require(bayes.cuts.shape == (starts[-1],), fault)
        require(bayes.counts.shape == (starts[-1], sizes[class_index]), fault)
        wanted = np.where(np.arange(len(sizes)) == class_index, 1, sizes)
        n_bins, numeric = np.diff(starts).reshape(n_nodes, -1) - 1, wanted < 0
        require(np.where(numeric, n_bins > 0, n_bins == wanted), fault)
        last_bins = starts[1:].reshape(n_nodes, -1)[:, numeric] - 2
        require(bayes.cuts[last_bins] == np.inf, "a numeric attribute's last bin has an end")


class OldNBTreeModel(TolerantTreeModel, NBTreeModel):
    stored_as = "NBTree/3.6"
    _decimal_text = staticmethod(old_decimal_text)

    def allowing_for(self, weka_version: str) -> tuple[Model, str | None]:
        return self, None

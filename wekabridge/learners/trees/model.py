"""What the models that are made of trees share."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Integral
from typing import Any, ClassVar

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Model, stored_by
from wekabridge.core.fitting import Learner
from wekabridge.core.recipes import Column, Recipe
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.errors import OptionError
from wekabridge.javalike.numbers import decimal_text
from wekabridge.learners.trees.expansion import check_expandable, full_size
from wekabridge.learners.trees.importances import tree_importances
from wekabridge.learners.trees.layout import Layout, layout_of
from wekabridge.learners.trees.predictor import answers
from wekabridge.learners.trees.printer import Notation, body_text
from wekabridge.learners.trees.recipe import tree_recipe
from wekabridge.learners.trees.storage import checked_tree, trees_entry, trees_from
from wekabridge.learners.trees.tree import BELOW, LABEL, LEAF, Tree
from wekabridge.learners.trees.views.explanation import Explanation, explain
from wekabridge.learners.trees.views.graphs import graph_text
from wekabridge.learners.trees.views.rules import rules_text
from wekabridge.learners.trees.views.tree_view import TreeView


def numbered_trees(model: Model, number: int | None) -> dict[int, TreeView]:
    """By their numbers from 1: every tree of a model, or only one."""
    if not (views := dict(enumerate(model.tree_views(), 1))):
        model.refuse_view("trees")
    if number is None:
        return views
    if not isinstance(number, Integral) or number not in views:
        many = f"the trees are numbered from 1 to {len(views)}"
        raise OptionError(
            f"there is no tree {number!r}: {many if len(views) > 1 else 'the model is one tree, number 1'}."
        )
    return {number: views[number]}


class MadeOfTrees(Model):
    """A model whose text, rules, graph and explanations come from its `tree_views`."""

    def __getstate__(self) -> dict[str, Any]:
        """What it has worked out from its trees is not pickled."""
        kind = type(self)
        return {
            k: v for k, v in vars(self).items() if not isinstance(getattr(kind, k, None), cached_property)
        }

    def _one_tree(self, number: int | None) -> TreeView:
        view, *others = numbered_trees(self, number).values()
        if others:
            raise OptionError(
                f"the model has {1 + len(others)} trees. Choose one, as with --tree 1 (in Python, tree=1)."
            )
        return view.in_full()

    def tree_text(self, number: int) -> str:
        view = self._one_tree(number)
        return body_text(view.tree, view.header.attributes, view.notation, " : ").lstrip("\n")

    def rules(self, number: int | None = None) -> str:
        views = numbered_trees(self, number)
        check_expandable([view.tree for view in views.values()], self.header)
        return rules_text(views)

    def dot(self, number: int | None = None) -> str:
        return graph_text(self._one_tree(number), self.scheme.name)

    def explain(self, row: Dataset, number: int | None = None) -> Explanation:
        return explain(self, row, numbered_trees(self, number))


def checked_trees(
    trees: Sequence[Tree], scheme: Learner, header: Dataset, tests: tuple[int, ...]
) -> tuple[Tree, ...]:
    """The trees from a file, if they are safe to use. `tests` are those that the learner makes."""
    sizes = label_counts(header)
    n_classes = sizes[header.class_index]
    is_number = header.class_attribute.type == "numeric" and scheme.accepts.numeric_class
    require(
        n_classes > 1 or is_number, f"{scheme.name} cannot have the class '{header.class_attribute.name}'"
    )
    require(
        not any(a.type in ("string", "relational") for a in header.attributes),
        "an attribute has a type that no tree uses",
    )
    return tuple(checked_tree(tree, sizes, header.class_index, tests) for tree in trees)


class TreeModel(MadeOfTrees):
    """A model of one tree."""

    tests: ClassVar[tuple[int, ...]] = (BELOW, LABEL)  # that its learner makes
    answers_by_counts: ClassVar[bool] = True  # or else its leaves hold models
    _decimal_text = staticmethod(decimal_text)  # Weka 3.6 rounds in another way

    scheme: Learner
    tree: Tree = stored_by(lambda tree: trees_entry([tree]), lambda entry: trees_from(entry)[0])

    def notation(self) -> Notation:
        raise NotImplementedError

    @property
    def routing_tree(self) -> Tree:
        """The tree that rows are sent down."""
        return self.tree

    def tree_views(self) -> Sequence[TreeView]:
        return [TreeView(self.tree, self.header, self.notation)]

    def body(self, leaf_mark: str) -> str:
        view = TreeView(self.tree, self.header, self.notation).in_full()
        return body_text(view.tree, self.header.attributes, view.notation, leaf_mark)

    def measures(self) -> dict[str, float]:
        return {"tree_size": full_size(self.tree, self.header)}

    @cached_property
    def _layout(self) -> Layout:
        return layout_of([self.routing_tree])

    def distributions(self, data: Dataset) -> Floats:
        return answers(self._layout, data.cells)

    @property
    def keeps_rows_sparse(self) -> bool:
        return self.answers_by_counts

    def importances(self) -> Floats:
        return tree_importances(self.tree, len(self.header.attributes))

    def recipe(self, columns: Sequence[Column]) -> Recipe:
        return tree_recipe(self.tree_views()[0].in_full(), columns)

    def used_columns(self, columns: Sequence[Column]) -> list[Column]:
        if not self.answers_by_counts:
            return super().used_columns(columns)
        return [
            columns[at] for at in np.unique(self.tree.nodes["attribute"][self.tree.nodes["test"] != LEAF])
        ]

    def validate(self) -> None:
        (self.tree,) = checked_trees([self.tree], self.scheme, self.header, self.tests)

    def _check_leaf_weights(self) -> None:
        leaves = self.tree.nodes[self.tree.nodes["test"] == LEAF]
        require(np.abs([leaves["weight"], leaves["error"]]) < 1e300, "a leaf's weight is not a number")

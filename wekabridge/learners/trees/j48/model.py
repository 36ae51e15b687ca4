"""A fitted J48, and its printed forms."""

import math
import re
from collections.abc import Sequence
from dataclasses import field
from functools import cached_property

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.core.recipes import Column, Voter
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import double_text
from wekabridge.javalike.old_numbers import old_decimal_text
from wekabridge.javalike.text import quote
from wekabridge.learners.trees.j48.options import J48Options
from wekabridge.learners.trees.j48.tables import tolerant_labels
from wekabridge.learners.trees.j48.weka_file import add_j48
from wekabridge.learners.trees.layout import Layout, layout_of
from wekabridge.learners.trees.model import TreeModel
from wekabridge.learners.trees.predictor import answers
from wekabridge.learners.trees.printer import Notation, dot_text, size_text
from wekabridge.learners.trees.recipe import tree_recipe
from wekabridge.learners.trees.sums import EPSILON
from wekabridge.learners.trees.tree import AT_MOST, EQUALS, LABEL, Tree
from wekabridge.learners.trees.views.tree_view import TreeView
from wekabridge.learners.trees.weka_3_6 import TolerantTreeModel
from wekabridge.learners.trees.weka_writing import FlatNodes, blueprint_of

_DOT_LABEL = re.compile(r'(?<=\[label=")(?:[^"\\]|\\.)*')


def rounded_text(x: float) -> str:
    """Java's text for the nearest hundredth, as in `50.0` and `15.27`."""
    return double_text(math.floor(x * 100 + 0.5) / 100)


def leaf_figures(weight: float, error: float) -> str:
    errors = f"/{rounded_text(error)}" if error > EPSILON else ""
    return f"({rounded_text(weight)}{errors})"


class J48Model(TreeModel):
    stored_as = "J48"
    tests = (AT_MOST, LABEL, EQUALS)

    scheme: J48Options
    training_data: Dataset | None = field(default=None, metadata={"storage": None})

    def notation(self) -> Notation:
        leaves = self.tree.nodes[["label", "weight", "error"]].tolist()
        labels = self.header.class_attribute.values

        def leaf(node: int) -> str:
            label, weight, error = leaves[node]
            return f"{labels[label]} {leaf_figures(weight, error)}"

        def threshold(value: float) -> str:
            return double_text(value) if self.scheme.binary_splits else self._decimal_text(value, 6)

        return Notation(
            "|   ", {AT_MOST: (" <= ", " > "), LABEL: (" = ",), EQUALS: (" = ", " != ")}, threshold, leaf
        )

    @property
    def _labelling_tree(self) -> Tree:
        """Weka takes a row's label from the probabilities without Laplace's smoothing."""
        tree = self.routing_tree
        if tree.smoothing:
            nodes = tree.nodes.copy()
            totals = nodes["divisor"] - tree.counts.shape[1]
            nodes["divisor"] = np.where(np.abs(totals) < EPSILON, np.inf, totals)
            tree = tree._replace(nodes=nodes, smoothing=0.0)
        return tree

    @cached_property
    def _labelling_layout(self) -> Layout:
        return layout_of([self._labelling_tree]) if self.tree.smoothing else self._layout

    def own_labels(self, data: Dataset) -> Ints:
        return tolerant_labels(answers(self._labelling_layout, data.cells))

    def label_recipe(self, columns: Sequence[Column]) -> Voter:
        return Voter(
            tree_recipe(TreeView(self._labelling_tree, self.header, self.notation), columns), EPSILON
        )

    def text(self) -> str:
        title = "J48 unpruned tree" if self.scheme.unpruned else "J48 pruned tree"
        return f"{title}\n{'-' * 18}\n{self.body(': ')}\n\n{size_text(self.tree)}"

    def dot(self, number: int | None = None) -> str:
        """What Weka's `-g` prints."""
        self._one_tree(number)
        return dot_text(self.tree, self.header.attributes, self.notation(), "J48Tree")

    def validate(self) -> None:
        super().validate()
        self._check_leaf_weights()

    def weka_file(self) -> bytes:
        blueprint = blueprint_of(self)
        add_j48(blueprint, FlatNodes([self.routing_tree]), self.scheme.binary_splits)
        return blueprint.file_content()


class OldJ48Model(TolerantTreeModel, J48Model):
    stored_as = "J48/3.6"
    _decimal_text = staticmethod(old_decimal_text)

    def dot(self, number: int | None = None) -> str:
        """Its labels are in single quotes as well, wherever ARFF would need them."""
        source = super().dot(number)
        return _DOT_LABEL.sub(
            lambda label: label[0] if quote(label[0]) == label[0] else f"'{label[0]}'", source
        )

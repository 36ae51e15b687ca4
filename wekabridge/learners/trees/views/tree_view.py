"""One tree of any model, with what is needed to put it in words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.learners.trees.expansion import expanded
from wekabridge.learners.trees.printer import Notation
from wekabridge.learners.trees.tree import AT_MOST, EQUALS, LEAF, Tree, branch_of
from wekabridge.learners.trees.views.formula import Formula

_branch_of: Callable[..., int] = cast(Any, branch_of).py_func  # Python cannot call the compiled one


class Node(NamedTuple):
    test: int
    attribute: int
    threshold: float
    child: int
    branches: int
    routes: int
    empty: bool
    share: float


class LeafAnswer(NamedTuple):
    """What a leaf says. One that holds a model of its own, as in NBTree, has only that model's `name`."""

    name: str  # the label or the number that it predicts
    figures: str  # as Weka prints them
    answer: Floats | None
    formula: Formula | None = None  # if that model is linear, as in M5P

    def __str__(self) -> str:
        return f"{self.name} {self.figures}".rstrip()


@dataclass(frozen=True, eq=False)
class TreeView:
    tree: Tree
    header: Dataset
    make_notation: Callable[[], Notation]
    formula_of: Callable[[int], Formula] | None = None  # of a leaf, if leaves hold formulas
    fills: Floats | None = None  # by attribute, if a missing value is replaced and not divided

    @cached_property
    def notation(self) -> Notation:
        return self.make_notation()

    @cached_property
    def node(self) -> Callable[[int], Node]:
        records = self.tree.nodes[list(Node._fields)]
        return cache(lambda index: Node(*records.item(index)))

    @cached_property
    @np.errstate(all="ignore")
    def _answers(self) -> Floats:
        return np.asarray((self.tree.counts + self.tree.smoothing) / self.tree.nodes["divisor"][:, None])

    def in_full(self) -> "TreeView":
        """With a branch for every label. Only a row's path can be followed without that."""
        tree, sources = expanded(self.tree, self.header)
        if tree is self.tree:
            return self
        leaf_text = cache(self.notation.leaf)
        notation = replace(self.notation, leaf=lambda node: leaf_text(sources.item(node)))
        return TreeView(tree, self.header, lambda: notation)

    def children(self, index: int) -> range:
        node = self.node(index)
        return range(node.child, node.child + node.branches * (node.test != LEAF))

    def child_taken(self, index: int, cell: float) -> int:
        """The child that a known value leads to."""
        node = self.node(index)
        return node.child + _branch_of(node, self.tree.routes, cell)

    def missing_child(self, index: int) -> int | None:
        """The child that takes a missing value whole. A stump's two-way test has this third branch."""
        node = self.node(index)
        return node.child + 2 if node.test in (AT_MOST, EQUALS) and node.branches == 3 else None

    def attribute(self, index: int) -> Attribute:
        """The one that a node tests."""
        return self.header.attributes[self.node(index).attribute]

    def outcome(self, leaf: int, parent: int) -> LeafAnswer:
        """Weka's text does not do for this: it gives a random tree's empty leaf the first label."""
        printed, bracket, figures = self.notation.leaf(leaf).rpartition("(")
        if not bracket:
            return LeafAnswer(printed + figures, "", None)
        if self.formula_of:
            return LeafAnswer(printed.rstrip(), bracket + figures, None, self.formula_of(leaf))
        answer = self._answers[parent if self.node(leaf).empty else leaf]
        return LeafAnswer(prediction_text(answer, self.header), bracket + figures, answer)


def prediction_text(answer: Floats, header: Dataset) -> str:
    """The label or number that an answer stands for, or ? if there is none."""
    if labels := header.class_attribute.values:
        return labels[best] if answer[best := answer.argmax()] > 0 else "?"
    return "?" if np.isnan(answer[0]) else f"{answer[0]:.10g}"

"""One tree of any model, with what is needed to put it in words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.filters.fitted import FittedFilter
from wekabridge.jvm.classifier import WekaModel
from wekabridge.models.files.faults import NeedsWeka
from wekabridge.models.files.java.stream import Stream
from wekabridge.models.files.weka.reading import native_model
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.native import NativeModel
from wekabridge.models.training import Model
from wekabridge.trees.printer import Spelling, body_text
from wekabridge.trees.tree import LEAF, Tree


class NoTreesError(OptionError):
    """The model is not made of trees that wekabridge can read."""


class Parts(NamedTuple):
    filters: tuple[FittedFilter, ...]  # in the order in which a row passes them
    learner: NativeModel[Any]


def parts_of(model: Model) -> Parts:
    """The filters and the native model behind them. A model that Weka holds is read into a native one."""
    if isinstance(model, FilteredModel):
        filters, learner = parts_of(model.model)
        return Parts((model.filter, *filters), learner)
    if isinstance(model, WekaModel):
        try:
            return parts_of(native_model(Stream(model.file_content())))
        except NeedsWeka as part:
            raise NoTreesError(
                f"only real Weka can read {part}, so the model has just Weka's own text."
            ) from None
    return Parts((), model)


class Node(NamedTuple):
    test: int
    attribute: int
    threshold: float
    child: int
    branches: int
    empty: bool
    share: float


class Outcome(NamedTuple):
    """What a leaf says. One that holds a model of its own, as in NBTree, has only that model's `name`."""

    name: str  # the label or the number that it predicts
    figures: str  # as Weka prints them
    answer: Floats | None

    def __str__(self) -> str:
        return f"{self.name} {self.figures}".rstrip()


@dataclass(frozen=True, eq=False)
class Member:
    tree: Tree
    spelling: Spelling
    header: Dataset
    number: int  # from 1

    @cached_property
    def node(self) -> Callable[[int], Node]:
        records = self.tree.nodes[list(Node._fields)]
        return cache(lambda index: Node(*records.item(index)))

    @cached_property
    @np.errstate(all="ignore")
    def _answers(self) -> Floats:
        return np.asarray((self.tree.counts + self.tree.smoothing) / self.tree.nodes["divisor"][:, None])

    def children(self, index: int) -> range:
        node = self.node(index)
        return range(node.child, node.child + node.branches * (node.test != LEAF))

    def attribute(self, index: int) -> Attribute:
        """The one that a node tests."""
        return self.header.attributes[self.node(index).attribute]

    def outcome(self, leaf: int, parent: int) -> Outcome:
        """Weka's text does not do for this: it gives a random tree's empty leaf the first label."""
        printed, bracket, figures = self.spelling.leaf(leaf).rpartition("(")
        if not bracket:
            return Outcome(printed + figures, "", None)
        answer = self._answers[parent if self.node(leaf).empty else leaf]
        return Outcome(prediction_text(answer, self.header), bracket + figures, answer)


def prediction_text(answer: Floats, header: Dataset) -> str:
    """The label or number that an answer stands for, or ? if there is none."""
    if labels := header.class_attribute.values:
        return labels[best] if answer[best := answer.argmax()] > 0 else "?"
    return "?" if np.isnan(answer[0]) else f"{answer[0]:.10g}"


def members_of(learner: NativeModel[Any], number: int | None = None) -> Iterator[Member]:
    """Every tree, or only that of the given number."""
    members = (Member(*pair, learner.header, n) for n, pair in enumerate(learner.members(), 1))
    if number is None:
        return members
    count = tree_count(learner)
    if not isinstance(number, Integral) or not 1 <= number <= count:
        trees = (
            f"the trees are numbered from 1 to {count}" if count > 1 else "the model is one tree, number 1"
        )
        raise OptionError(f"there is no tree {number!r}: {trees}.")
    return islice(members, number - 1, number)


def tree_count(learner: NativeModel[Any]) -> int:
    return int(getattr(learner.options, "n_estimators", 1))


def one_member(learner: NativeModel[Any], number: int | None) -> Member:
    """The tree of the given number, which only a model of one tree can do without."""
    if number is None and (count := tree_count(learner)) > 1:
        raise OptionError(f"the forest has {count} trees. Choose one, as with --tree 1 (in Python, tree=1).")
    return next(members_of(learner, number))


def member_text(model: Model, number: int | None = None) -> str:
    """What Weka prints for the model, or the branches of one of its trees."""
    if number is None:
        return model.text()
    member = one_member(parts_of(model).learner, number)
    return body_text(member.tree, member.header.attributes, member.spelling, " : ").lstrip("\n")

"""What a branch demands of an attribute. Numbers keep all their digits, which Weka's text does not."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.frames.columns import label_text
from wekabridge.javalike.text import quote
from wekabridge.learners.trees.tree import AT_MOST, BELOW, EQUALS, LABEL, LISTED
from wekabridge.learners.trees.views.tree_view import TreeView


def value_text(attribute: Attribute, cell: float) -> str:
    if attribute.type == "nominal":
        return quote(attribute.values[int(cell)])
    if attribute.type == "date":
        return (datetime(1970, 1, 1) + timedelta(milliseconds=cell)).isoformat()
    return label_text(cell)


@dataclass(frozen=True)
class Range:
    """Between two bounds, of which one may be open. One learner's tests all include the same end."""

    attribute: Attribute
    includes_high: bool
    low: float | None = None
    high: float | None = None

    def intersect(self, other: "Range") -> "Range":
        low = max((end for end in (self.low, other.low) if end is not None), default=None)
        high = min((end for end in (self.high, other.high) if end is not None), default=None)
        return replace(self, low=low, high=high)

    def __str__(self) -> str:
        name, low, high = quote(self.attribute.name), self.low, self.high
        if high is None:
            assert low is not None
            return f"{name} {'>' if self.includes_high else '>='} {value_text(self.attribute, low)}"
        below, above = ("<", "<=") if self.includes_high else ("<=", "<")
        start = "" if low is None else f"{value_text(self.attribute, low)} {below} "
        return f"{start}{name} {above} {value_text(self.attribute, high)}"


@dataclass(frozen=True)
class Choice:
    """One of some labels, or with `negated` none of them."""

    attribute: Attribute
    labels: frozenset[int]
    negated: bool = False

    def intersect(self, other: "Choice") -> "Choice":
        if self.negated and other.negated:
            return replace(self, labels=self.labels | other.labels)
        kept, rest = (other, self) if self.negated else (self, other)
        return replace(kept, labels=kept.labels - rest.labels if rest.negated else kept.labels & rest.labels)

    def __str__(self) -> str:
        return f"{quote(self.attribute.name)} {self.without_name()}"

    def without_name(self) -> str:
        labels, negated, count = self.labels, self.negated, len(self.attribute.values)
        if 2 * len(labels) + negated > count and (negated or len(labels) > 3) and len(labels) < count:
            labels, negated = frozenset(range(count)) - labels, not negated
        texts = [value_text(self.attribute, c) for c in sorted(labels)]
        if len(texts) == 1:
            return f"{'!=' if negated else '='} {texts[0]}"
        return f"{'not in' if negated else 'in'} {{{', '.join(texts)}}}"


@dataclass(frozen=True)
class Missing:
    """No value at all."""

    attribute: Attribute

    def __str__(self) -> str:
        return f"{quote(self.attribute.name)} is missing"


Condition = Range | Choice | Missing


def condition_of(view: TreeView, parent: int, child: int, cell: float = np.nan) -> Condition:
    """The last branch of a LISTED test stands for many, so it needs the `cell` that took it."""
    node, attribute = view.node(parent), view.attribute(parent)
    branch = child - node.child
    if child == view.missing_child(parent):
        return Missing(attribute)
    if node.test in (BELOW, AT_MOST):
        low, high = (node.threshold, None) if branch else (None, node.threshold)
        return Range(attribute, node.test == AT_MOST, low, high)
    if node.test == LABEL:
        return Choice(attribute, frozenset([branch]))
    if node.test == LISTED:
        label = view.tree.routes[node.routes + branch] if branch < node.branches - 1 else cell
        return Choice(attribute, frozenset([int(label)]))
    if node.test == EQUALS:
        return Choice(attribute, frozenset([int(node.threshold)]), bool(branch))
    routes = view.tree.routes[node.routes :][: len(attribute.values)]
    return Choice(attribute, frozenset(np.flatnonzero(routes).tolist()), bool(branch))

"""The tests that lead a row to its prediction."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Model
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.javalike.text import quote
from wekabridge.learners.trees.views.conditions import condition_of, value_text
from wekabridge.learners.trees.views.formula import Formula
from wekabridge.learners.trees.views.tree_view import TreeView, prediction_text

_LINES_SHOWN = 60
_DEEPEST_INDENT = 20


def _stand_in_text(value: str) -> str:
    return f"missing, taken as {value}"


@dataclass(frozen=True)
class Step:
    """A branch that the row took. A tree that is a lone leaf has one step, with no attribute."""

    tree: int  # from 1
    depth: int  # 0 for the root's test
    attribute: str | None
    value: str | None  # the row's, or None if it is missing
    test: str
    share: float  # of the row, which a missing value divides among the branches
    leaf: str | None  # if the branch ends in one
    answer: tuple[float, ...] | None  # the leaf's probabilities in declared order, or its number
    stand_in: str | None = None  # what a missing value counts as, if the model replaces it
    terms: tuple[str, ...] = ()  # of the leaf's formula, worked out for the row; the intercept is last

    def __str__(self) -> str:
        indent = "    " * (1 + min(self.depth, _DEEPEST_INDENT))
        return "\n".join([self._test_line(), *(indent + term for term in self.terms)])

    def _test_line(self) -> str:
        if self.attribute is None:
            return f"no test: {self.leaf}"
        found = f"missing: {self.share:.1%} of the row" if self.value is None else f"it is {self.value}"
        if self.stand_in is not None:
            found = _stand_in_text(self.stand_in)
        name = quote(self.attribute)
        is_plain = self.test in (f"{name} = {self.value}", f"{name} is missing")
        indent = "|   " * min(self.depth, _DEEPEST_INDENT)
        test = self.test if is_plain else f"{self.test} ({found})"
        return indent + (test if self.leaf is None else f"{test}: {self.leaf}")


@dataclass(frozen=True, repr=False)
class Explanation:
    """The whole model's answer for a row, and the `steps` of its trees, depth first."""

    target: str
    prediction: str | float | None
    probabilities: dict[str, float]  # empty for a numeric class
    steps: tuple[Step, ...]
    n_trees: int
    filters: tuple[str, ...] = ()  # the option strings of those that the row passed before the tests
    votes: tuple[float, ...] = ()  # by tree, if each votes for its likeliest label with a weight

    def text(self, most_steps: int | None = None) -> str:
        lines = [f"After {scheme}:" for scheme in self.filters]
        shown = self.steps[:most_steps]
        for step, before in zip(shown, (None, *shown), strict=False):
            if self.n_trees > 1 and (before is None or before.tree != step.tree):
                vote = f", whose vote weighs {self.votes[step.tree - 1]:.6g}" if self.votes else ""
                lines.append(f"Tree {step.tree} of {self.n_trees}{vote}")
            lines.append(str(step))
        if hidden := len(self.steps) - len(shown):
            lines.append(f"... and {hidden:,} more steps, which text() gives")
        return "\n".join([*lines, self._verdict()])

    def _verdict(self) -> str:
        if self.prediction is None:
            return f"No prediction of {quote(self.target)}"
        if not isinstance(self.prediction, str):
            return f"Prediction: {quote(self.target)} = {self.prediction:.10g}"
        chance = self.probabilities[self.prediction]
        return f"Prediction: {quote(self.target)} = {quote(self.prediction)}, with probability {chance:.4g}"

    def __repr__(self) -> str:
        return self.text(_LINES_SHOWN)


class FilledRow:
    """A row as a model of formulas sees it, with each missing value replaced."""

    def __init__(self, header: Dataset, cells: Floats, fills: Floats) -> None:
        self._header, self._is_missing = header, np.isnan(cells)
        self.cells = np.where(self._is_missing, fills, cells)

    def _working(self, formula: Formula) -> tuple[str, ...]:
        *terms, intercept = formula.parts(lambda number: f"{number:.10g}")
        lines = []
        for text, term in zip(terms, formula.terms, strict=True):
            value = value_text(self._header.attributes[term.column], float(self.cells[term.column]))
            found = _stand_in_text(value) if self._is_missing[term.column] else f"it is {value}"
            lines.append(f"{text} ({found}), which adds {term.value(self.cells) + 0.0:.10g}")
        return (*lines, intercept)

    def marked(self, steps: Iterable[Step], formula: Formula) -> Iterator[Step]:
        """The steps that `cells` take to a formula, with its working and a word on each replaced cell."""
        for step in steps:
            if step.attribute is not None and self._is_missing[self._header.index_of(step.attribute)]:
                step = replace(step, value=None, stand_in=step.value)
            if step.leaf is not None:
                step = replace(step, answer=(formula.value(self.cells),), terms=self._working(formula))
            yield step


def _ending(view: TreeView, node: int, parent: int) -> tuple[str | None, tuple[float, ...] | None]:
    if view.children(node):
        return None, None
    outcome = view.outcome(node, parent)
    return str(outcome), None if outcome.answer is None else tuple(outcome.answer.tolist())


def _steps(number: int, view: TreeView, row: Floats) -> Iterator[Step]:
    if not view.children(0):
        yield Step(number, 0, None, None, "", 1.0, *_ending(view, 0, 0))
    pending = [(0, 0, -1, 1.0)]
    while pending:
        node, parent, depth, share = pending.pop()
        if node:
            attribute, cell = view.attribute(parent), float(row[view.node(parent).attribute])
            value = None if math.isnan(cell) else value_text(attribute, cell)
            test = str(condition_of(view, parent, node, cell))
            yield Step(number, depth, attribute.name, value, test, share, *_ending(view, node, parent))
        if not (children := view.children(node)):
            continue
        cell = row[view.node(node).attribute]
        if math.isnan(cell) and (child := view.missing_child(node)):
            pending.append((child, node, depth + 1, share))
        elif math.isnan(cell):
            below = ((child, view.node(child)) for child in reversed(children))
            pending += [(c, node, depth + 1, share * n.share) for c, n in below if n.share and not n.empty]
        else:
            pending.append((view.child_taken(node, cell), node, depth + 1, share))


def _tree_steps(number: int, view: TreeView, row: Floats) -> Iterator[Step]:
    if view.fills is None or view.formula_of is None:
        return _steps(number, view, row)
    filled, leaf = FilledRow(view.header, row, view.fills), 0
    while view.children(leaf):
        leaf = view.child_taken(leaf, filled.cells[view.node(leaf).attribute])
    return filled.marked(_steps(number, view, filled.cells), view.formula_of(leaf))


def explain(model: Model, row: Dataset, views: dict[int, TreeView]) -> Explanation:
    """Explain one row under the model's header, with the steps of these of its trees."""
    if len(row) != 1:
        raise DataError(f"explain takes one row, not {len(row)}. Choose one, as in X.iloc[0].")
    target, answer, cells = model.header.class_attribute, model.distributions(row)[0], row.matrix[0]
    prediction: str | float | None
    if target.values:
        prediction = prediction_text(answer, model.header) if (answer > 0).any() else None
    else:
        prediction = None if math.isnan(answer[0]) else float(answer[0])
    return Explanation(
        target.name,
        prediction,
        dict(zip(target.values, answer.tolist(), strict=False)),
        tuple(step for number, view in views.items() for step in _tree_steps(number, view, cells)),
        len(model.tree_views()),
    )

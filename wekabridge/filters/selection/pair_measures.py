"""How CFS measures the likeness of two columns: by their entropies, or for a numeric class by correlation."""

from typing import Protocol

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.compiled import kernel
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.filters.selection.parts import Parts
from wekabridge.filters.selection.tables import (
    Work,
    binned_rows,
    code_blocks,
    count_pairs,
    new_work,
    spread_missing,
    symmetrical_uncertainty,
)
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.trees.sums import EPSILON


class PairMeasure(Protocol):
    spreads: Floats  # by column

    def between(self, column: int, others: Ints, leads: Bools) -> Floats:
        """The column's likeness to each of the others. Rounding depends on whether it `leads` in a pair."""


@kernel
def _uncertainties(
    codes: Ints, sizes: Ints, firsts: Ints, seconds: Ints, work: Work, separate: bool, found: Floats
) -> None:
    for at in range(len(firsts)):
        table = work.table[: sizes[firsts[at]] + 1, : sizes[seconds[at]] + 1]
        count_pairs(codes[firsts[at]], codes[seconds[at]], table, work.counts)
        if not separate:
            spread_missing(table, work)
        found[at] = symmetrical_uncertainty(table, work.terms)


class Uncertainty:
    """For a nominal class. Weka takes two attributes that say nothing of each other to be wholly alike."""

    def __init__(self, data: Dataset, missing_as_value: bool) -> None:
        rows = binned_rows(data)
        self._sizes, self._separate = label_counts(rows), missing_as_value
        self._class_index = data.class_index
        self._codes = np.concatenate([codes for _, codes in code_blocks(rows, self._sizes)])
        self._work = new_work(self._sizes.max(), self._sizes.max(), len(rows))
        self.spreads = np.ones(len(self._sizes))

    def between(self, column: int, others: Ints, leads: Bools) -> Floats:
        found = np.empty(len(others))
        firsts, seconds = np.where(leads, column, others), np.where(leads, others, column)
        _uncertainties(self._codes, self._sizes, firsts, seconds, self._work, self._separate, found)
        return np.where(np.abs(found) < EPSILON, float(column != self._class_index), found)


class Correlation:
    """For a numeric class. A nominal column's correlation is the weighted mean of its labels'."""

    def __init__(self, data: Dataset, missing_as_value: bool) -> None:
        self._parts = parts = Parts(data, missing_as_value)
        self._n, self._class_index = len(data), data.class_index
        is_label = parts.is_nominal[parts.sources]
        self._shares = np.where(is_label, parts.sums / self._n, 1.0)
        self._means = np.where(is_label, self._shares, parts.fills[parts.sources])
        squares = parts.products(data.class_index, self._means)[0]
        variances = np.bincount(parts.sources, self._shares * (squares / self._n), len(data.attributes))
        self.spreads = np.where(variances == 0, 1.0, np.sqrt(variances))

    def between(self, column: int, others: Ints, leads: Bools) -> Floats:
        parts, own, is_class = self._parts, self._parts.of(column), column == self._class_index
        squares, products = parts.products(column, self._means)
        both = squares * squares[own, None]
        likeness = np.where(both > 0, np.abs(products / np.sqrt(both)), float(not is_class))
        if not parts.is_nominal[column]:
            found = np.bincount(parts.sources, self._shares * likeness[0], len(self.spreads))[others]
        else:
            # For a label, the product of the two parts counts the rows that have both.
            together = parts.products(column, np.zeros(len(squares)))[1] / self._n
            terms = np.where(parts.is_nominal[parts.sources], together, self._shares[own, None]) * likeness
            blocks = (terms[:, parts.of(other)] for other in others.tolist())
            found = np.array(
                [ordered_sum((b if lead else b.T).ravel()) for b, lead in zip(blocks, leads, strict=True)]
            )
        has_labels = parts.is_nominal[column] | parts.is_nominal[others]
        return np.where((found == 0) & has_labels & (not is_class), 1.0, found)

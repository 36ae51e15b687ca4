"""A stump from the rows of a data set, under any weights."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.trees.columns import MISSING, RowValues, new_row_values
from wekabridge.learners.trees.decision_stump.screening import contenders
from wekabridge.learners.trees.decision_stump.search import (
    KNOWN,
    LACKING,
    NO_SCORE,
    new_search,
    search_by_entropy,
    search_by_error,
)
from wekabridge.learners.trees.entropy import new_terms
from wekabridge.learners.trees.ranking import rank_columns
from wekabridge.learners.trees.rows import are_small_whole_numbers, sorted_in_turn
from wekabridge.learners.trees.screen import new_cuts
from wekabridge.learners.trees.variances import SUM, WEIGHT

_LEAST_TERM = 5e-324  # every weight above 0 counts in an entropy


class Stump(NamedTuple):
    column: int
    split_point: float  # a threshold, or the index of a label
    answers: Floats  # for the rows that pass the test, fail it and lack a value: probabilities, or a mean


class StumpBuilder:
    """The sorts do not depend on the weights, so all the stumps of one builder share them."""

    def __init__(self, data: Dataset) -> None:
        self._columns, sorted_items = rank_columns(data)
        self._orders = np.vstack([np.arange(len(data)), sorted_items])
        self._n_as_in_weka = 0  # sorts; after the others, equal values are in any order
        self._cuts = new_cuts(len(data), self._columns.n_classes)

    def _sort_as_weka(self, last_attribute: int) -> None:
        """The order of equal values decides how fractions round, and each sort starts from the last one's."""
        attributes = np.flatnonzero(self._columns.slot[: last_attribute + 1] >= 0)
        done = self._n_as_in_weka
        if len(attributes) > done:
            lists = sorted_in_turn(self._columns, attributes[done:], self._orders[done])
            self._orders[1 + done : 1 + len(attributes)], self._n_as_in_weka = lists, len(attributes)

    def build(self, weights: Floats) -> Stump:
        row_values = new_row_values(self._columns, weights)
        if self._columns.n_classes:
            return self._for_labels(row_values, are_small_whole_numbers(weights))
        return self._for_numbers(row_values, are_small_whole_numbers(weights))

    def _for_labels(self, row_values: RowValues, whole: bool) -> Stump:
        columns, terms = self._columns, new_terms(row_values.weight.sum(), 0, _LEAST_TERM, whole)
        attributes = contenders(columns, self._orders[1:], row_values, terms, self._cuts)
        if not whole:
            self._sort_as_weka(attributes[-1])
        search = new_search(columns, self._orders)
        search_by_entropy(search, columns, attributes, row_values, terms, self._cuts)
        _, column, split_point = search.choice.item()
        any_lack_it = bool((columns.ranks[column] == MISSING).any())
        table = search.best[[0, 1, LACKING if any_lack_it else KNOWN]]
        return Stump(column, split_point, _probabilities(table))

    @np.errstate(all="ignore")
    def _for_numbers(self, row_values: RowValues, whole: bool) -> Stump:
        columns, y, weights = self._columns, row_values.target, row_values.weight
        if not (whole and (y == np.floor(y)).all() and (y * y * weights).sum() < 2**52):
            self._sort_as_weka(columns.inputs[-1])
        search = new_search(columns, self._orders)
        search_by_error(search, columns, row_values)
        score, column, split_point = search.choice.item()
        if score == NO_SCORE or not weights.any():
            return Stump(int(columns.inputs[0]), 0.0, np.zeros((3, 1)))
        # A branch of no weight gets the mean of all the rows, summed as the attribute found them.
        rows: Ints = search.orders[search.order_before[column]] & 0xFFFFFFFF
        mean, table = ordered_sum((y * weights)[rows]) / ordered_sum(weights[rows]), search.best[:KNOWN]
        means = np.where(table[:, WEIGHT] > 0, table[:, SUM] / table[:, WEIGHT], mean)
        return Stump(column, split_point, means[:, None])


def _probabilities(table: Floats) -> Floats:
    """A branch of no weight answers as the branch for missing values does."""
    totals = ordered_sum(table)
    if not abs(totals[LACKING]) > 0:
        raise DataError(
            "DecisionStump has no answer for a missing value, nor has Weka's: all the rows, or all that "
            "lack the attribute which it tests, weigh zero. Remove those rows."
        )
    source = np.where(totals == 0, LACKING, np.arange(len(table)))
    return np.asarray(table[source] / totals[source, None])

"""Finding a stump's test: the first candidate with the least score, compared with no tolerance.

Weka keeps one list of the rows, which each numeric attribute sorts in turn. Every sum here is taken in
the order that the list has at the time, since a stump prints the last bit of its probabilities.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import inlined, kernel
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.javalike.logarithm import LN2
from wekabridge.learners.trees.columns import MISSING, NUMERIC, Columns, RowValues, count_known, value_of
from wekabridge.learners.trees.entropy import Terms, impurity_of
from wekabridge.learners.trees.gains import Known, best_cut, branch_entropy
from wekabridge.learners.trees.screen import Cuts
from wekabridge.learners.trees.sums import copy, total
from wekabridge.learners.trees.variances import MOMENTS, SQUARES, SUM, WEIGHT, branch_error

LACKING = 2  # the branch of the rows with a missing value
KNOWN = 3  # a further line of the best table, for all the other rows
NO_SCORE = np.finfo(np.float64).max

_CHOICE = np.dtype([("score", np.float64), ("attribute", np.int64), ("split_point", np.float64)])


class Search(NamedTuple):
    """Each table has a line for each branch or label, of class weights or of moments."""

    orders: Ints  # the list at first, and then after each numeric attribute's sort
    order_before: Ints  # by attribute: which of those it finds
    choice: Records  # one record: the best candidate so far
    best: Floats  # its table
    table: Floats  # of the candidate at hand
    at_cut: Floats  # of a numeric attribute's best cut
    by_label: Floats  # and after the last label, the rows that have none
    known: Floats  # one line: the sums of the rows that have the attribute at hand


def new_search(columns: Columns, orders: Ints) -> Search:
    width, is_sorted = columns.n_classes or len(MOMENTS), columns.slot >= 0
    return Search(
        orders=orders,
        order_before=is_sorted.cumsum() - is_sorted,
        choice=np.zeros(1, _CHOICE),
        best=np.zeros((KNOWN + 1, width)),
        table=np.zeros((3, width)),
        at_cut=np.zeros((2, width)),
        by_label=np.empty((columns.widest + 1, width)),
        known=np.zeros(width),
    )


@inlined
def _add_row(line: Floats, row: int, row_values: RowValues, by_class: bool) -> None:
    weight = row_values.weight[row]
    if by_class:
        line[row_values.label[row]] += weight
    else:
        y = row_values.target[row]
        line[SUM] += y * weight
        line[SQUARES] += y * y * weight
        line[WEIGHT] += weight


@inlined
def _tally(search: Search, columns: Columns, attribute: int, row_values: RowValues, by_class: bool) -> None:
    """Set `known` and the table's last line; for a nominal attribute, also `by_label`."""
    ranks, labels = columns.ranks[attribute], columns.n_labels[attribute]
    is_numeric, items = labels == NUMERIC, search.orders[search.order_before[attribute]]
    n_lines = 1 if is_numeric else labels
    search.by_label[: n_lines + 1] = 0.0
    for i in range(len(items)):
        row = row_of(items[i])
        line = ranks[row] == MISSING if is_numeric else min(ranks[row], labels)
        _add_row(search.by_label[np.uint32(line)], row, row_values, by_class)
    search.known[:] = 0.0
    for line in range(n_lines):
        for c in range(len(search.known)):
            search.known[c] += search.by_label[line, c]
    copy(search.by_label[n_lines], search.table[LACKING])


@inlined
def _single_out(search: Search, label: int) -> None:
    for c in range(len(search.known)):
        search.table[0, c] = search.by_label[label, c]
        search.table[1, c] = search.known[c] - search.by_label[label, c]


@inlined
def _take(search: Search, score: float, attribute: int, split_point: float, table: Floats) -> None:
    choice = search.choice[0]
    choice.score, choice.attribute, choice.split_point = score, attribute, split_point
    copy(table[0], search.best[0])
    copy(table[1], search.best[1])
    copy(search.table[LACKING], search.best[LACKING])
    copy(search.known, search.best[KNOWN])


@inlined
def _midpoint(columns: Columns, attribute: int, items: Ints, position: int) -> float:
    return (
        value_of(columns, attribute, items[position - 1]) + value_of(columns, attribute, items[position])
    ) / 2


@inlined
def _try_cuts_by_entropy(
    search: Search,
    columns: Columns,
    attribute: int,
    items: Ints,
    row_values: RowValues,
    terms: Terms,
    cuts: Cuts,
) -> None:
    """`items` are sorted and known. With no prior entropy, the gain of a cut is its score, negated."""
    lacking, score = search.table[LACKING], search.choice[0].score
    weight = total(search.known) + total(lacking)
    to_beat = impurity_of(terms, lacking, total(lacking)) - score * weight * LN2
    known = Known(search.known, weight, 0.0)
    position, gain = best_cut(
        items, row_values, known, search.table, search.at_cut, terms, cuts, to_beat, 0.0
    )
    if position and -gain < score:
        _take(search, -gain, attribute, _midpoint(columns, attribute, items, position), search.at_cut)


@kernel
def search_by_entropy(
    search: Search, columns: Columns, attributes: Ints, row_values: RowValues, terms: Terms, cuts: Cuts
) -> None:
    """For a nominal class, among some of the attributes."""
    for attribute in attributes:
        _tally(search, columns, attribute, row_values, True)
        if attribute == attributes[0]:  # what stands if no attribute has a candidate
            search.table[0] = 0.0
            copy(search.known, search.table[1])
            _take(search, NO_SCORE, attribute, 0.0, search.table)
        for label in range(columns.n_labels[attribute]):
            _single_out(search, label)
            score = branch_entropy(search.table, terms)
            if score < search.choice[0].score:
                _take(search, score, attribute, float(label), search.table)
        if columns.n_labels[attribute] == NUMERIC:
            items = search.orders[1 + columns.slot[attribute]]
            _try_cuts_by_entropy(
                search, columns, attribute, items[: count_known(items)], row_values, terms, cuts
            )


@inlined
def _line_error(line: Floats) -> float:
    return branch_error(line[SUM], line[SQUARES], line[WEIGHT])


@inlined
def _try_cuts_by_error(
    search: Search, columns: Columns, attribute: int, items: Ints, row_values: RowValues
) -> None:
    """`items` are sorted and known."""
    left_sum = left_squares = left_weight = 0.0
    right_sum, right_squares, right_weight = search.known[SUM], search.known[SQUARES], search.known[WEIGHT]
    lacking, least, best, at_cut = (
        _line_error(search.table[LACKING]),
        search.choice[0].score,
        0,
        search.at_cut,
    )
    for i in range(len(items) - 1):
        y, w = row_values.target[row_of(items[i])], row_values.weight[row_of(items[i])]
        value, square = y * w, y * y * w
        left_sum, left_squares, left_weight = left_sum + value, left_squares + square, left_weight + w
        right_sum, right_squares, right_weight = right_sum - value, right_squares - square, right_weight - w
        error = branch_error(left_sum, left_squares, left_weight)
        error = error + branch_error(right_sum, right_squares, right_weight) + lacking
        if error < least and rank_of(items[i]) != rank_of(items[i + 1]):
            least, best = error, i + 1
            at_cut[0, SUM], at_cut[0, WEIGHT] = left_sum, left_weight
            at_cut[1, SUM], at_cut[1, WEIGHT] = right_sum, right_weight
    if best:
        _take(search, least, attribute, _midpoint(columns, attribute, items, best), at_cut)


@kernel
def search_by_error(search: Search, columns: Columns, row_values: RowValues) -> None:
    """For a numeric class."""
    table = search.table
    _take(search, NO_SCORE, columns.inputs[0], 0.0, table)
    for attribute in columns.inputs:
        _tally(search, columns, attribute, row_values, False)
        for label in range(columns.n_labels[attribute]):
            _single_out(search, label)
            score = _line_error(table[0]) + _line_error(table[1]) + _line_error(table[LACKING])
            if score < search.choice[0].score:
                _take(search, score, attribute, float(label), table)
        if columns.n_labels[attribute] == NUMERIC:
            items = search.orders[1 + columns.slot[attribute]]
            _try_cuts_by_error(search, columns, attribute, items[: count_known(items)], row_values)

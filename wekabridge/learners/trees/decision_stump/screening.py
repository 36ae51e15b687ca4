"""Which attributes may hold a stump's best test, for a nominal class.

Sums in any order are close enough to tell. Only these attributes are then searched in Weka's order.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine, unsigned
from wekabridge.learners.trees.columns import NUMERIC, Columns, RowValues, count_known
from wekabridge.learners.trees.entropy import Terms, impurity_of
from wekabridge.learners.trees.gains import margin_of
from wekabridge.learners.trees.screen import Cuts, screen
from wekabridge.learners.trees.sums import add_class_weights, total

_ROWS_A_CELL = 8  # with at least this many, a table of a numeric attribute's values is the quicker way


class _Work(NamedTuple):
    """Class weights."""

    of_all_rows: Floats
    by_value: Floats  # and after the last value, the rows that have none
    left: Floats
    right: Floats


@routine
def _impurity(terms: Terms, counts: Floats) -> float:
    return impurity_of(terms, counts, total(counts))


@inlined
def _least_by_table(
    work: _Work, ranks: Ints, n_values: int, is_numeric: bool, row_values: RowValues, terms: Terms
) -> float:
    table, left, right = work.by_value[: n_values + 1], work.left, work.right
    table[:] = 0.0
    for row in range(len(ranks)):
        table[unsigned(min(ranks[row], n_values)), row_values.label[row]] += row_values.weight[row]
    least, left[:] = np.inf, 0.0
    for value in range(n_values - is_numeric):
        for c in range(len(left)):
            left[c] = table[value, c] + (left[c] if is_numeric else 0.0)
            right[c] = work.of_all_rows[c] - table[n_values, c] - left[c]
        least = min(least, _impurity(terms, left) + _impurity(terms, right))
    return least + _impurity(terms, table[n_values])


@inlined
def _least_by_rows(work: _Work, items: Ints, row_values: RowValues, terms: Terms, cuts: Cuts) -> float:
    """`items` are sorted."""
    lacking, known, n_known = work.left, work.right, count_known(items)
    lacking[:] = 0.0
    add_class_weights(items[n_known:], row_values, lacking)
    for c in range(len(known)):
        known[c] = work.of_all_rows[c] - lacking[c]
    least = screen(items[:n_known], row_values, known, terms, cuts, np.inf, margin_of(total(known)))[1]
    return least + _impurity(terms, lacking)


@kernel
def _fill_impurities(
    impurities: Floats,
    work: _Work,
    columns: Columns,
    sorted_items: Ints,
    row_values: RowValues,
    terms: Terms,
    cuts: Cuts,
) -> float:
    """Each input's least impurity. Gives the margin within which two may be in either order."""
    for at, attribute in enumerate(columns.inputs):
        is_numeric = columns.n_labels[attribute] == NUMERIC
        n_values = columns.n_distinct[attribute] if is_numeric else columns.n_labels[attribute]
        if n_values < len(work.by_value):
            ranks = columns.ranks[attribute]
            impurities[at] = _least_by_table(work, ranks, n_values, is_numeric, row_values, terms)
        else:
            impurities[at] = _least_by_rows(
                work, sorted_items[columns.slot[attribute]], row_values, terms, cuts
            )
    return margin_of(total(work.of_all_rows))


def contenders(columns: Columns, sorted_items: Ints, row_values: RowValues, terms: Terms, cuts: Cuts) -> Ints:
    """In file order. If no attribute has a candidate, they all contend."""
    width, impurities = columns.n_classes, np.empty(len(columns.inputs))
    most_values = max(columns.widest, len(columns.label) // (_ROWS_A_CELL * width))
    work = _Work(
        of_all_rows=np.asarray(np.bincount(row_values.label, row_values.weight, width), float),
        by_value=np.empty((most_values + 1, width)),
        left=np.empty(width),
        right=np.empty(width),
    )
    margin = _fill_impurities(impurities, work, columns, sorted_items, row_values, terms, cuts)
    return np.asarray(columns.inputs[~(impurities > impurities.min() + margin)])

"""Training data in the form that the learners scan: as a rule, each value replaced by its rank."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import inlined, kernel, routine, signed, unsigned
from wekabridge.javalike.items import rank_of, row_of

MISSING = 2**31 - 1  # the rank of a missing value, which sorts last
NUMERIC = -1  # in place of a number of labels


class StoredCells(NamedTuple):
    """Sparse data, column by column."""

    starts: Ints  # by attribute, and one more for the end
    rows: Ints  # ascending within a column
    values: Floats


class Columns(NamedTuple):
    """If it is not `ranked`, `ranks` and `distinct` are empty, and each node ranks what it needs."""

    matrix: Floats  # [row, attribute], read-only; empty if the data is sparse
    stored: StoredCells  # empty unless the data is sparse
    ranked: bool
    inputs: Ints  # the attributes other than the class
    n_labels: Ints  # by attribute
    ranks: Ints  # [attribute, row]; for a nominal attribute, the label's index
    distinct: Floats  # [attribute's slot, rank]: the values, ascending
    n_distinct: Ints  # by attribute
    slot: Ints  # by attribute: which of the numeric attributes it is
    label: Ints  # by row: the class, if it is nominal
    target: Floats  # by row: the class's value
    n_classes: int  # 0 for a numeric class
    widest: int  # the most branches that a test can have
    spread: int  # the most extra rows that one split can make by copying those with missing values
    extreme: bool  # whether some midpoint may overflow, so that a test need not part the rows as scored


class RowValues(NamedTuple):
    """What is summed over rows, by row."""

    label: Ints  # some learners number the classes afresh at each node
    target: Floats
    weight: Floats  # in the node being visited
    packed: Ints  # [row]: the label and the weight's whole part, side by side for the hottest loops


def empty_row_values(columns: Columns) -> RowValues:
    """For sparse data, a row of each class follows the real ones, to stand in for rows that hold 0."""
    size = len(columns.label) + (max(1, columns.n_classes) if len(columns.stored.starts) else 0)
    return RowValues(
        np.empty(size, np.uint32), columns.target, np.empty(size), np.empty((size, 2), np.uint32)
    )


def new_row_values(columns: Columns, weights: Floats) -> RowValues:
    row_values = empty_row_values(columns)
    fill_row_values(row_values, columns.label, read_only(weights))
    return row_values


@inlined
def set_row_value(row_values: RowValues, row: int, label: int, weight: float) -> None:
    row_values.label[row] = row_values.packed[row, 0] = label
    row_values.weight[row], row_values.packed[row, 1] = weight, signed(min(weight, 2.0**31))


@kernel
def fill_row_values(row_values: RowValues, labels: Ints, weights: Floats) -> None:
    for row in range(len(weights)):
        set_row_value(row_values, row, labels[row], weights[row])


@inlined
def is_sparse(columns: Columns) -> bool:
    return len(columns.stored.starts) > 0


@inlined
def stored_column(columns: Columns, attribute: int) -> tuple[Ints, Floats]:
    """The rows and values of a sparse column."""
    start, stop = columns.stored.starts[attribute], columns.stored.starts[attribute + 1]
    return columns.stored.rows[start:stop], columns.stored.values[start:stop]


@routine
def _stored_value(columns: Columns, attribute: int, row: int) -> float:
    rows, values = stored_column(columns, attribute)
    low, size = 0, len(rows)
    while size > 1:
        half = size >> 1
        low += half if rows[unsigned(low + half)] <= row else 0
        size -= half
    return float(values[low]) if size and rows[low] == row else 0.0


@inlined
def value_of(columns: Columns, attribute: int, item: int) -> float:
    if is_sparse(columns):
        return _stored_value(columns, attribute, row_of(item))
    return float(columns.matrix[row_of(item), attribute])


@inlined
def count_known(items: Ints) -> int:
    """How many of the sorted `items` come before those with a missing value."""
    known = len(items)
    while known and rank_of(items[known - 1]) == MISSING:
        known -= 1
    return known

"""Training data in the form that the learners scan: each value replaced by its rank.

An *item* is a row number and that row's rank for one attribute, packed into one integer.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import inlined, kernel, signed
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError

MISSING = 2**31 - 1  # the rank of a missing value, which sorts last
NUMERIC = -1  # in place of a number of labels

_LARGEST = np.finfo(np.float64).max


class Columns(NamedTuple):
    matrix: Floats  # [row, attribute], read-only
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


class Cases(NamedTuple):
    """What is summed over rows, by row."""

    label: Ints
    target: Floats
    weight: Floats  # in the node being visited


@inlined
def item_of(rank: int, row: int) -> int:
    return int((signed(rank) << 32) | row)


@inlined
def row_of(item: int) -> int:
    return item & 0xFFFFFFFF


@inlined
def rank_of(item: int) -> int:
    return (item >> 32) & 0xFFFFFFFF


@inlined
def value_of(columns: Columns, attribute: int, item: int) -> float:
    return float(columns.matrix[row_of(item), attribute])


@inlined
def count_known(items: Ints) -> int:
    """How many of the sorted `items` come before those with a missing value."""
    known = len(items)
    while known and rank_of(items[known - 1]) == MISSING:
        known -= 1
    return known


@kernel
def _rank(keys: Floats, items: Ints, n_known: int, ranks: Ints, distinct: Floats) -> int:
    """Turn the row numbers in `items`, which are in order of `keys`, into items."""
    rank, previous = -1, np.nan
    for i in range(len(items)):
        row = row_of(items[i])
        if i < n_known:
            rank += keys[row] != previous
            distinct[rank] = previous = keys[row]
        ranks[row] = rank if i < n_known else MISSING
        items[i] = item_of(ranks[row], row)
    return rank + 1


@kernel
def _transpose(matrix: Floats, first: int, block: Floats) -> None:
    for row in range(len(matrix)):
        for j in range(len(block)):
            block[j, row] = matrix[row, first + j]


def _each_column(matrix: Floats) -> Iterator[Floats]:
    """Contiguous, writable columns, copied a cache line's worth at a time."""
    block = np.empty((8, len(matrix)))
    for first in range(0, matrix.shape[1], len(block)):
        part = block[: matrix.shape[1] - first]
        _transpose(matrix, first, part)
        yield from part


def rank_columns(data: Dataset) -> tuple[Columns, Ints]:
    """The ranked data, and for each numeric attribute's slot the items of all rows in sorted order."""
    n_labels = np.array([len(a.values) if a.type == "nominal" else NUMERIC for a in data.attributes])
    inputs = np.delete(np.arange(len(n_labels)), data.class_index)
    numeric = inputs[n_labels[inputs] == NUMERIC]
    slot = np.full(len(n_labels), -1)
    slot[numeric] = np.arange(len(numeric))
    ranks = np.empty((len(n_labels), len(data)), np.int32)
    distinct = np.empty((len(numeric), len(data)))
    sorted_items = np.empty((len(numeric), len(data)), np.int64)
    n_distinct = np.zeros(len(n_labels), np.int64)
    matrix, spread, extreme = read_only(data.matrix), 0, False

    for attribute, column in enumerate(_each_column(matrix)):
        missing = np.isnan(column)
        n_missing = int(np.count_nonzero(missing))
        if attribute == data.class_index:
            target = column.copy()
            label = np.where(missing | (n_labels[attribute] == NUMERIC), 0, column).astype(np.uint32)
            continue
        spread = max(spread, n_missing * max(1, int(n_labels[attribute]) - 1))
        if slot[attribute] < 0:
            column[missing] = MISSING
            ranks[attribute] = column
            continue
        if n_missing:
            _refuse_infinity(column, data.attributes[attribute].name)
            column[missing] = _LARGEST
        zeros = column == 0
        if zeros.any():
            column[zeros] = column[zeros.argmax()]  # J48 prints the sign of the first zero
        items, values = sorted_items[slot[attribute]], distinct[slot[attribute]]
        items[:] = column.argsort()
        n_distinct[attribute] = _rank(column, items, len(data) - n_missing, ranks[attribute], values)
        extreme |= (
            bool(n_distinct[attribute]) and max(-values[0], values[n_distinct[attribute] - 1]) > _LARGEST / 2
        )

    n_classes = max(0, int(n_labels[data.class_index]))
    widest = int(n_labels[inputs].max(initial=2))
    columns = Columns(
        matrix,
        inputs,
        n_labels,
        ranks,
        distinct,
        n_distinct,
        slot,
        label,
        target,
        n_classes,
        widest,
        spread,
        bool(extreme),
    )
    return columns, sorted_items


def _refuse_infinity(column: Floats, name: str) -> None:
    if (column >= _LARGEST).any():
        raise DataError(
            f"attribute '{name}' has both infinite and missing values, which Weka's trees confuse. "
            "Replace the infinities with missing values or with a large number."
        )

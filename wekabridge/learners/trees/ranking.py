"""Replacing each value of the training data by its rank."""

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import inlined, kernel
from wekabridge.data.dataset import Dataset
from wekabridge.errors import WekaWouldHangError
from wekabridge.javalike.items import item_of, row_of
from wekabridge.learners.trees.columns import MISSING, NUMERIC, Columns

_LARGEST = np.finfo(np.float64).max
_BLOCK_CELLS = 1 << 15  # columns are taken a block at a time, and at least a cache line's worth of them


@inlined
def _to_keys(column: Floats) -> tuple[int, bool]:
    """Make missing values the largest. Gives their number, and whether a known value is as large."""
    n_missing, largest, zero = 0, False, np.nan
    for row in range(len(column)):
        value = column[row]
        n_missing += np.isnan(value)
        largest |= value >= _LARGEST
        if value == 0:
            value = zero = value if np.isnan(zero) else zero  # J48 prints the sign of the first zero
        column[row] = _LARGEST if np.isnan(value) else value
    return n_missing, largest


@kernel
def _read(matrix: Floats, attributes: Ints, slot: Ints, keys: Floats, ranks: Ints, n_missing: Ints) -> int:
    """Make sort keys of numeric columns, and ranks of nominal ones. Gives a column that cannot be, or -1."""
    for row in range(len(matrix)):
        for j in range(len(attributes)):
            keys[j, row] = matrix[row, attributes[j]]
    for j, attribute in enumerate(attributes):
        column, codes, missing = keys[j], ranks[attribute], 0
        if slot[attribute] >= 0:
            missing, largest = _to_keys(column)
            if missing and largest:
                return int(attribute)
        else:
            for row in range(len(column)):
                missing += np.isnan(column[row])
                codes[row] = MISSING if np.isnan(column[row]) else column[row]
        n_missing[attribute] = missing
    return -1


@kernel
def _rank(keys: Floats, attributes: Ints, n_missing: Ints, sorted_items: Ints, columns: Columns) -> bool:
    """Turn row numbers in order of `keys` into items. Says whether some midpoint may overflow."""
    extreme = False
    for j, attribute in enumerate(attributes):
        items, ranks = sorted_items[j], columns.ranks[attribute]
        distinct, n_known = columns.distinct[columns.slot[attribute]], len(items) - n_missing[attribute]
        rank, previous = -1, np.nan
        for i in range(len(items)):
            row = row_of(items[i])
            if i < n_known:
                rank += keys[j, row] != previous
                distinct[rank] = previous = keys[j, row]
            ranks[row] = rank if i < n_known else MISSING
            items[i] = item_of(ranks[row], row)
        columns.n_distinct[attribute] = rank + 1
        extreme |= rank >= 0 and (distinct[0] < -_LARGEST / 2 or distinct[rank] > _LARGEST / 2)
    return extreme


def _empty_columns(data: Dataset) -> Columns:
    n_labels = np.array([len(a.values) if a.type == "nominal" else NUMERIC for a in data.attributes])
    is_input = np.arange(len(n_labels)) != data.class_index
    is_numeric = is_input & (n_labels == NUMERIC)
    matrix, n_classes = read_only(data.matrix), max(0, int(n_labels[data.class_index]))
    target = matrix[:, data.class_index].copy()
    return Columns(
        matrix=matrix,
        inputs=np.flatnonzero(is_input),
        n_labels=n_labels,
        ranks=np.empty((len(n_labels), len(data)), np.int32),
        distinct=np.empty((np.count_nonzero(is_numeric), len(data))),
        n_distinct=np.zeros(len(n_labels), np.int64),
        slot=is_numeric.cumsum() * is_numeric - 1,
        label=np.fmax(target, 0).astype(np.uint32) if n_classes else np.zeros(len(data), np.uint32),
        target=target,
        n_classes=n_classes,
        widest=int(n_labels[is_input].max(initial=2)),
        spread=0,
        extreme=False,
    )


def rank_columns(data: Dataset) -> tuple[Columns, Ints]:
    """The ranked data, and for each numeric attribute's slot the items of all rows in sorted order."""
    columns, extreme = _empty_columns(data), False
    sorted_items, n_missing = np.empty(columns.distinct.shape, np.int64), np.zeros_like(columns.n_distinct)
    step, is_numeric = max(8, _BLOCK_CELLS // (len(data) + 1)), columns.slot[columns.inputs] >= 0
    keys = np.empty((min(step, len(columns.inputs)), len(data)))
    for numeric in (True, False):
        attributes = columns.inputs[is_numeric == numeric]
        for first in range(0, len(attributes), step):
            block = attributes[first : first + step]
            if (confused := _read(columns.matrix, block, columns.slot, keys, columns.ranks, n_missing)) >= 0:
                raise WekaWouldHangError(
                    f"attribute '{data.attributes[confused].name}' has both infinite and missing values, "
                    "which Weka's trees confuse. Make the infinities missing, or a large number.",
                    "it confuses missing values with +Infinity",
                    certain=False,
                )
            if numeric:
                items = sorted_items[first : first + step]
                items[:] = keys[: len(block)].argsort()
                extreme |= _rank(keys, block, n_missing, items, columns)
    spread = int((n_missing * np.maximum(1, columns.n_labels - 1)).max())
    return columns._replace(spread=spread, extreme=extreme), sorted_items

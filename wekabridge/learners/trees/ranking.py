"""Preparing training data for the trees: as a rule, replacing each value by its rank."""

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import kernel
from wekabridge.data.dataset import Dataset
from wekabridge.data.dense import dense_cells, is_too_large_as_matrix
from wekabridge.errors import WekaWouldHangError
from wekabridge.javalike.sorting import new_spare
from wekabridge.learners.trees.columns import NUMERIC, Columns, StoredCells
from wekabridge.learners.trees.rows import NO_LISTS
from wekabridge.learners.trees.value_order import code_of, leading_item, rank_sorted

_LARGEST = np.finfo(np.float64).max
_BLOCK_CELLS = 1 << 15  # columns are taken a block at a time, and at least a cache line's worth of them
# Sparse data that stores more than a twentieth of its cells is quicker as a matrix. That takes about 40 bytes
# for each cell, which from a gigabyte on is worth it only if a third are stored.
_DENSE_SHARE, _LARGE_DENSE_SHARE, _LARGE_CELLS = 0.05, 1 / 3, 25_000_000
_NOT_SPARSE = StoredCells(np.empty(0, np.int64), np.empty(0, np.uint32), np.empty(0))
_NO_RANKS, _NO_VALUES = np.empty((0, 0), np.int32), np.empty((0, 0))


@kernel
def _read_labels(columns: Columns, attributes: Ints) -> None:
    for row in range(len(columns.matrix)):
        for attribute in attributes:
            columns.ranks[attribute, row] = code_of(columns.matrix[row, attribute])


@kernel
def _read_numbers(matrix: Floats, attributes: Ints, values: Floats, items: Ints) -> None:
    for row in range(len(matrix)):
        for j in range(len(attributes)):
            values[j, row] = matrix[row, attributes[j]]
    for j in range(len(attributes)):
        for row in range(len(matrix)):
            items[j, row] = leading_item(values[j, row], row)


@kernel
def _rank(columns: Columns, attributes: Ints, values: Floats, items: Ints, spare: Ints) -> None:
    for j in range(len(attributes)):
        ranks, distinct = columns.ranks[attributes[j]], columns.distinct[columns.slot[attributes[j]]]
        columns.n_distinct[attributes[j]] = rank_sorted(items[j], values[j], ranks, distinct, spare)


@kernel
def _count_odd(values: Floats) -> int:
    count = 0
    for i in range(len(values)):
        count += not abs(values[i]) <= _LARGEST / 2
    return count


def _odd_cells(matrix: Floats, stored: StoredCells) -> tuple[Ints, Floats]:
    """The attribute and value of each cell that is missing, or so large that a midpoint may overflow."""
    values = read_only(stored.values if len(stored.starts) else matrix.ravel())
    if not _count_odd(values):  # most data has none, which this tells in a third of the time
        values = values[:0]
    odd = np.flatnonzero(~((values <= _LARGEST / 2) & (values >= -_LARGEST / 2)))
    attributes = (
        np.searchsorted(stored.starts, odd, "right") - 1 if len(stored.starts) else odd % matrix.shape[1]
    )
    return attributes, values[odd]


def _spread_and_extreme(
    data: Dataset, matrix: Floats, stored: StoredCells, n_labels: Ints
) -> tuple[int, bool]:
    """Those fields of `Columns`."""
    attributes, values = _odd_cells(matrix, stored)
    if not len(attributes):
        return 0, False
    missing, is_input = np.isnan(values), attributes != data.class_index
    n_missing = np.bincount(attributes[missing & is_input], minlength=len(n_labels))
    infinite = attributes[values >= _LARGEST]
    if len(confused := infinite[n_missing[infinite] > 0]):
        raise WekaWouldHangError(
            f"attribute '{data.attributes[confused.min()].name}' has both infinite and missing values, "
            "which Weka's trees confuse. Make the infinities missing, or a large number.",
            "it confuses missing values with +Infinity",
            certain=False,
        )
    return int((n_missing * np.maximum(1, n_labels - 1)).max()), bool((is_input & ~missing).any())


def _without_signed_zeros_in_sparse_rows(data: Dataset) -> Dataset:
    """Weka's sparse rows store no zero, so a threshold that comes from one never prints as -0."""
    if not data.sparse_rows.any():
        return data
    cells = data.cells.copy()
    if isinstance(cells, np.ndarray):
        np.add(cells, 0.0, out=cells, where=data.sparse_rows[:, None])
    else:
        np.add(cells.data, 0.0, out=cells.data, where=np.repeat(data.sparse_rows, np.diff(cells.indptr)))
    return data.replace(cells=cells)


def is_worth_keeping_sparse(data: Dataset) -> bool:
    if isinstance(data.cells, np.ndarray):
        return False
    n_cells = len(data) * len(data.attributes)
    share = _DENSE_SHARE if n_cells < _LARGE_CELLS else _LARGE_DENSE_SHARE
    return bool(data.cells.nnz < share * n_cells or is_too_large_as_matrix(data))


def unranked_columns(data: Dataset, *, sparse: bool) -> Columns:
    """Columns that each node ranks for itself. Only data that is held `sparse` can stay so."""
    data = _without_signed_zeros_in_sparse_rows(data)
    n_labels = np.array([len(a.values) if a.type == "nominal" else NUMERIC for a in data.attributes])
    is_input = np.arange(len(n_labels)) != data.class_index
    is_numeric = is_input & (n_labels == NUMERIC)
    if sparse and not isinstance(data.cells, np.ndarray):
        cells, matrix = data.cells.tocsc(), read_only(_NO_VALUES)
        stored = StoredCells(cells.indptr.astype(np.int64), cells.indices.astype(np.uint32), cells.data)
        target = data.column(data.class_index)
    else:
        stored, matrix = _NOT_SPARSE, dense_cells(data)
        target = matrix[:, data.class_index].copy()
    n_classes = max(0, int(n_labels[data.class_index]))
    spread, extreme = _spread_and_extreme(data, matrix, stored, n_labels)
    return Columns(
        matrix=matrix,
        stored=stored,
        ranked=False,
        inputs=is_input.nonzero()[0],
        n_labels=n_labels,
        ranks=_NO_RANKS,
        distinct=_NO_VALUES,
        n_distinct=np.zeros(len(n_labels), np.int64),
        slot=is_numeric.cumsum() * is_numeric - 1,
        label=np.fmax(target, 0).astype(np.uint32) if n_classes else np.zeros(len(data), np.uint32),
        target=target,
        n_classes=n_classes,
        widest=int(n_labels[is_input].max(initial=2)),
        spread=spread,
        extreme=extreme,
    )


def rank_columns(data: Dataset) -> tuple[Columns, Ints]:
    """The ranked data, and for each numeric attribute's slot the items of all rows in sorted order."""
    columns = unranked_columns(data, sparse=False)
    is_numeric = columns.slot[columns.inputs] >= 0
    numeric = columns.inputs[is_numeric]
    columns = columns._replace(
        ranked=True,
        ranks=np.empty((len(columns.slot), len(data)), np.int32),
        distinct=np.empty((len(numeric), len(data))),
    )
    _read_labels(columns, columns.inputs[~is_numeric])
    sorted_items, spare = np.empty(columns.distinct.shape, np.int64), new_spare(len(data))
    step = max(8, _BLOCK_CELLS // (len(data) + 1))
    values = np.empty((min(step, len(numeric)), len(data)))
    for first in range(0, len(numeric), step):
        block, items = numeric[first : first + step], sorted_items[first : first + step]
        _read_numbers(columns.matrix, block, values, items)
        items.view(np.uint64).sort()
        _rank(columns, block, values, items, spare)
    return columns, sorted_items


def ranked_unless_sparse(data: Dataset) -> tuple[Columns, Ints]:
    """`rank_columns`, for a learner that can also work on sparse data as it is."""
    if is_worth_keeping_sparse(data):
        return unranked_columns(data, sparse=True), NO_LISTS
    return rank_columns(data)

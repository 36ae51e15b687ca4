"""Each column's weighted mean or commonest label, rounded as Weka rounds it."""

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints, read_only
from wekabridge.compiled import kernel, unsigned
from wekabridge.data.dataset import Dataset
from wekabridge.filters.cells import StoredCells, stored_cells
from wekabridge.javalike.sums import ordered_sum

_LIGHTEST = 1e-6


@kernel
def _add_values(cells: StoredCells, weights: Floats, sums: Floats, known_weights: Floats) -> None:
    for r in range(len(cells.values)):
        for k in range(len(cells.columns)):
            x, w = cells.values[r, k], weights[unsigned(r + cells.rows[k])]
            known_weights[unsigned(cells.columns[k])] -= w * np.isnan(x)
            sums[unsigned(cells.columns[k])] += w * (x if x == x else 0.0)


@kernel
def _add_labels(
    cells: StoredCells, weights: Floats, sparse_rows: Bools, starts: Ints, counts: Floats
) -> None:
    """The first label starts with all the weight, and loses that of each row that stores a cell."""
    for r in range(len(cells.values)):
        for k in range(len(cells.columns)):
            x, row, first = cells.values[r, k], r + cells.rows[k], starts[cells.columns[k]]
            if x != 0 or not sparse_rows[row]:
                if not np.isnan(x):
                    counts[first + int(x)] += weights[row]
                counts[first] -= weights[row]


def _commonest_labels(labelled: Dataset, total_weight: float) -> list[int]:
    if not labelled.sparse_rows.all() and (labelled.weights % 1).any():
        labelled = labelled.replace(cells=labelled.matrix)  # the zeros of a dense row round the first count
    starts = np.cumsum([0, *(len(attribute.values) for attribute in labelled.attributes)])
    counts = np.zeros(starts[-1])
    counts[starts[:-1]] = total_weight
    _add_labels(
        stored_cells(labelled), read_only(labelled.weights), labelled.sparse_rows.copy(), starts, counts
    )
    return [int(own.argmax()) for own in np.split(counts, starts[1:-1])]


def fills_of(data: Dataset, chosen: Bools) -> Floats:
    """What replaces a missing value in each `chosen` column. It is NaN for others, or with no label."""
    total_weight, width = float(ordered_sum(data.weights)), len(data.attributes)
    sums, known_weights = np.zeros(width), np.full(width, total_weight)
    _add_values(stored_cells(data), read_only(data.weights), sums, known_weights)
    fills: Floats = np.divide(sums, known_weights, out=np.zeros(width), where=known_weights > _LIGHTEST)
    nominal = [at for at in np.flatnonzero(chosen).tolist() if data.attributes[at].type == "nominal"]
    fills[~chosen] = fills[nominal] = np.nan
    if labelled := [at for at in nominal if data.attributes[at].values]:
        fills[labelled] = _commonest_labels(data.take_columns(labelled), total_weight)
    return fills

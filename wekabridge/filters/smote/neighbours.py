"""Each row's nearest others, by SMOTE's distance.

It is not IBk's: two labels differ by the classes of their rows, and a missing number makes it NaN.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, unsigned
from wekabridge.progress import report

_ROWS_AT_ONCE = 16  # whose distances are summed together, so that each column is fetched once for them all
_TILE = 256  # other rows, whose distances then stay in the first-level cache
_CELLS_PER_CALL = 1 << 28  # after which Python gets the chance to see Ctrl-C


class Points(NamedTuple):
    """Rows, held column by column."""

    values: Floats  # [column, row]; a missing label is the first
    first_label: Ints  # by column: its first line in `shares`, or -1 if it is numeric
    shares: Floats  # for each label, the share of its rows that each class has


@inlined
def _add_numbers(distances: Floats, others: Floats, x: float) -> None:
    for i in range(len(distances)):
        step = x - others[i]
        distances[i] += step * step


@inlined
def _starts_four_numbers(points: Points, column: int) -> bool:
    found = column + 4 <= len(points.values)
    for step in range(4):
        found = found and points.first_label[column + step] < 0
    return found


@inlined
def _add_four_numbers(distances: Floats, lines: Floats, start: int, row: int) -> None:
    """The same sums as one column at a time, with a quarter of the trips to memory."""
    a, b, c, d = lines[0, start:], lines[1, start:], lines[2, start:], lines[3, start:]
    w, x, y, z = lines[0, row], lines[1, row], lines[2, row], lines[3, row]
    for i in range(len(distances)):
        p, q, r, s = w - a[i], x - b[i], y - c[i], z - d[i]
        distances[i] = distances[i] + p * p + q * q + r * r + s * s


@inlined
def _add_labels(distances: Floats, others: Floats, shares: Floats, label: int) -> None:
    for i in range(len(distances)):
        other, distance = unsigned(int(others[i])), 0.0
        for c in range(shares.shape[1]):
            distance += abs(shares[label, c] - shares[other, c])
        distances[i] += distance


@inlined
def _sum_distances(points: Points, first: int, sums: Floats) -> None:
    """From the rows that begin at `first` to every row. Each sum goes through the columns in order."""
    sums[:] = 0.0
    for start in range(0, sums.shape[1], _TILE):
        tile, column = slice(start, start + _TILE), 0
        while column < len(points.values):
            others, label_line = points.values[column, tile], points.first_label[column]
            takes_four = _starts_four_numbers(points, column)
            for r in range(len(sums)):
                if takes_four:
                    _add_four_numbers(sums[r, tile], points.values[column : column + 4], start, first + r)
                elif label_line < 0:
                    _add_numbers(sums[r, tile], others, points.values[column, first + r])
                else:
                    _add_labels(
                        sums[r, tile],
                        others,
                        points.shares[label_line:],
                        int(points.values[column, first + r]),
                    )
            column += 4 if takes_four else 1


@inlined
def _keep_nearest(sums: Floats, own: int, nearest: Ints, roots: Floats) -> None:
    """The earlier row wins a tie, and NaN comes last. Two sums can share a root, so roots are compared."""
    held, farthest = 0, np.nan
    for other in range(len(sums)):
        if sums[other] >= farthest or other == own:
            continue
        root, at = np.sqrt(sums[other]), held
        while at and (root < roots[at - 1] or (np.isnan(roots[at - 1]) and not np.isnan(root))):
            at -= 1
        if at < len(nearest):
            held = min(held + 1, len(nearest))
            for later in range(held - 1, at, -1):
                nearest[later], roots[later] = nearest[later - 1], roots[later - 1]
            nearest[at], roots[at] = other, root
            farthest = sums[nearest[-1]] if held == len(nearest) else np.nan


@kernel
def _find(points: Points, start: int, stop: int, nearest: Ints, sums: Floats, roots: Floats) -> None:
    for first in range(start, stop, len(sums)):
        count = min(len(sums), stop - first)
        _sum_distances(points, first, sums[:count])
        for r in range(count):
            _keep_nearest(sums[r], first + r, nearest[first + r], roots)


def nearest_rows(points: Points, k: int) -> Ints:
    """For each row its k nearest others, the nearest first."""
    n_rows = points.values.shape[1]
    nearest, sums = np.empty((n_rows, k), np.int64), np.empty((_ROWS_AT_ONCE, n_rows))
    step = _ROWS_AT_ONCE * (1 + _CELLS_PER_CALL // (_ROWS_AT_ONCE * (points.values.size + 1)))
    for start in range(0, n_rows, step):
        report(start / n_rows)
        _find(points, start, min(start + step, n_rows), nearest, sums, np.empty(k))
    return nearest

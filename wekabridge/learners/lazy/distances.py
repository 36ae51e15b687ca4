"""Distances from a few points to every row of a table, for IBk and ReliefF.

Each sum goes through the columns in order, so it has Weka's last bit. The speed comes from running along the
rows, which are independent, and from taking a tile of them for all the points while it is in the cache.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel

# How a distance is made of the columns' differences: the sum of their squares, their sum, or the largest.
SQUARES, SIZES, LARGEST = 0, 1, 2
# The kinds of column: numbers with none missing, other numbers, and labels, which differ by 0 or 1.
COMPLETE, WITH_MISSING, LABELS = 0, 1, 2

POINTS_AT_ONCE = 16
_TILE = 256  # rows, whose distances from all the points stay in the first-level cache


class Columns(NamedTuple):
    """What a missing number differs by is as much as it can, given that it lies from `lows` to `highs`."""

    kinds: Ints
    lows: Floats
    highs: Floats
    widths: Floats  # the difference of two missing numbers, or of a missing label from any


def unit_columns(kinds: Ints) -> Columns:
    """For numbers that are scaled to their range."""
    return Columns(kinds, np.zeros(len(kinds)), np.ones(len(kinds)), np.ones(len(kinds)))


@inlined
def _from_missing(columns: Columns, column: int, x: float) -> float:
    """The difference between a value and a missing one."""
    if columns.kinds[column] == LABELS or x != x:
        return float(columns.widths[column])
    return float(max(columns.highs[column] - x, x - columns.lows[column]))


class _Probe(NamedTuple):
    """A point's value, with all that it takes to find its difference from another without a branch."""

    value: float
    most: float  # that a known value can differ by
    if_missing: float


@inlined
def _probe(columns: Columns, column: int, x: float) -> _Probe:
    return _Probe(x, 1.0 if columns.kinds[column] == LABELS else np.inf, _from_missing(columns, column, x))


@inlined
def _gap(probe: _Probe, other: float) -> float:
    gap = abs(probe.value - other)
    return probe.if_missing if gap != gap else gap if gap < probe.most else probe.most


@inlined
def difference(columns: Columns, column: int, x: float, other: float) -> float:
    """How far apart two values of a column are."""
    return _gap(_probe(columns, column, x), other) if x == x else _from_missing(columns, column, other)


@inlined
def joined(distance: float, gap: float, measure: int) -> float:
    """The distance with one more column's difference."""
    if measure == LARGEST:
        return abs(gap) if abs(gap) > distance else distance
    return distance + (gap * gap if measure == SQUARES else abs(gap))


@inlined
def _add_one(
    distances: Floats, others: Floats, columns: Columns, column: int, x: float, measure: int
) -> None:
    if x == x or columns.kinds[column] == LABELS:
        probe = _probe(columns, column, x)
        for i in range(len(distances)):
            distances[i] = joined(distances[i], _gap(probe, others[i]), measure)
    else:
        low, high, width = columns.lows[column], columns.highs[column], columns.widths[column]
        for i in range(len(distances)):
            above, below = high - others[i], others[i] - low
            gap = width if others[i] != others[i] else below if below > above else above
            distances[i] = joined(distances[i], gap, measure)


@inlined
def _add_four(
    distances: Floats, lines: Floats, start: int, columns: Columns, first: int, point: Floats, measure: int
) -> None:
    """The same sums as one column at a time, with a quarter of the trips to memory."""
    a, b, c, d = (
        lines[first, start:],
        lines[first + 1, start:],
        lines[first + 2, start:],
        lines[first + 3, start:],
    )
    w, x, y, z = point[first], point[first + 1], point[first + 2], point[first + 3]
    all_complete = all_known = True
    for column in range(first, first + 4):
        is_label, is_known = columns.kinds[column] == LABELS, point[column] == point[column]
        all_complete &= (columns.kinds[column] == COMPLETE) & is_known
        all_known &= is_label | is_known
    if all_complete:
        for i in range(len(distances)):
            half = joined(joined(distances[i], w - a[i], measure), x - b[i], measure)
            distances[i] = joined(joined(half, y - c[i], measure), z - d[i], measure)
    elif all_known:
        p, q = _probe(columns, first, w), _probe(columns, first + 1, x)
        r, s = _probe(columns, first + 2, y), _probe(columns, first + 3, z)
        for i in range(len(distances)):
            half = joined(joined(distances[i], _gap(p, a[i]), measure), _gap(q, b[i]), measure)
            distances[i] = joined(joined(half, _gap(r, c[i]), measure), _gap(s, d[i]), measure)
    else:
        for column in range(first, first + 4):
            _add_one(distances, lines[column, start:], columns, column, point[column], measure)


@inlined
def _add_distances(lines: Floats, columns: Columns, points: Floats, distances: Floats, measure: int) -> None:
    in_fours = 0 if measure == LARGEST else len(lines) - len(lines) % 4
    for start in range(0, distances.shape[1], _TILE):
        tile = slice(start, start + _TILE)
        for first in range(0, in_fours, 4):
            for at in range(len(points)):
                _add_four(distances[at, tile], lines, start, columns, first, points[at], measure)
        for column in range(in_fours, len(lines)):
            for at in range(len(points)):
                _add_one(
                    distances[at, tile], lines[column, tile], columns, column, points[at, column], measure
                )


@kernel
def add_squares(lines: Floats, columns: Columns, points: Floats, distances: Floats) -> None:
    """`lines` is [column, row], `points` is [point, column], and `distances` is [point, row]."""
    _add_distances(lines, columns, points, distances, SQUARES)


@kernel
def add_sizes(lines: Floats, columns: Columns, points: Floats, distances: Floats) -> None:
    _add_distances(lines, columns, points, distances, SIZES)


@kernel
def take_largest(lines: Floats, columns: Columns, points: Floats, distances: Floats) -> None:
    _add_distances(lines, columns, points, distances, LARGEST)

"""Finding the cut of a node that most lowers the fifth root of the class's variance."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, signed, unsigned
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.javalike.power import power
from wekabridge.javalike.sorting import sort_by
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.rows import Rows
from wekabridge.learners.trees.sums import EPSILON, copy

_FEWEST_TO_SPLIT = 4
_POWER = 0.2
# The bits of a double grow almost as its logarithm does. This less a fifth of them is x ** -0.2, within 4%.
_INVERSE_ROOT_BITS = 1.2 * 2**52 * (1023 - 0.0505)
# Far above the error of `_estimated_root`: as a share of the root, and outright for the subnormal doubles.
_MARGIN, _LEAST_MARGIN = 1e-7, 1e-60


class Cuts(NamedTuple):
    """Work space: the cuts of one attribute, with the sums of the class and its square on each side."""

    n_left: Floats
    left_sums: Floats
    left_squares: Floats
    right_sums: Floats
    right_squares: Floats
    spreads: Floats  # an estimate of what each leaves of the gain


class Split(NamedTuple):
    attribute: int  # -1 if there is none
    threshold: float
    gain: float


def new_cuts(n_rows: int) -> Cuts:
    return Cuts(*np.empty((len(Cuts._fields), n_rows)))


@inlined
def _variance(count: int, total: float, squares: float) -> float:
    return abs((squares - total * total / count) / count) if count > 1 else 0.0


@inlined
def _side_variance(count: float, total: float, squares: float) -> float:
    """Weka has another formula for the side of a cut, which rounds differently."""
    return abs((count * squares - total * total) / (count * count))


@inlined
def class_variance(items: Ints, target: Floats) -> float:
    total = squares = 0.0
    for i in range(len(items)):
        y = target[row_of(items[i])]
        total += y
        squares += y * y
    return _variance(len(items), total, squares)


@inlined
def _estimated_root(x: float) -> float:
    """x ** 0.2 to ten digits, by Newton's method for its inverse. Unlike the power, it vectorises."""
    inverse = np.int64(_INVERSE_ROOT_BITS - _POWER * np.float64(x).view(np.int64)).view(np.float64)
    for _ in range(4):
        square = inverse * inverse
        inverse *= 1.2 - _POWER * (x * (square * square) * inverse)
    square = inverse * inverse
    return float(x * (square * square))


@inlined
def _list_cuts(items: Ints, values: Floats, target: Floats, cuts: Cuts) -> tuple[int, float]:
    """Fill `cuts` from the sorted items. Gives their number, and the variance as this order rounds it."""
    size = len(items)
    edge = max(1, size // 5)
    left = left_squares = right = right_squares = 0.0
    for i in range(edge):
        y = target[row_of(items[i])]
        left += y
        left_squares += y * y
    total, squares = left, left_squares
    for i in range(unsigned(edge), unsigned(size)):
        y = target[row_of(items[i])]
        right += y
        right_squares += y * y
        total += y
        squares += y * y
    count = 0
    for i in range(edge, size - edge - 1):
        item, at = items[unsigned(i)], unsigned(count)
        y = target[row_of(item)]
        left += y
        left_squares += y * y
        right -= y
        right_squares -= y * y
        cuts.n_left[at], cuts.left_sums[at], cuts.left_squares[at] = i + 1, left, left_squares
        cuts.right_sums[at], cuts.right_squares[at] = right, right_squares
        count += values[rank_of(items[unsigned(i + 1)])] - values[rank_of(item)] >= EPSILON
    return count, _variance(size, total, squares)


@inlined
def _side_variances(cuts: Cuts, at: int, size: int) -> tuple[float, float]:
    n_left = cuts.n_left[at]
    left = _side_variance(n_left, cuts.left_sums[at], cuts.left_squares[at])
    return left, _side_variance(size - n_left, cuts.right_sums[at], cuts.right_squares[at])


@inlined
def _estimate_spreads(cuts: Cuts, count: int, size: int) -> float:
    """Fill `cuts.spreads`, and give the least."""
    for at in range(count):
        left, right = _side_variances(cuts, at, size)
        share = cuts.n_left[at] * (1 / size)
        cuts.spreads[at] = share * _estimated_root(left) + (1 - share) * _estimated_root(right)
    least = np.inf
    for at in range(count):
        least = min(least, cuts.spreads[at])
    return least


@routine
def _better_split(items: Ints, columns: Columns, attribute: int, cuts: Cuts, best: Split) -> Split:
    """The attribute's best cut if it beats `best`, or else `best`. Only likely cuts get the true powers."""
    size, values = len(items), columns.distinct[columns.slot[attribute]]
    count, variance = _list_cuts(items, values, columns.target, cuts)
    if not count:
        return best
    least, estimate = _estimate_spreads(cuts, count, size), _estimated_root(variance)
    margin = _MARGIN * (estimate + least) + _LEAST_MARGIN
    if estimate - least + margin < best.gain + EPSILON:
        return best
    whole, best_gain, n_best = power(variance, _POWER), -np.inf, 0
    for at in range(count):
        if cuts.spreads[at] <= least + margin:
            (left, right), n_left = _side_variances(cuts, at, size), cuts.n_left[at]
            gain = (whole - n_left / size * power(left, _POWER)) - (size - n_left) / size * power(
                right, _POWER
            )
            if gain > best_gain:
                best_gain, n_best = gain, int(n_left)
    if not (best_gain - best.gain > EPSILON and best_gain > best.gain + EPSILON):
        return best
    threshold = (values[rank_of(items[n_best - 1])] + values[rank_of(items[n_best])]) * 0.5
    return Split(signed(attribute), threshold, best_gain)


@inlined
def _has_ties(items: Ints) -> bool:
    ties = 0
    for i in range(len(items) - 1):
        ties += rank_of(items[i]) == rank_of(items[i + 1])
    return ties > 0


@inlined
def best_split(rows: Rows, columns: Columns, start: int, size: int, cuts: Cuts) -> Split:
    """It leaves the node's rows as Weka's sorts by each attribute in turn do, which later sums depend on.

    Without equal values there is only one sorted order, and the attribute's own list has it.
    """
    items, best, edge = (
        rows.lists[0, start : start + size],
        Split(signed(-1), 0.0, -np.inf),
        max(1, size // 5),
    )
    for attribute in columns.inputs:
        in_order = rows.lists[1 + columns.slot[attribute], start : start + size]
        if _has_ties(in_order):
            sort_by(columns.ranks[attribute], items, rows.spare)
        else:
            copy(in_order, items)
        if size >= _FEWEST_TO_SPLIT and rank_of(items[edge]) != rank_of(items[size - edge - 1]):
            best = _better_split(items, columns, attribute, cuts, best)
    return best

"""The areas under the ROC and precision-recall curves. Equal scores count as one step."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel
from wekabridge.javalike.sorting import weka_argsort


class _Curve(NamedTuple):
    """For each threshold from the lowest score up, the weight at or above it, and that below."""

    hits: Floats  # positive rows
    misses: Floats  # negative rows
    hits_below: Floats


def fill_areas(actual: Floats, weights: Floats, distributions: Floats, roc: Floats, prc: Floats) -> None:
    """Each class against the rest. Weka counts a row with a missing class as a negative of every class."""
    scores = np.ascontiguousarray(distributions.T)
    # Weka meets rows of equal score in its sort's order. Whole weights add up the same in any.
    orders = np.array([weka_argsort(row) for row in scores]) if (weights % 1).any() else scores.argsort()
    _fill_areas(actual, weights, scores, orders, np.empty((3, len(actual) + 2)), roc, prc)


@kernel
def _fill_areas(
    actual: Floats, weights: Floats, scores: Floats, orders: Ints, room: Floats, roc: Floats, prc: Floats
) -> None:
    curve = _Curve(room[0], room[1], room[2])
    for label in range(len(scores)):
        points = _trace(actual, weights, label, scores[label], orders[label], curve)
        roc[label], prc[label] = _roc_area(curve, points), _prc_area(curve, points)


@inlined
def _trace(actual: Floats, weights: Floats, label: int, scores: Floats, order: Ints, curve: _Curve) -> int:
    """Fill the curve, and return its number of points."""
    positives = negatives = 0.0
    for row in range(len(actual)):
        positives += weights[row] * (actual[row] == label)
        negatives += weights[row] * (actual[row] != label)
    curve.hits[0], curve.misses[0], curve.hits_below[0] = positives, negatives, 0.0
    last, hits, misses, misses_below = 0, 0.0, 0.0, 0.0
    for i in range(len(order)):
        row = order[i]
        if i and scores[row] > scores[order[i - 1]]:  # NaN sorts last, but is no higher than the top score
            # Weka counts down from the total. What rounding leaves over decides whether a precision is 0/0.
            curve.hits[last + 1] = curve.hits[last] - hits
            curve.misses[last + 1] = curve.misses[last] - misses
            curve.hits_below[last + 1] = curve.hits_below[last] + hits
            misses_below += misses
            last, hits, misses = last + 1, 0.0, 0.0
        hits += weights[row] * (actual[row] == label)
        misses += weights[row] * (actual[row] != label)
    # The curve gets a last point with no row above it, unless only weightless rows are left already.
    if curve.hits_below[last] != positives or misses_below != negatives:
        last += 1
        curve.hits[last], curve.misses[last], curve.hits_below[last] = 0.0, 0.0, positives
    curve.hits[last + 1] = curve.misses[last + 1] = 0.0
    return last + 1


@inlined
def _roc_area(curve: _Curve, points: int) -> float:
    """The chance that a positive row outscores a negative one, a tie counting half."""
    area = beaten = 0.0
    for i in range(points):
        tied = curve.misses[i] - curve.misses[i + 1]
        area += (curve.hits[i] - curve.hits[i + 1]) * (beaten + tied / 2)
        beaten += tied
    return float(area / (curve.hits[0] * curve.misses[0]))


@inlined
def _prc_area(curve: _Curve, points: int) -> float:
    """Average precision: each gain in recall, from the top score down, times the precision there."""
    area = recall = 0.0
    for i in range(points - 1, -1, -1):
        before, recall = recall, curve.hits[i] / (curve.hits[i] + curve.hits_below[i])
        if i < points - 1:
            above = curve.hits[i] + curve.misses[i]  # rounding can leave 0 here, and hits that are not
            area += (curve.hits[i] / above if above else np.nan) * (recall - before)
    return area if area else np.nan

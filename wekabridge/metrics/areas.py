"""The areas under the ROC and precision-recall curves."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.javalike.sums import ordered_sum
from wekabridge.trees.sorting import weka_argsort


class _Side(NamedTuple):
    """The weight of the positive or of the negative rows, for each threshold from the lowest score up."""

    above: Floats  # at the threshold or above it
    below: Floats
    weight: Floats


def areas(scores: Floats, positive: Bools, weights: Floats) -> tuple[float, float]:
    """The ROC area and the PRC area of one class against the rest. Equal scores count as one step."""
    levels, ranks = np.unique(scores, return_inverse=True)
    # Weka meets rows of equal score in its sort's order. Whole weights add up the same in any.
    order = weka_argsort(ranks) if (weights % 1).any() else np.arange(len(ranks))
    # NaN sorts last, but Weka finds it no higher than the top score.
    if len(levels) > 1 and np.isnan(levels[-1]):
        ranks = np.minimum(ranks, len(levels) - 2)
    hits, misses = (_side(ranks, weights * chosen, order) for chosen in (positive, ~positive))
    # The curve gets a last point with no row above it, unless only weightless rows are left already.
    if hits.below[-1] != hits.weight or misses.below[-1] != misses.weight:
        hits, misses = (
            _Side(np.append(s.above, 0), np.append(s.below, s.weight), s.weight) for s in (hits, misses)
        )
    return _roc_area(hits, misses), _prc_area(hits, misses)


def _side(ranks: Ints, weights: Floats, order: Ints) -> _Side:
    steps, weight = np.bincount(ranks[order], weights[order])[:-1], ordered_sum(weights)
    # Weka counts down from the total. What rounding leaves over decides whether a precision is 0/0.
    return _Side(np.cumsum(np.append(weight, -steps)), np.cumsum(np.append(0, steps)), weight)


def _roc_area(hits: _Side, misses: _Side) -> float:
    """The chance that a positive row outscores a negative one, a tie counting half."""
    positives, negatives = (side.above - np.append(side.above[1:], 0) for side in (hits, misses))
    beaten = np.cumsum(np.append(0, negatives[:-1])) + negatives / 2
    return float(ordered_sum(positives * beaten) / (hits.weight * misses.weight))


def _prc_area(hits: _Side, misses: _Side) -> float:
    """Average precision: each gain in recall, from the top score down, times the precision there."""
    precision = (hits.above / (hits.above + misses.above))[::-1]
    recall = (hits.above / (hits.above + hits.below))[::-1]
    return float(ordered_sum(precision[1:] * np.diff(recall))) or np.nan

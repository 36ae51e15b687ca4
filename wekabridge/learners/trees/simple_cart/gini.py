"""The Gini gain of a two-way split, and the search for a numeric attribute's best cut.

Nothing is compared with a tolerance, so `exact_gain` must round exactly as Weka does: do not reorder
or simplify it. A cheap screen picks the few candidates that are worth scoring with it.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.learners.trees.columns import RowValues
from wekabridge.learners.trees.sums import add_class_weights, copy, total

MARGIN = 1e-9  # of a gain: far above a screen's error


class Scoring(NamedTuple):
    parent: Floats  # class weights of all the node's rows, summed in the order of the attribute's list
    sides: Floats  # [side]: class weights of a candidate's known rows
    completed: Floats  # the same with the missing rows shared out
    best: Floats  # the completed table of the attribute's best candidate
    screened: Floats  # by candidate


def new_scoring(n_classes: int, n_candidates: int) -> Scoring:
    sides, completed, best = np.empty((3, 2, n_classes))
    return Scoring(np.empty(n_classes), sides, completed, best, np.empty(n_candidates))


@inlined
def _gini(counts: Floats, weight: float) -> float:
    if weight == 0:
        return 0.0
    purity = 0.0
    for c in range(len(counts)):
        purity += (counts[c] / weight) * (counts[c] / weight)
    return 1.0 - purity


@routine
def exact_gain(scoring: Scoring, missing: Ints, row_values: RowValues, best: float) -> float:
    """The gain of `scoring.sides`. If it is above `best`, its completed table is kept."""
    left, right = scoring.completed[0], scoring.completed[1]
    copy(scoring.sides[0], left)
    copy(scoring.sides[1], right)
    to_left, to_right = total(left), total(right)
    known = to_left + to_right
    if known != 0:
        to_left, to_right = to_left / known, to_right / known
    for i in range(len(missing)):
        row = row_of(missing[i])
        left[row_values.label[row]] += to_left * row_values.weight[row]
        right[row_values.label[row]] += to_right * row_values.weight[row]

    gain, whole, left_weight, right_weight = 0.0, total(scoring.parent), total(left), total(right)
    if whole != 0:
        gain = _gini(scoring.parent, whole) - (left_weight / whole) * _gini(left, left_weight)
        gain -= (right_weight / whole) * _gini(right, right_weight)
    if gain > best:
        copy(left, scoring.best[0])
        copy(right, scoring.best[1])
    return gain


@inlined
def purity(counts: Floats) -> float:
    """Squared class weights over their sum. The sides' purities add up to most for the best gain."""
    squares = weight = 0.0
    for c in range(len(counts)):
        squares += counts[c] * counts[c]
        weight += counts[c]
    return squares / weight if weight > 0 else 0.0


@inlined
def least_worth_scoring(screened: Floats, known: Floats, node_weight: float, to_beat: float) -> float:
    """The least screened purity that may be the attribute's best; infinite if none gains `to_beat`."""
    most = -np.inf
    for i in range(len(screened)):
        most = screened[i] if screened[i] > most else most
    known_weight = total(known)
    if not known_weight > 0:
        return 0.0
    gain_per_purity = known_weight / node_weight / node_weight  # once the missing rows are shared out
    if (most - purity(known)) * gain_per_purity + MARGIN < to_beat:
        return np.inf
    return most - MARGIN / gain_per_purity


@routine
def _screen_cuts(items: Ints, row_values: RowValues, counts: Floats, screened: Floats) -> None:
    """The purity of the cut after each item, or -inf. Each side grows from its own end: no cancellation."""
    counts[:] = 0.0
    squares = moved = 0.0
    for i in range(len(items) - 1):
        c, w = row_values.label[row_of(items[i])], row_values.weight[row_of(items[i])]
        squares += w * (2 * counts[c] + w)
        counts[c] += w
        moved += w
        screened[i] = squares / moved if moved > 0 else 0.0
    counts[:] = 0.0
    squares = moved = 0.0
    for step in range(len(items) - 1):
        i = unsigned(len(items) - 2 - step)
        item = items[i + unsigned(1)]
        c, w = row_values.label[row_of(item)], row_values.weight[row_of(item)]
        squares += w * (2 * counts[c] + w)
        counts[c] += w
        moved += w
        both = screened[i] + (squares / moved if moved > 0 else 0.0)
        screened[i] = both if rank_of(item) != rank_of(items[i]) else -np.inf
    counts[row_values.label[row_of(items[0])]] += row_values.weight[row_of(items[0])]


@inlined
def best_cut(
    scoring: Scoring, items: Ints, n_known: int, row_values: RowValues, node_weight: float, to_beat: float
) -> tuple[float, int]:
    """The gain and position of the best cut of sorted `items`; -inf if none can reach `to_beat`."""
    best, position = -np.inf, 0
    if not n_known or rank_of(items[0]) == rank_of(items[n_known - 1]):
        return best, position
    left, right, screened = scoring.sides[0], scoring.sides[1], scoring.screened[: n_known - 1]
    _screen_cuts(items[:n_known], row_values, right, screened)
    least = least_worth_scoring(screened, right, node_weight, to_beat)
    if least == np.inf:
        return best, position

    scoring.sides[:] = 0.0
    add_class_weights(items[:n_known], row_values, right)
    copy(right, scoring.parent)
    add_class_weights(items[n_known:], row_values, scoring.parent)
    for i in range(len(screened)):
        row = row_of(items[i])
        left[row_values.label[row]] += row_values.weight[row]
        right[row_values.label[row]] -= row_values.weight[row]
        if screened[i] >= least:
            gain = exact_gain(scoring, items[n_known:], row_values, best)
            if gain > best:
                best, position = gain, i + 1
    return best, position

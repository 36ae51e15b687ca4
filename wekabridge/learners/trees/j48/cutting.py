"""Where J48 cuts a numeric attribute."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine, unsigned
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.learners.trees.blocks import bound_blocks, least_at_edges
from wekabridge.learners.trees.columns import MISSING, Columns, RowValues
from wekabridge.learners.trees.entropy import Terms
from wekabridge.learners.trees.screen import Cuts, list_cuts
from wekabridge.learners.trees.sums import EPSILON

_LEAST_GAP = 1e-5  # Weka never cuts between values that are closer than this
_SLACK = 0.25  # nats; how much more than the best edge is listed, in case that edge's gap is too narrow


class Gaps(NamedTuple):
    """What tells whether there may be a cut between two sorted items."""

    values: Floats  # by rank
    reach: int  # values that are more ranks apart than this are not too close


@inlined
def reaches(weight: float, least: float) -> bool:
    return least - weight < EPSILON


@inlined
def _any_too_close(values: Floats, apart: int) -> bool:
    upper, count = values[apart:], 0
    for i in range(len(upper)):
        count += not values[i] + _LEAST_GAP < upper[i]
    return count > 0


@kernel
def find_reaches(columns: Columns, reach: Ints) -> None:
    """Fill in each attribute's `Gaps.reach`."""
    for attribute in columns.inputs:
        reach[attribute] = 0 if columns.ranked else MISSING
        if columns.ranked and columns.slot[attribute] >= 0:
            values = columns.distinct[columns.slot[attribute], : columns.n_distinct[attribute]]
            while _any_too_close(values, reach[attribute] + 1):
                reach[attribute] = 2 * reach[attribute] + 1


@inlined
def _is_wide(gaps: Gaps, lower: int, upper: int) -> bool:
    """Ranks that are far apart are not looked up, which would wait on memory."""
    far = rank_of(upper) - rank_of(lower) > gaps.reach
    below, above = (0, 0) if far else (rank_of(lower), rank_of(upper))
    return bool(far | (gaps.values[unsigned(below)] + _LEAST_GAP < gaps.values[unsigned(above)]))


@routine
def count_far_gaps(items: Ints, gaps: Gaps) -> tuple[int, int]:
    """Among sorted items, how many gaps are sure to be wide enough, and how many there are."""
    far = every = 0
    for i in range(len(items) - 1):
        apart = rank_of(items[i + 1]) - rank_of(items[i])
        far += apart > gaps.reach
        every += apart > 0
    return far, every


@routine
def count_wide_gaps(items: Ints, gaps: Gaps) -> int:
    count = 0
    for i in range(len(items) - 1):
        count += _is_wide(gaps, items[i], items[i + 1])
    return count


@inlined
def allowed_positions(items: Ints, row_values: RowValues, least: float) -> tuple[int, int]:
    """The first and last position that leaves a row, and the weight `least`, on either side."""
    first, left = 1, row_values.weight[row_of(items[0])]
    last, right = len(items) - 1, row_values.weight[row_of(items[-1])]
    while first <= last and not reaches(left, least):
        left += row_values.weight[row_of(items[unsigned(first)])]
        first += 1
    while first <= last and not reaches(right, least):
        last -= 1
        right += row_values.weight[row_of(items[unsigned(last)])]
    return first, last


class Wanted(NamedTuple):
    """A cut replaces the best so far only if it is better by the tolerance, so the least may not win."""

    first: int  # position
    last: int
    bar: float  # the impurity that the first cut to be taken must be below
    step: float  # the tolerance
    ceiling: float  # a cut above this is of no use


@inlined
def _last_taken(
    items: Ints, gaps: Gaps, cuts: Cuts, found: int, wanted: Wanted, level: float
) -> tuple[int, bool]:
    """The listed cut that wins, or -1; and whether it would also if those above `level` had been listed.

    It would if some cut is a whole step below `level` and all before it, as that one is taken in any case.
    """
    best, bar, lowest, sure = -1, wanted.bar, level, False
    for k in range(found):
        impurity, position = cuts.impurity[k], cuts.position[k]
        if (
            impurity < lowest
            and wanted.first <= position <= wanted.last
            and _is_wide(gaps, items[position - 1], items[position])
        ):
            if impurity < bar:
                best, bar, sure = k, impurity - wanted.step, sure | (impurity < lowest - wanted.step)
            lowest = impurity
    return (best, sure) if lowest <= wanted.ceiling else (-1, level > wanted.ceiling)


@inlined
def chosen_cut(
    items: Ints, row_values: RowValues, counts: Floats, gaps: Gaps, terms: Terms, cuts: Cuts, wanted: Wanted
) -> int:
    """The winner's place in `cuts`, or -1 if it is of no use. `items` are sorted and known."""
    n_blocks = bound_blocks(cuts.blocks, items, row_values, counts, terms.floor)
    level = np.inf
    if n_blocks:
        least = least_at_edges(cuts.blocks, n_blocks, wanted.first, wanted.last)
        level = min(least, wanted.ceiling) + 4 * wanted.step + _SLACK
    while True:
        found = list_cuts(items, row_values, counts, terms, cuts, n_blocks, level + wanted.step)[0]
        best, sure = _last_taken(items, gaps, cuts, found, wanted, level)
        if sure or level == np.inf:
            return best
        level = np.inf

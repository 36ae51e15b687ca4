"""Weka's quicksort. It is not stable, and the order in which it leaves equal values decides how
fractional weights are rounded, and so how ties between splits fall."""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine, unsigned
from wekabridge.javalike.items import item_of, rank_of, row_of

_STACK = 130


def new_spare(n_items: int) -> Ints:
    """Work space for sorting up to `n_items`."""
    return np.empty(_STACK + 2 * n_items, np.int64)


@inlined
def _order(items: Ints, a: int, b: int) -> None:
    first, second = items[unsigned(a)], items[unsigned(b)]
    swap = rank_of(first) > rank_of(second)
    items[unsigned(a)] = second if swap else first
    items[unsigned(b)] = first if swap else second


@inlined
def _swap(items: Ints, a: int, b: int) -> None:
    items[unsigned(a)], items[unsigned(b)] = items[unsigned(b)], items[unsigned(a)]


@inlined
def _partition(items: Ints, low: int, high: int, ups: Ints, downs: Ints) -> int:
    """Partition around the pivot at high - 1, and return the pivot's new position.

    Two cursors that close in on each other would mispredict at every other item. Listing the places
    where each would stop, then swapping those in pairs, leaves the same order without the branches.
    """
    pivot = rank_of(items[unsigned(high - 1)])
    n_ups = n_downs = 0
    for step in range(high - low - 1):
        up, down = low + 1 + step, high - 2 - step
        ups[unsigned(n_ups)], downs[unsigned(n_downs)] = up, down
        n_ups += rank_of(items[unsigned(up)]) >= pivot
        n_downs += rank_of(items[unsigned(down)]) <= pivot
    pair, last_down = 0, high
    while ups[pair] < downs[pair]:
        last_down = downs[pair]
        _swap(items, ups[pair], last_down)
        pair += 1
    middle = ups[pair] if ups[pair] < last_down else last_down
    _swap(items, middle, high - 1)
    return int(middle)


@inlined
def _has_ties(guide: Ints, low: int, high: int) -> bool:
    """Whether an item from `low` to `high` of a sorted list has the rank of one of its neighbours."""
    part = guide[max(low - 1, 0) : high + 2]
    if rank_of(part[len(part) - 1]) == rank_of(part[max(len(part) - 2, 0)]):
        return True
    ties = 0
    for i in range(len(part) - 1):
        ties += rank_of(part[i]) == rank_of(part[i + 1])
    return ties > 0


@routine
def sort_items(items: Ints, guide: Ints, spare: Ints) -> None:
    """Sort items by their ranks.

    `guide` is empty, or holds the same items sorted with their ties in any order. A stretch that has no ties
    can end in only one order, and is copied from there.
    """
    ups, downs = spare[_STACK:], spare[_STACK + len(items) :]
    low, high, waiting = 0, len(items) - 1, 0
    while True:
        if len(guide) and not _has_ties(guide, low, high):
            source, target = guide[low : high + 1], items[low:]
            for i in range(len(source)):
                target[i] = source[i]
        elif high - low >= 2:
            centre = (low + high) >> 1
            _order(items, low, centre)
            _order(items, low, high)
            _order(items, centre, high)
            if high - low > 2:
                _swap(items, centre, high - 1)
                middle = _partition(items, low, high, ups, downs)
                # The longer side waits, so that fewer than 64 ever do.
                if middle - low < high - middle:
                    spare[waiting], spare[waiting + 1], high = middle + 1, high, middle - 1
                else:
                    spare[waiting], spare[waiting + 1], low = low, middle - 1, middle + 1
                waiting += 2
                continue
        elif high > low:
            _order(items, low, high)
        if not waiting:
            return
        waiting -= 2
        low, high = spare[waiting], spare[waiting + 1]


@routine
def give_ranks(ranks: Ints, items: Ints) -> None:
    """Give `items` the ranks of another attribute."""
    for i in range(len(items)):
        items[i] = item_of(ranks[row_of(items[i])], row_of(items[i]))


@kernel
def sort_by(ranks: Ints, items: Ints, spare: Ints) -> None:
    give_ranks(ranks, items)
    sort_items(items, items[:0], spare)


def weka_argsort(values: Floats | Ints) -> Ints:
    """The positions of `values` in ascending order, with ties as Weka leaves them."""
    items = np.arange(len(values))
    ranks = np.unique(values, return_inverse=True)[1].astype(np.int32)
    sort_by(ranks, items, new_spare(len(items)))
    return items & 0xFFFFFFFF

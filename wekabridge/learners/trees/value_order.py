"""From a column's values to sorted items with ranks.

An item has room for only half of a value's bits. So items are sorted by the leading half, which takes
one sort of plain integers, and the few runs which that leaves undecided are then sorted by the rest.
"""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.javalike.items import item_of, rank_of, row_of
from wekabridge.javalike.sorting import sort_items
from wekabridge.learners.trees.columns import MISSING

_MISSING_HALF = 0xFFFFFFFF


@inlined
def _halves(value: float) -> tuple[int, int]:
    """Two unsigned numbers whose order is that of the values. Only 0 and -0 have the leading half of 0."""
    bits = int(np.float64(abs(value)).view(np.int64))
    key = bits + (1 << 32) if value > 0 else -bits
    return _MISSING_HALF if np.isnan(value) else (key >> 32) + (1 << 31), key & 0xFFFFFFFF


@inlined
def leading_item(value: float, row: int) -> int:
    """An item to sort as an unsigned integer, or by `sort_items`."""
    return item_of(_halves(value)[0], row)


@inlined
def _finish_sort(items: Ints, values: Floats, spare: Ints) -> None:
    at = 1
    while at < len(items):
        item, last = items[unsigned(at)], items[unsigned(at - 1)]
        if rank_of(item) == rank_of(last) and values[row_of(item)] != values[row_of(last)]:
            start = at - 1
            while start and rank_of(items[start - 1]) == rank_of(item):
                start -= 1
            while at < len(items) and rank_of(items[at]) == rank_of(item):
                at += 1
            run = items[start:at]
            for i in range(len(run)):
                run[i] = item_of(_halves(values[row_of(run[i])])[1], row_of(run[i]))
            sort_items(run, run[:0], spare)
        at += 1


@routine
def rank_sorted(items: Ints, values: Floats, ranks: Ints, distinct: Floats, spare: Ints) -> int:
    """Turn sorted `leading_item`s into items with ranks, and give the number of distinct values.

    `values` and `ranks` are by row. Of equal values, `distinct` gets the first.
    """
    n_known = len(items)
    while n_known and rank_of(items[n_known - 1]) == _MISSING_HALF:
        n_known -= 1
        ranks[row_of(items[n_known])] = MISSING
        items[n_known] = item_of(MISSING, row_of(items[n_known]))
    _finish_sort(items[:n_known], values, spare)
    rank, previous = -1, np.nan
    for i in range(n_known):
        row = row_of(items[i])
        is_new = values[row] != previous
        rank += is_new
        distinct[unsigned(rank)] = previous = values[row] if is_new else previous
        ranks[row], items[i] = rank, item_of(rank, row)
    return rank + 1


@inlined
def code_of(value: float) -> int:
    """The rank of a nominal value."""
    return MISSING if np.isnan(value) else int(value)

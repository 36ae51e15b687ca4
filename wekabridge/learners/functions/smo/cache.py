"""Kernel values of training rows, through a cache that keeps and drops what Weka's does.

That is needed twice over: the text counts its hits, and the last bit of an RBF value depends on the order in
which its two rows were first asked for. Requests come in batches, so that the misses are computed together.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.compiled.prefetch import prefetch
from wekabridge.learners.functions.smo.formula import POLYNOMIAL, Formula, apply_formula
from wekabridge.learners.functions.smo.sparse_rows import SparseRows, add_row, product_with, squared_lengths

NO_CACHE, FULL_CACHE = -1, 0
_SLOTS = 4
_USUAL_SIZE = 250007
_LINE_BYTES = 64  # of the processor's cache
_AHEAD = 32  # requests whose buckets are on their way from memory
EVALUATIONS, REQUESTS = range(2)


class Buckets:
    """The memory of the cache, which the machines of a fit use in turn.

    It is never cleared. Each machine has keys of its own, so those of earlier ones are as good as empty.
    """

    def __init__(self, size: int, most_rows: int) -> None:
        self.size = size
        count = min(size if size > 0 else _USUAL_SIZE, most_rows * most_rows + 1)
        room = np.zeros((count + 1) * 2 * _SLOTS)
        skipped = -room.ctypes.data % _LINE_BYTES // room.itemsize
        self.table = room[skipped:][: count * 2 * _SLOTS].reshape(count, -1)
        self._next_key = 1

    def reserve_keys(self, count: int) -> int:
        self._next_key += count
        return self._next_key - count


class Cache(NamedTuple):
    rows: SparseRows
    squares: Floats
    formula: Formula
    size: int  # as the kernel's option has it
    table: Floats  # by bucket: four keys, the latest first, and their values
    first_key: int
    counts: Ints
    # A batch: two rows for each request, and their value.
    firsts: Ints
    seconds: Ints
    values: Floats
    places: Ints  # by request its key and its bucket; then the requests that missed
    misses: Floats  # for each, its value and its rows' squared lengths
    spread: Floats  # two rows with their zeros
    spread_rows: Ints  # which they are


def new_cache(rows: SparseRows, width: int, formula: Formula, buckets: Buckets) -> Cache:
    n_rows = len(rows.starts) - 1
    longest = 2 * n_rows + 3
    return Cache(
        rows=rows,
        squares=squared_lengths(rows),
        formula=formula,
        size=buckets.size,
        table=buckets.table,
        first_key=buckets.reserve_keys(n_rows * n_rows),
        counts=np.zeros(2, np.int64),
        firsts=np.empty(longest, np.int64),
        seconds=np.empty(longest, np.int64),
        values=np.empty(longest),
        places=np.empty((3, longest), np.int64),
        misses=np.empty((3, longest)),
        spread=np.zeros((2, width)),
        spread_rows=np.full(2, -1),
    )


def printed_counts(cache: Cache) -> tuple[int, int]:
    """The evaluations and the hits. A full cache starts with every value in Weka, and then always hits."""
    evaluations, requests, n_rows = (
        int(cache.counts[EVALUATIONS]),
        int(cache.counts[REQUESTS]),
        len(cache.squares),
    )
    if cache.size == FULL_CACHE and requests:
        return n_rows * (n_rows + 1) // 2, requests
    return evaluations, requests - evaluations


@inlined
def _locate(cache: Cache, count: int) -> None:
    keys, buckets, n_rows, size = cache.places[0], cache.places[1], len(cache.squares), len(cache.table)
    share = 1 / size
    for r in range(count):
        first, second = cache.firsts[r], cache.seconds[r]
        key = max(first, second) + n_rows * min(first, second)
        rest = key - int((key + 0.5) * share) * size  # key % size, in a form that is vectorised
        keys[r], buckets[r] = cache.first_key + key, rest


@inlined
def _look_up(cache: Cache, count: int) -> int:
    """Answer the hits, give each miss a slot, and list the misses. The result is their number."""
    keys, buckets, missed, n_missed = cache.places[0], cache.places[1], cache.places[2], 0
    for r in range(min(count, _AHEAD)):
        prefetch(cache.table[unsigned(buckets[r])])
    for r in range(count):
        if r + _AHEAD < count:
            prefetch(cache.table[unsigned(buckets[r + _AHEAD])])
        key, bucket = float(keys[r]), cache.table[unsigned(buckets[r])]
        if bucket[0] == key:
            cache.values[r] = bucket[_SLOTS]
            continue
        slot = 1 * (bucket[1] == key) + 2 * (bucket[2] == key) + 3 * (bucket[3] == key)
        if slot:
            cache.values[r] = value = bucket[_SLOTS + slot]
            bucket[slot], bucket[_SLOTS + slot] = bucket[0], bucket[_SLOTS]
            bucket[_SLOTS] = value
        else:
            for slot in range(_SLOTS - 1, 0, -1):
                bucket[slot], bucket[_SLOTS + slot] = bucket[slot - 1], bucket[_SLOTS + slot - 1]
            missed[unsigned(n_missed)] = r
            n_missed += 1
        bucket[0] = key
    return n_missed


@inlined
def _spread_out(cache: Cache, row: int, line: int) -> None:
    held = cache.spread_rows[line]
    if held >= 0:
        for at in range(cache.rows.starts[held], cache.rows.starts[held + 1]):
            cache.spread[line, cache.rows.columns[at]] = 0.0
    add_row(cache.rows, row, 1.0, cache.spread[line])
    cache.spread_rows[line] = row


@inlined
def _evaluate(cache: Cache, missed: Ints) -> None:
    values, first_squares, second_squares = cache.misses[0, : len(missed)], cache.misses[1], cache.misses[2]
    for m in range(len(missed)):
        r = unsigned(missed[m])
        first, second, line = cache.firsts[r], cache.seconds[r], missed[m] & 1  # two first rows take turns
        if cache.spread_rows[line] != first:
            _spread_out(cache, first, line)
        values[m] = product_with(cache.rows, second, cache.spread[line])
        if cache.size == FULL_CACHE and first < second:
            first, second = second, first
        first_squares[m], second_squares[m] = cache.squares[unsigned(first)], cache.squares[unsigned(second)]
    apply_formula(cache.formula, values, first_squares, second_squares)
    for m in range(len(missed)):
        r = unsigned(missed[m])
        is_one = cache.formula.kind != POLYNOMIAL and cache.firsts[r] == cache.seconds[r]
        cache.values[r] = 1.0 if is_one else values[m]
        if not np.isfinite(cache.values[r]):
            raise FloatingPointError


@inlined
def _keep(cache: Cache, missed: Ints) -> None:
    """Put new values beside their keys, unless later requests of the batch have pushed those out."""
    for m in range(len(missed)):
        r = unsigned(missed[m])
        key, bucket = float(cache.places[0, r]), cache.table[unsigned(cache.places[1, r])]
        for slot in range(_SLOTS):
            if bucket[slot] == key:
                bucket[_SLOTS + slot] = cache.values[r]
                break


@routine
def answer_requests(cache: Cache, count: int) -> None:
    """Fill in the values of the first `count` requests, of which no two are for the same pair."""
    missed = cache.places[2, :count]
    if cache.size == NO_CACHE:
        for r in range(count):
            missed[r] = r
    else:
        _locate(cache, count)
        missed = missed[: _look_up(cache, count)]
    if len(missed):
        _evaluate(cache, missed)
        if cache.size != NO_CACHE:
            _keep(cache, missed)
    cache.counts[EVALUATIONS] += len(missed)
    cache.counts[REQUESTS] += count

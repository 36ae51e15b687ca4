"""java.util.Random, whose whole state is one array element so that compiled code can share it."""

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.compiled import inlined, kernel

_MULTIPLIER = 0x5DEECE66D
_MASK = (1 << 48) - 1


def generator(seed: int) -> Ints:
    return np.array([(int(seed) ^ _MULTIPLIER) & _MASK], np.int64)


def wrap32(number: int) -> int:
    """What is left of `number` in a Java int."""
    return (number + 2**31) % 2**32 - 2**31


@inlined
def _advance(random: Ints) -> int:
    state = np.uint64(random[0]) * np.uint64(_MULTIPLIER) + np.uint64(11)
    random[0] = state & np.uint64(_MASK)
    return int(random[0])


@kernel
def next_int32(random: Ints) -> int:
    return int(np.int32(_advance(random) >> 16))


@kernel
def next_below(random: Ints, bound: int) -> int:
    bits = _advance(random) >> 17
    if bound & (bound - 1) == 0:
        return (bound * bits) >> 31
    while bits - bits % bound + bound - 1 >= 2**31:
        bits = _advance(random) >> 17
    return bits % bound


@inlined
def next_double(random: Ints) -> float:
    high = _advance(random) >> 22
    return ((high << 27) + (_advance(random) >> 21)) / 9007199254740992.0


@kernel
def shuffle(rows: Ints, random: Ints) -> None:
    """Shuffle in place, as Weka does."""
    for last in range(len(rows) - 1, 0, -1):
        other = next_below(random, last + 1)
        rows[last], rows[other] = rows[other], rows[last]

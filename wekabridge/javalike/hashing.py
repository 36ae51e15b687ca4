"""Java's hash of a text."""

from functools import lru_cache

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.javalike.random import wrap32


@lru_cache(64)
def _powers_of_31(count: int) -> Ints:
    """From the 0th, modulo 2^32."""
    return np.cumprod([1, *[31] * (count - 1)], dtype=np.uint32)


def string_hash(text: str) -> int:
    """Java's `String.hashCode`."""
    units = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")
    return wrap32(int(units[::-1].dot(_powers_of_31(1 << len(units).bit_length())[: len(units)])))

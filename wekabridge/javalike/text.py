"""Text as Weka quotes it and as Java hashes it."""

from functools import lru_cache

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.javalike.random import wrap32

_ESCAPES = str.maketrans(
    {
        "\\": r"\\",
        "'": r"\'",
        '"': r"\"",
        "%": r"\%",
        "\t": r"\t",
        "\n": r"\n",
        "\r": r"\r",
        "\x1e": r"\u001E",
    }
)


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


@lru_cache(2**12)
def quote(text: str) -> str:
    """A label as Weka writes it: bare where that is safe, otherwise escaped and in single quotes."""
    escaped = escape(text)
    if escaped != text or text in ("", "?") or not set(text).isdisjoint(" ,{}"):
        return f"'{escaped}'"
    return text


@lru_cache(64)
def _powers_of_31(count: int) -> Ints:
    """From the 0th, modulo 2^32."""
    return np.cumprod([1, *[31] * (count - 1)], dtype=np.uint32)


def string_hash(text: str) -> int:
    """Java's `String.hashCode`."""
    units = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")
    return wrap32(int(units[::-1].dot(_powers_of_31(1 << len(units).bit_length())[: len(units)])))

"""The compiled loop that prints rows. It spells numbers itself, and copies all other text."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.compiled import inlined, kernel
from wekabridge.formats.arff.decimals import to_digits
from wekabridge.formats.arff.tokens import byte_at

_ZERO, _POINT, _MINUS, _E, _SPACE, _OPEN, _CLOSE, _MISSING = b"0.-e {}?"
_INFINITY = np.array(list(b"Infinity"), np.uint8)
_POWERS = 10 ** np.arange(19, dtype=np.int64)

CELL_ROOM = 48  # bytes enough for a separator, a sparse index and a number
TEXT_BLOCK = 8


class Texts(NamedTuple):
    """Text number i is `joined[starts[i]:starts[i + 1]]`. TEXT_BLOCK spare bytes follow the last."""

    joined: Ints
    starts: Ints


class PrintedCells(NamedTuple):
    values: Floats  # by cell
    columns: Ints  # by cell
    text_of: Ints  # by cell: the text to print instead of the value, or -1
    lengths: Ints  # by row: its number of cells
    sparse: Bools  # by row
    endings: Ints  # by row: the text of its weight and line ending


@inlined
def _put(out: Ints, at: int, byte: int) -> int:
    out[np.uint64(at)] = byte
    return at + 1


@inlined
def _put_text(out: Ints, at: int, texts: Texts, number: int) -> int:
    start, stop = texts.starts[number], texts.starts[number + 1]
    # Whole blocks are quicker than exact lengths. What follows overwrites the excess.
    for block in range(0, stop - start, TEXT_BLOCK):
        for offset in range(TEXT_BLOCK):
            _put(out, at + block + offset, byte_at(texts.joined, start + block + offset))
    return at + int(stop - start)


@inlined
def _width(digits: int) -> int:
    width = 16 if digits >= 10**15 else 1
    while width < len(_POWERS) and digits >= _POWERS[width]:
        width += 1
    return width


@inlined
def _put_digits(out: Ints, at: int, digits: int, decimals: int) -> int:
    """Print digits / 10**decimals."""
    stop = at + max(_width(digits), decimals + 1) + (decimals > 0)
    point = stop - decimals - 1 if decimals > 0 else -1
    rest, ten = np.uint64(digits), np.uint64(10)
    for place in range(stop - 1, at - 1, -1):
        if place == point:
            out[np.uint64(place)] = _POINT
        else:
            out[np.uint64(place)] = rest % ten + np.uint64(_ZERO)
            rest //= ten
    return stop


@inlined
def _put_number(out: Ints, at: int, x: float) -> int:
    if np.signbit(x):
        at = _put(out, at, _MINUS)
    if np.isinf(x):
        for letter in range(len(_INFINITY)):
            at = _put(out, at, _INFINITY[letter])
        return at
    digits, exponent = to_digits(abs(x))
    while exponent < 0 and digits % 10 == 0:
        digits //= 10
        exponent += 1
    decade = _width(digits) - 1 + exponent
    if -7 <= decade < 16:
        return _put_digits(out, at, digits, -exponent)
    while digits % 10 == 0:
        digits //= 10
    at = _put(out, _put_digits(out, at, digits, _width(digits) - 1), _E)
    if decade < 0:
        at = _put(out, at, _MINUS)
    return _put_digits(out, at, abs(decade), 0)


@kernel
def print_rows(rows: PrintedCells, texts: Texts, separator: int, marks_missing: bool, out: Ints) -> int:
    """Fill `out`, which has room for the texts and CELL_ROOM for each cell and row. Returns the size used."""
    at = first = 0
    for row in range(len(rows.lengths)):
        sparse, start = rows.sparse[row], at
        if sparse:
            at = _put(out, at, _OPEN)
        for cell in range(first, first + rows.lengths[row]):
            if cell > first:
                at = _put(out, at, separator)
            if sparse:
                at = _put(out, _put_digits(out, at, rows.columns[cell], 0), _SPACE)
            if rows.text_of[cell] >= 0:
                at = _put_text(out, at, texts, rows.text_of[cell])
            elif not np.isnan(rows.values[cell]):
                at = _put_number(out, at, rows.values[cell])
            elif marks_missing:
                at = _put(out, at, _MISSING)
        if at - start < rows.lengths[row]:  # a row of nothing but separators would be passed over
            at = _put(out, at, _MISSING)
        if sparse:
            at = _put(out, at, _CLOSE)
        at = _put_text(out, at, texts, rows.endings[row])
        first += rows.lengths[row]
    return at

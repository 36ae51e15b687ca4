"""Exact conversion between decimal digits and doubles, in compiled code.

A product with a power of ten is carried in two doubles, about 106 bits. That settles the rounding
of all but the numbers that lie at a tie, and those are reported as undecided.
"""

import math

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.compiled import inlined, routine
from wekabridge.formats.arff.tokens import byte_at

_ZERO, _NINE, _POINT, _PLUS, _MINUS, _E = b"09.+-e"
_WIDEST = 345  # the largest power of ten, up or down, that 18 digits and a double can need
_SMALLEST_NORMAL = 2.0**-1022


def _power_of_ten(exponent: int) -> tuple[float, float, float, float]:
    """The power as (high + low) * a * b, where a and b are powers of two. Their product may overflow."""
    above, below = 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
    shift = above.bit_length() - below.bit_length()
    bits = (above << max(120 - shift, 0)) // (below << max(shift - 120, 0))
    high, low = float(bits), float(bits - int(float(bits)))
    return high / 2**120, low / 2**120, 2.0 ** (shift // 2), 2.0 ** (shift - shift // 2)


_POWERS = np.array([_power_of_ten(exponent) for exponent in range(-_WIDEST, _WIDEST + 1)])
_EXACT_POWERS = np.array([float(10**exponent) for exponent in range(23)])


@inlined
def _scale_by_two(x: float, exponent: int) -> float:
    """`x` times the part of 10**exponent that is a power of two."""
    return float(x * _POWERS[exponent + _WIDEST, 2] * _POWERS[exponent + _WIDEST, 3])


@inlined
def _times_power(high: float, low: float, exponent: int) -> tuple[float, float]:
    """(high + low) * 10**exponent as a sum of two doubles, before `_scale_by_two`."""
    factor = _POWERS[exponent + _WIDEST, 0]
    product = high * factor
    # Dekker's product: halves of 26 bits multiply exactly, which recovers the rounding error.
    a = high * 134217729.0
    a -= a - high
    b = factor * 134217729.0
    b -= b - factor
    error = a * b - product + a * (factor - b) + (high - a) * b + (high - a) * (factor - b)
    return product, error + (high * _POWERS[exponent + _WIDEST, 1] + low * factor)


@routine
def _nearest_double(digits: int, exponent: int) -> float:
    if abs(exponent) > _WIDEST:
        return np.nan
    high, low = _times_power(float(digits), float(digits - np.int64(float(digits))), exponent)
    # A number of 18 digits may have been cut from a longer one.
    doubt = high * (1e-17 if digits >= 10**17 else 1e-29)
    if high + (low - doubt) != high + (low + doubt):
        return np.nan
    value = _scale_by_two(high + low, exponent)
    return value if value > _SMALLEST_NORMAL or digits == 0 else np.nan


@inlined
def _to_double(digits: int, exponent: int) -> float:
    """The double nearest to digits * 10**exponent, or NaN if that is undecided."""
    if digits > 2**53 or not -22 <= exponent <= 22:
        return _nearest_double(digits, exponent)
    power: float = _EXACT_POWERS[abs(exponent)]
    return digits * power if exponent > 0 else digits / power


@inlined
def scan_digits(text: Ints, at: int, number: int) -> tuple[int, int, int]:
    """Append a run of digits to `number`, up to 18 in all. Returns it, the digits dropped, and the end."""
    while _ZERO <= byte_at(text, at) <= _NINE and number < 10**17:
        number = number * 10 + (byte_at(text, at) - _ZERO)
        at += 1
    stop = at
    while _ZERO <= byte_at(text, stop) <= _NINE:
        stop += 1
    return number, stop - at, stop


@inlined
def scan_decimal(text: Ints, at: int) -> tuple[float, int]:
    """The plain decimal that starts at `at`, and its end. NaN if there is none, or it is undecided."""
    sign = byte_at(text, at)
    start = at + ((sign == _MINUS) | (sign == _PLUS))
    digits, exponent, at = scan_digits(text, start, 0)
    if byte_at(text, at) == _POINT:
        digits, dropped, stop = scan_digits(text, at + 1, digits)
        exponent -= stop - at - 1 - dropped
        start, at = start + 1, stop
    if at == start:
        return np.nan, at
    if byte_at(text, at) | 32 == _E:
        direction = byte_at(text, at + 1)
        start = at + 1 + ((direction == _MINUS) | (direction == _PLUS))
        power, _, at = scan_digits(text, start, 0)
        if at == start:
            return np.nan, at
        exponent += -power if direction == _MINUS else power
    return _to_double(digits, exponent) * (1 - 2 * (sign == _MINUS)), at


@inlined
def to_digits(x: float) -> tuple[int, int]:
    """Digits and a power of ten that read back as `x`, which is finite and not negative."""
    if x < 1e16 and np.rint(x) == x:
        return int(x), 0
    if x < 1e9:
        for decimals in (2, 4, 6):
            power = _EXACT_POWERS[decimals]
            if np.rint(x * power) / power == x:
                return int(np.rint(x * power)), -decimals
    mantissa, twos = math.frexp(x)
    scale = 16 - math.floor((twos - 1) * math.log10(2.0))  # brings x between 1e16 and 2e17
    high, low = _times_power(_scale_by_two(x, scale), 0.0, scale)
    digits, rest = int(high) + int(np.rint(low)), low - np.rint(low)
    # Anything nearer than half the gap to the next double reads back as x. Below a power of two
    # that gap is half as wide. The reach is always over 0.5, so all the digits are enough.
    reach = high * 2.0**-54 / (mantissa if mantissa > 0.5 else 1.0) * (1 - 1e-9)
    for unit, places in ((100, 2), (10, 1)):
        rounded = (digits + unit // 2 - (rest < 0)) // unit
        if abs(digits - rounded * unit + rest) < reach:
            return rounded, places - scale
    return digits, -scale

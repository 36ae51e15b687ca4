"""Exact conversion between decimal digits and doubles, in compiled code.

A product with a power of ten is carried in two doubles, about 106 bits. That settles the rounding
of all but the numbers that lie at a tie, and those are reported as undecided.
"""

import math

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.compiled import inlined, routine
from wekabridge.formats.arff.tokens import byte_at

_ZERO, _POINT, _PLUS, _MINUS, _E = b"0.+-e"
_WIDEST = 345  # the largest power of ten, up or down, that 18 digits and a double can need
_SMALLEST_NORMAL = 2.0**-1022


def _power_of_ten(exponent: int) -> tuple[float, float, int]:
    """High, low and shift, such that the power is (high + low) * 2**shift."""
    above, below = 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
    shift = above.bit_length() - below.bit_length() - 120
    bits = (above << max(-shift, 0)) // (below << max(shift, 0))
    return float(bits) / 2**120, float(bits - int(float(bits))) / 2**120, shift + 120


_POWERS = np.array([_power_of_ten(exponent) for exponent in range(-_WIDEST, _WIDEST + 1)])
_EXACT_POWERS = np.array([float(10**exponent) for exponent in range(23)])


@routine
def _times_power(high: float, low: float, exponent: int) -> tuple[float, float]:
    """(high + low) * 10**exponent as a sum of two doubles, without the power's shift."""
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
    doubt = high / digits if digits >= 10**17 else high * 1e-29
    if high + (low - doubt) != high + (low + doubt):
        return np.nan
    value = math.ldexp(high + low, int(_POWERS[exponent + _WIDEST, 2]))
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
    dropped = 0
    digit = byte_at(text, at) - _ZERO
    while 0 <= digit <= 9:
        if number < 10**17:
            number = number * 10 + digit
        else:
            dropped += 1
        at += 1
        digit = byte_at(text, at) - _ZERO
    return number, dropped, at


@inlined
def scan_decimal(text: Ints, at: int) -> tuple[float, int]:
    """The plain decimal that starts at `at`, and its end. NaN if there is none, or it is undecided."""
    zero = np.int64(0)  # a literal would compile scan_digits a second time
    sign = byte_at(text, at)
    start = at + ((sign == _MINUS) | (sign == _PLUS))
    digits, exponent, at = scan_digits(text, start, zero)  # type: ignore[arg-type]
    if byte_at(text, at) == _POINT:
        digits, dropped, stop = scan_digits(text, at + 1, digits)
        exponent -= stop - at - 1 - dropped
        start, at = start + 1, stop
    if at == start:
        return np.nan, at
    if byte_at(text, at) | 32 == _E:
        direction = byte_at(text, at + 1)
        start = at + 1 + ((direction == _MINUS) | (direction == _PLUS))
        power, _, at = scan_digits(text, start, zero)  # type: ignore[arg-type]
        if at == start:
            return np.nan, at
        exponent += -power if direction == _MINUS else power
    return _to_double(digits, exponent) * (1 - 2 * (sign == _MINUS)), at


@inlined
def to_digits(x: float) -> tuple[int, int]:
    """Digits and a power of ten that read back as `x`, which is finite and not negative."""
    if x < 1e9 and np.rint(x * 1e6) / 1e6 == x:
        return int(np.rint(x * 1e6)), -6
    decade = math.floor(math.log10(x))
    digits = scale = 0
    for scale in range(14 - decade, 18 - decade):
        high, low = _times_power(math.ldexp(x, int(_POWERS[scale + _WIDEST, 2])), 0.0, scale)
        digits = int(high) + int(np.rint(high - int(high) + low))
        if _to_double(digits, -scale) == x:
            break
    return digits, -scale

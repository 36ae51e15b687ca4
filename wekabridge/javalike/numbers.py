"""Numbers as Java and Weka print them."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

_WIDE = Context(prec=800, rounding=ROUND_HALF_UP)  # wide enough for any double in full


def _non_finite(x: float) -> str:
    return "NaN" if x != x else "Infinity" if x > 0 else "-Infinity"


def _rounded(number: Decimal, decimals: int) -> str:
    return f"{_WIDE.quantize(number, Decimal(1).scaleb(-decimals)):f}"


def double_text(x: float) -> str:
    """Java's default text for a double: `10.0`, `0.001`, `1.0E-4`, `1.2345E7`."""
    x = float(x)
    if x == 0 or 1e-3 <= abs(x) < 1e7:
        return repr(x)
    if not math.isfinite(x):
        return _non_finite(x)
    number = Decimal(repr(abs(x)))
    digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
    return f"{'-' * (x < 0)}{digits[0]}.{digits[1:] or '0'}E{number.adjusted()}"


def decimal_text(x: float, decimals: int) -> str:
    """At most `decimals` decimals, with no exponent and no trailing zeros."""
    x = float(x)
    if not math.isfinite(x):
        return _non_finite(x)
    text = repr(x)
    if "e" in text:
        text = f"{Decimal(text):f}"
    # A shortest form that fits is kept. Otherwise the exact binary value is rounded, not that form.
    if len(text.partition(".")[2]) > decimals:
        text = _rounded(Decimal(x), decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def column_text(x: float, width: int, decimals: int) -> str:
    """`decimal_text` aligned on its point in a field of `width`, or unpadded if it does not fit."""
    text = decimal_text(x, decimals)
    whole = text.partition(".")[0]
    room = width - decimals - 1 if decimals else width
    if decimals >= width or len(whole) > room:
        return text
    return (" " * (room - len(whole)) + text).ljust(width)


def fixed_text(x: float, decimals: int) -> str:
    """Exactly `decimals` decimals, as Java's `%.3f`: it rounds the shortest form, halves up."""
    x = float(x)
    return _rounded(Decimal(repr(x)), decimals) if math.isfinite(x) else _non_finite(x)

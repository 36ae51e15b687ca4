"""Columns of dates as text."""

import re

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import DEFAULT_DATE_FORMAT
from wekabridge.javalike.dates import format_date

DAY = 86_400_000
SERIAL_OF_1970 = 25_569  # in the days that spreadsheets count

# Each pattern, coarsest first, with its step in milliseconds and NumPy's name for that.
ISO_PATTERNS = {
    "yyyy-MM-dd": (DAY, "D"),
    DEFAULT_DATE_FORMAT: (1000, "s"),
    DEFAULT_DATE_FORMAT + ".SSS": (1, "ms"),
}
# Here NumPy's calendar is Java's, which names earlier days by the Julian one.
FIRST_GREGORIAN, END_OF_9999 = np.array(["1582-10-15", "10000-01-01"], "datetime64[ms]").astype(float)


def iso_pattern(dates: Floats) -> str:
    """The shortest ISO pattern that cuts none of the dates short."""
    *coarse, finest = ISO_PATTERNS
    return next((pattern for pattern in coarse if not np.any(dates % ISO_PATTERNS[pattern][0] > 0)), finest)


def pattern_slip(pattern: str) -> str | None:
    """Why a valid pattern hardly means what its author did."""
    letters = set(re.sub("'[^']*'", "", pattern))
    if {"y", "m", "d"} <= letters and "M" not in letters:
        return "m is the minute, so every date falls in January. Write MM for the month."
    if "h" in letters and "a" not in letters:
        return "h runs from 1 to 12, so 12:30 is half past midnight. Write HH, or add a for AM and PM."
    return None


def date_texts(dates: Floats, pattern: str) -> list[str]:
    if pattern in ISO_PATTERNS and np.all((dates >= FIRST_GREGORIAN) & (dates < END_OF_9999)):
        _, unit = ISO_PATTERNS[pattern]
        texts: list[str] = dates.astype("M8[ms]").astype(f"M8[{unit}]").astype(str).tolist()
        return texts
    return [format_date(date, pattern) for date in dates.tolist()]

"""Dates as people spell them."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dates import DAY, FIRST_GREGORIAN, SERIAL_OF_1970
from wekabridge.errors import DataError
from wekabridge.formats.tabular.arrow import Texts, matching, to_numpy
from wekabridge.javalike.dates import parse_date

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_ORDERED = r"\d\d?/\d\d?/\d\d(?:\d\d)?|\d\d?-\d\d?-\d{4}"  # the day may come first, or the month
# Each spelling of a day, and the Java letters of its three fields.
_DAYS = {
    r"\d{4}-\d\d?-\d\d?|\d{4}/\d\d?/\d\d?|\d{4}\.\d\d?\.\d\d?": "y M d",
    r"\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d": "d M y",
    rf"\d\d?\.?[ -]{_MONTH}[ -]\d\d(?:\d\d)?": "d MMM y",
    rf"{_MONTH}\.? \d\d?,? \d{{4}}": "MMM d y",
    _ORDERED: "",
}
_TIME = r"(?:(?:T|,? +)(\d\d?:\d\d)(:\d\d)?([.,]\d+)? ?([ap]m)? ?(?:z|utc|gmt|([+-]\d\d):?(\d\d)?)?)?"
_SHAPE = f"(?i:(?:{'|'.join(f'({day})' for day in _DAYS)}){_TIME})"
_PARTS = re.compile(_SHAPE, re.ASCII)
_ISO = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?"


class AmbiguousDates(Exception):
    """The day may come first, or the month. The arguments are a text, by its index, and both patterns."""


def look_like_dates(texts: Texts) -> np.ndarray:
    return np.asarray(matching(texts, _SHAPE))


def _instant(text: str, order: str) -> float:
    """NaN if the text is no date. `order` gives the fields of one such as 01/02/2024."""
    match = _PARTS.fullmatch(text)
    if not match:
        return np.nan
    *days, clock, seconds, fraction, half, zone_hours, zone_minutes = match.groups()
    day, letters = next((day, letters) for day, letters in zip(days, _DAYS.values(), strict=True) if day)
    regular = f"{' '.join(re.findall(r'[0-9A-Za-z]+', day))} {clock or '0:0'}{seconds or ':0'} {half or ''}"
    pattern = f"{letters or order} {'h:m:s a' if half else 'H:m:s '}XX"
    try:
        whole = parse_date(f"{regular}{zone_hours or '+00'}{zone_minutes or '00'}", pattern)
    except DataError:
        return np.nan
    return whole + int((fraction or ".")[1:7].ljust(6, "0")) / 1000


def _iso(texts: Texts) -> Floats | None:
    if matching(texts, _ISO).all():
        with suppress(pa.ArrowInvalid):
            whole, rest = np.divmod(to_numpy(texts.cast(pa.timestamp("us")).cast(pa.int64())), 1000)
            if not np.any(whole < FIRST_GREGORIAN):  # to Weka, earlier days are Julian
                return np.asarray(whole + rest / 1000)
    return None


def _both_patterns(text: str) -> tuple[str, str]:
    mark, time = "/" if "/" in text else "-", ["", " HH:mm", " HH:mm:ss"][min(text.count(":"), 2)]
    if text.lower().endswith("m"):
        time = time.replace("H", "h") + " a"
    year = "yyyy" if re.match(r"\d+\D\d+\D\d{4}", text) else "yy"
    return mark.join(["dd", "MM", year]) + time, mark.join(["MM", "dd", year]) + time


def spelled(texts: Texts, orders: set[str]) -> Floats:
    """Milliseconds for each trimmed text, NaN if it is no date.

    `orders` holds the orders of day and month that other columns have shown, and gains this column's.
    """
    if (values := _iso(texts)) is not None:
        return values
    strings = texts.to_pylist()
    ordered = np.flatnonzero(matching(texts, f"(?i:(?:{_ORDERED}){_TIME})"))
    day_first = np.array([_instant(text, "d M y") for text in strings], float)
    month_first = day_first.copy()
    month_first[ordered] = [_instant(strings[at], "M d y") for at in ordered]
    readings = {"d M y": day_first, "M d y": month_first}
    faults = {order: np.isnan(values).sum() for order, values in readings.items()}
    if len(set(faults.values())) > 1:
        order = min(faults, key=faults.__getitem__)
        orders.add(order)
        return readings[order]
    differing = np.flatnonzero(np.abs(day_first - month_first) > 0)
    if len(differing) and len(orders) != 1:
        raise AmbiguousDates(int(differing[0]), *_both_patterns(strings[differing[0]]))
    return readings[next(iter(orders), "d M y")]


def are_serial(name: str, values: Floats) -> bool:
    """Whether numbers seem to be a spreadsheet's count of days, by their name and size: 1954 to 2064."""
    named = re.search(r"(?i)dat(e|um)|\bday\b|time|_at$", name) and not np.isnan(values).all()
    return bool(named and np.nanmin(values) >= 20_000 and np.nanmax(values) <= 60_000)


def _from_digits(texts: Texts) -> Floats | None:
    """Dates such as 20240131, or a spreadsheet's 45322, which only the user can tell from numbers."""
    if matching(texts, r"\d{8}").all():
        return with_pattern(texts, "yyyyMMdd")
    if matching(texts, r"\d{5}(\.\d+)?").all():
        return np.asarray(np.rint((to_numpy(texts.cast(pa.float64())) - SERIAL_OF_1970) * DAY))
    return None


def with_pattern(texts: Texts, pattern: str) -> Floats:
    def instant(text: str) -> float:
        try:
            return parse_date(text, pattern)
        except DataError:
            return np.nan

    return np.array([instant(text) for text in texts.to_pylist()], float)


def as_declared(texts: Texts, attribute: Attribute | None, orders: set[str]) -> Floats:
    """Texts that are known to be dates: in ISO form, or else by a header's pattern if that reads them all."""
    if attribute and not matching(texts, _ISO).all():
        values = with_pattern(texts, attribute.date_format)
        if not np.isnan(values).any():
            return values
    counted = _from_digits(texts)
    return spelled(texts, orders) if counted is None else counted

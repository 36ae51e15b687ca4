"""Dates as people spell them."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pyarrow as pa

from wekabridge.arrays import Bools, Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dates import DAY, FIRST_GREGORIAN, SERIAL_OF_1970, date_texts
from wekabridge.errors import DataError
from wekabridge.formats.inference.arrow import Texts, match_whole, to_numpy
from wekabridge.javalike.dates import parse_date

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# In these, the order of the fields is open.
_NUMERALS = r"\d\d?/\d\d?/\d\d(?:\d\d)?|\d\d?-\d\d?-\d{4}|\d\d-\d\d-\d\d|\d\d\.\d\d\.\d\d"
# Each order, and the spellings of those that it can have.
_ORDERS = {"d M y": ".*", "M d y": r"\d+[/-].*", "y M d": r"\d\d\D\d+\D\d\d(?:\D.*)?"}
_SHORT_YEAR = rf"(?i:(?:\d\d?[./-]\d\d?[./-]|\d\d?\.?[ -]{_MONTH}[ -])\d\d(?:\D.*)?)"
_YEAR_100 = -59_011_459_200_000  # in milliseconds
# Each spelling of a day, and the Java letters of its three fields.
_DAYS = {
    r"\d{4}-\d\d?-\d\d?|\d{4}/\d\d?/\d\d?|\d{4}\.\d\d?\.\d\d?": "y M d",
    r"\d\d?\.\d\d?\.\d{4}": "d M y",
    rf"\d\d?\.?[ -]{_MONTH}[ -]\d\d(?:\d\d)?": "d MMM y",
    rf"{_MONTH}\.? \d\d?,? \d{{4}}": "MMM d y",
    _NUMERALS: "",
}
_TIME = r"(?:(?:T|,? +)(\d\d?:\d\d)(:\d\d)?([.,]\d+)? ?([ap]m)? ?(?:z|utc|gmt|([+-]\d\d):?(\d\d)?)?)?"
_SHAPE = f"(?i:(?:{'|'.join(f'({day})' for day in _DAYS)}){_TIME})"
_PARTS = re.compile(_SHAPE, re.ASCII)
_ISO = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?"


class AmbiguousDates(Exception):
    """The fields may be in several orders. The arguments are a text, by its index, and a pattern for each."""


def look_like_dates(texts: Texts) -> Bools:
    return match_whole(texts, _SHAPE)


def _instant(text: str, order: str) -> float:
    """Milliseconds, or NaN if the text is no date. `order` gives the fields of one such as 01/02/2024."""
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
    if match_whole(texts, _ISO).all():
        with suppress(pa.ArrowInvalid):
            whole, rest = np.divmod(to_numpy(texts.cast(pa.timestamp("us")).cast(pa.int64())), 1000)
            if not np.any(whole < FIRST_GREGORIAN):  # to Weka, earlier days are Julian
                return np.asarray(whole + rest / 1000)
    return None


def _pattern_for(text: str, order: str) -> str:
    """The Java pattern of a text such as 01/02/2024."""
    mark, time = re.findall(r"\D", text)[0], ["", " HH:mm", " HH:mm:ss"][min(text.count(":"), 2)]
    if text.lower().endswith("m"):
        time = time.replace("H", "h") + " a"
    fields = {"d": "dd", "M": "MM", "y": "yyyy" if re.match(r"\d+\D\d+\D\d{4}", text) else "yy"}
    return str(mark).join(fields[letter] for letter in order.split()) + time


def readings(texts: Texts) -> dict[str, Floats]:
    """Milliseconds for each trimmed text, NaN if it is no date, under each order that reads the most."""
    if (values := _iso(texts)) is not None:
        return dict.fromkeys(_ORDERS, values)
    strings, is_open = texts.to_pylist(), match_whole(texts, f"(?i:(?:{_NUMERALS}){_TIME})")
    fixed = [np.nan if is_open[at] else _instant(text, "") for at, text in enumerate(strings)]
    by_order = {}
    for order, spellings in _ORDERS.items():
        by_order[order] = np.array(fixed, float)
        rows = np.flatnonzero(is_open & match_whole(texts, spellings))
        by_order[order][rows] = [_instant(strings[at], order) for at in rows]
    fewest = min(np.isnan(values).sum() for values in by_order.values())
    return {order: values for order, values in by_order.items() if np.isnan(values).sum() == fewest}


def settled_order(texts: Texts) -> set[str]:
    """The order of the fields, if these are dates that can have only one."""
    orders = readings(texts)
    return set(orders) if len(orders) == 1 else set()


def parse_dates(texts: Texts, other_orders: Callable[[], set[str]]) -> Floats:
    """Milliseconds for each trimmed text, NaN if it is no date.

    Where the texts leave the order of the fields open, it is the one that other columns show.
    """
    by_order = readings(texts)
    table = np.array(list(by_order.values()))
    differing = np.flatnonzero(np.fmax.reduce(table) > np.fmin.reduce(table))
    if not len(differing):
        return np.asarray(table[0])
    if len(shown := other_orders() & by_order.keys()) == 1:
        return by_order[shown.pop()]
    text = texts[int(differing[0])].as_py()
    raise AmbiguousDates(int(differing[0]), *(_pattern_for(text, order) for order in by_order))


def short_year_note(name: str, texts: Texts, values: Floats) -> list[str]:
    """A note on any years of two digits, which fall in the hundred years that began 80 years ago.

    It shows the latest date, which is the least sure.
    """
    short = np.flatnonzero(match_whole(texts, _SHORT_YEAR))
    if not len(short):
        return []
    latest = short[np.argmax(values[short])]
    [day] = date_texts(values[[latest]], "yyyy-MM-dd")
    return [f"{name} has years of two digits: {texts[int(latest)].as_py()!r} is read as {day}."]


def are_serial(name: str, values: Floats) -> bool:
    """Whether numbers seem to be a spreadsheet's count of days, by their name and size: 1954 to 2064."""
    named = re.search(r"(?i)dat(e|um)|\bday\b|time|_at$", name) and not np.isnan(values).all()
    return bool(named and np.nanmin(values) >= 20_000 and np.nanmax(values) <= 60_000)


def _from_digits(texts: Texts) -> Floats | None:
    """Dates such as 20240131, or a spreadsheet's 45322, which only the user can tell from numbers."""
    if match_whole(texts, r"\d{8}").all():
        return with_pattern(texts, "yyyyMMdd")
    if match_whole(texts, r"\d{5}(\.\d+)?").all():
        return np.asarray(np.rint((to_numpy(texts.cast(pa.float64())) - SERIAL_OF_1970) * DAY))
    return None


def with_pattern(texts: Texts, pattern: str) -> Floats:
    def instant(text: str) -> float:
        try:
            value = parse_date(text, pattern)
        except DataError:
            return np.nan
        # Under yyyy, Java takes 24 for the year 24.
        return np.nan if value < _YEAR_100 and not re.search(r"\d{4}", text) else value

    return np.array([instant(text) for text in texts.to_pylist()], float)


def as_declared(texts: Texts, attribute: Attribute | None, other_orders: Callable[[], set[str]]) -> Floats:
    """Texts that are known to be dates: in ISO form, or else by a header's pattern if that reads them all."""
    if attribute and not match_whole(texts, _ISO).all():
        values = with_pattern(texts, attribute.date_format)
        if not np.isnan(values).any():
            return values
    counted = _from_digits(texts)
    return parse_dates(texts, other_orders) if counted is None else counted

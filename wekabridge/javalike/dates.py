"""Dates as Java's strict SimpleDateFormat reads and prints them, in UTC and in English.

A date is a count of milliseconds since 1970. As in Java, days before 15 October 1582 are named by
the Julian calendar. Faults raise DataError, with a clause to follow the caller's own words.
"""

import re
from datetime import UTC, date, datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wekabridge.errors import DataError

LONGEST_PATTERN = 500

_DAY = 86_400_000
_EPOCH = date(1970, 1, 1).toordinal()
_FIRST_GREGORIAN = date(1582, 10, 15)
_LAST_DAY = date.max.toordinal()

_NAMES = {
    "M": (
        *("January", "February", "March", "April", "May", "June"),
        *("July", "August", "September", "October", "November", "December"),
    ),
    "E": ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    "a": ("AM", "PM"),
}
_NUMBERS = "yMdDHkhKmsS"
_ZONES = "zZX"
_LONG_UTC = "Coordinated Universal Time"
_GENERAL_ZONE = rf"[+-]\d{{4}}|(?i:GMT(?:[+-]\d\d?:\d\d|(?![+-]))|UTC|{_LONG_UTC})"
_ISO_ZONES = (r"Z|[+-]\d\d", r"Z|[+-]\d{4}", r"Z|[+-]\d\d:\d\d")

_PATTERN_PART = re.compile(r"([A-Za-z])\1*|''|'((?:[^']|'')*+)'|[^A-Za-z']+|'")
_HARMLESS_REST = re.compile(r"[ T]?[0:.]*+\s*+(?:Z|UTC|GMT|[+-]00(?::?00)?)?\s*+")
# Text that people leave over, and the piece of pattern that reads it.
_REST_PATTERNS = [
    ("T", "'T'"),
    (" ", " "),
    (r"\d\d?:\d\d", "HH:mm"),
    (r":\d\d", ":ss"),
    (r"\.\d{3}(?!\d)", ".SSS"),
    (" ", " "),
    ("[AP]M", "a"),
    (r"Z|[+-]\d\d:\d\d", "XXX"),
    (r"[+-]\d{4}", "Z"),
    (r"[+-]\d\d", "X"),
]


class _Part(NamedTuple):
    """A field, which is a run of one letter, or literal text, which has no letter."""

    letter: str
    text: str

    @property
    def is_number(self) -> bool:
        return bool(self.letter) and self.letter in _NUMBERS and not self.text.startswith("MMM")


@lru_cache(maxsize=256)
def _parts(pattern: str) -> tuple[_Part, ...]:
    if len(pattern) > LONGEST_PATTERN:
        raise DataError(f"it is longer than {LONGEST_PATTERN} characters")
    parts = []
    for match in _PATTERN_PART.finditer(pattern):
        text, letter, quoted = match[0], match[1], match[2]
        if text == "'":
            raise DataError("a quote in it never closes")
        if letter and letter not in _NUMBERS + _ZONES + "Ea":
            advice = {"Y": "the year is y"}.get(letter, f"literal text goes in quotes, as in '{letter}'")
            raise DataError(f"the letter {letter} is not supported; {advice}")
        if text.startswith("XXXX"):
            raise DataError("a zone has at most three X")
        parts.append(_Part(letter or "", (quoted or text).replace("''", "'")))
    return tuple(parts)


def check_pattern(pattern: str) -> None:
    _parts(pattern)


def _day_number(year: int, month: int, day: int) -> int:
    """The day as `date.toordinal` counts. A day past the end of its month runs on into the next."""
    years, months = year - (month < 3), (month + 9) % 12  # counted from March, so that leap days come last
    julian = 365 * years + years // 4 + (153 * months + 2) // 5 + day - 308
    gregorian = julian + 2 - years // 100 + years // 400
    return gregorian if gregorian >= _FIRST_GREGORIAN.toordinal() else julian


def _calendar_date(number: int) -> tuple[int, int, int]:
    if number >= _FIRST_GREGORIAN.toordinal():
        return date.fromordinal(number).timetuple()[:3]
    years, quarter_days = divmod(4 * (number + 307) + 3, 1461)
    months, fifth_days = divmod(5 * (quarter_days // 4) + 2, 153)
    return years + (months >= 10), (months + 2) % 12 + 1, fifth_days // 5 + 1


def _fields(milliseconds: int) -> dict[str, int]:
    """What each letter stands for at an instant. Names count from 1."""
    days, time = divmod(milliseconds, _DAY)
    number, hour = days + _EPOCH, time // 3_600_000
    _check_range(number)
    year, month, day = _calendar_date(number)
    return {
        "y": year,
        "M": month,
        "d": day,
        "D": number - _day_number(year, 1, 1) + 1,
        "E": (number - 1) % 7 + 1,
        "a": hour // 12 + 1,
        "H": hour,
        "k": hour or 24,
        "K": hour % 12,
        "h": hour % 12 or 12,
        "m": time // 60_000 % 60,
        "s": time // 1000 % 60,
        "S": time % 1000,
    }


def _check_range(day_number: int) -> None:
    if not 1 <= day_number <= _LAST_DAY:
        raise DataError("only dates from 3 January of the year 1 to the end of 9999 are supported")


def _field_text(part: _Part, fields: dict[str, int]) -> str:
    letter, width = part.letter, len(part.text)
    if part.is_number:
        return str(fields[letter] % 100 if part.text == "yy" else fields[letter]).zfill(width)
    if letter in _NAMES:
        return _NAMES[letter][fields[letter] - 1][: None if width > 3 else 3]
    return {"Z": "+0000", "X": "Z", "z": _LONG_UTC if width > 3 else "UTC"}.get(letter, part.text)


def format_date(milliseconds: float, pattern: str) -> str:
    fields = _fields(int(milliseconds))
    return "".join([_field_text(part, fields) for part in _parts(pattern)])


def _expression(part: _Part, following: _Part) -> str:
    if not part.letter:
        return re.escape(part.text)
    if part.is_number and following.is_number:
        width = len(part.text)  # spaces in front count towards it
        return "({})".format("|".join(rf" {{{spaces}}}\d{{{width - spaces}}}" for spaces in range(width)))
    if part.is_number:
        body = r"\d++"
    elif part.letter in _NAMES:
        body = "(?i:{})".format("|".join(f"{name}|{name[:3]}" for name in _NAMES[part.letter]))
    else:
        body = _ISO_ZONES[len(part.text) - 1] if part.letter == "X" else _GENERAL_ZONE
    return rf"[ \t]*+((?>{body}))"


@lru_cache(maxsize=256)
def _parser(pattern: str) -> tuple[re.Pattern[str], list[_Part]]:
    parts = _parts(pattern)
    expression = "".join(_expression(*pair) for pair in pairwise([*parts, _Part("", "")]))
    return re.compile(expression, re.ASCII), [part for part in parts if part.letter]


def _zone_offset(text: str) -> int:
    signed = re.search(r"([+-])(\d\d?):?(\d\d)?$", text)
    if not signed:
        return 0
    hours, minutes = int(signed[2]), int(signed[3] or 0)
    if hours > 23 or minutes > 59:
        raise DataError(f"there is no time zone {text}")
    return (hours * 60 + minutes) * (-60_000 if signed[1] == "-" else 60_000)


def _instant(given: dict[str, int]) -> int:
    """The instant that some fields name, if they are all in range."""
    get = given.get
    number = _day_number(get("y", 1970), get("M", 1), get("d", 1))
    if "d" not in given and "D" in given:
        number = _day_number(get("y", 1970), 1, 1) + given["D"] - 1
    elif "d" not in given and "E" in given:
        number += (given["E"] - number) % 7
    hour = get("H", get("k", get("K", get("h", 0)) % 12 + 12 * (get("a", 1) - 1))) % 24
    return (number - _EPOCH) * _DAY + ((hour * 60 + get("m", 0)) * 60 + get("s", 0)) * 1000 + get("S", 0)


def _full_year(given: dict[str, int]) -> int:
    """The year that two digits stand for, in the century that began 80 years ago."""
    now = _fields(int(datetime.now(UTC).timestamp() * 1000))
    first = now["y"] - 80
    year = first + (given["y"] - first) % 100
    return year + 100 * (_instant({**given, "y": year}) < _instant({**now, "y": first}))


def _unread_rest_error(rest: str, pattern: str) -> DataError:
    longer, unread = pattern, rest
    for expression, piece in _REST_PATTERNS:
        if match := re.match(expression, unread):
            longer = longer.replace("HH", "hh") + piece if piece == "a" else longer + piece
            unread = unread[match.end() :]
    advice = "" if unread else f'; declare it as date "{longer}"'
    return DataError(f"the pattern {pattern} leaves {rest[:40]!r} unread{advice}")


def parse_date(text: str, pattern: str) -> int:
    """The instant that a text names.

    Java ignores any text after the pattern. Here that text must be of no consequence, as `Z` is.
    """
    expression, parts = _parser(pattern)
    match = expression.match(text)
    if not match or not match.end():
        raise DataError(f"it does not fit the pattern {pattern}")
    if match.end() < len(text) and not _HARMLESS_REST.fullmatch(text, match.end()):
        raise _unread_rest_error(text[match.end() :], pattern)
    given: dict[str, int] = {}
    offset, short_year = 0, False
    for part, found in zip(parts, match.groups(), strict=True):
        if part.is_number:
            given[part.letter] = int(found.lstrip(" 0")[:10] or 0)
            short_year |= part.text in ("y", "yy") and len(found.lstrip()) == 2
        elif part.letter in _NAMES:
            short_names = [name[:3].lower() for name in _NAMES[part.letter]]
            given[part.letter] = short_names.index(found[:3].lower()) + 1
        else:
            offset = _zone_offset(found)
    if short_year:
        given["y"] = _full_year(given)
    local = _instant(given)
    if not given.items() <= _fields(local).items():
        raise DataError(f"read as {pattern}, there is no such day or time")
    _check_range((local - offset) // _DAY + _EPOCH)
    return local - offset

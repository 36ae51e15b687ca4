"""What a word means as a number, a label or a date. A word that means nothing raises DataError."""

import math
import re
from collections.abc import Callable

from wekabridge.data.attribute import Attribute
from wekabridge.errors import DataError, did_you_mean
from wekabridge.formats.arff.tokens import shown
from wekabridge.javalike.dates import parse_date

_NUMBER = re.compile(
    r"""[\0- ]*+ (?:
        (?P<decimal> [+-]? (?:\d++\.?\d*+ | \.\d++) (?:e[+-]?\d++)? ) [fd]?
      | (?P<hex> [+-]? 0x (?:[\da-f]++\.?[\da-f]*+ | \.[\da-f]++) p[+-]?\d++ ) [fd]?
      | (?P<named> [+-]? (?:nan|infinity|inf) )
    ) [\0- ]*+""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_OTHER_MISSING_MARKS = {"", "?", "-", ".", "na", "n/a", "#n/a", "null", "none"}
_MISSING_ADVICE = " A missing value is written ?, without quotes."
_MOST_LABELS_SHOWN = 8


def number(word: str) -> float | None:
    """The number as Java reads it, or in Python's spelling of NaN and infinity. None if it is not one."""
    match = _NUMBER.fullmatch(word)
    if match is None:
        return None
    if not match["hex"]:
        return float(match["decimal"] or match["named"])
    try:
        return float.fromhex(match["hex"])
    except OverflowError:
        return -math.inf if match["hex"].startswith("-") else math.inf


def row_weight(word: str) -> float:
    weight = number(word)
    if weight is None:
        raise DataError(f"the row weight {shown(word)} is not a number.")
    return 1.0 if math.isnan(weight) else weight


def _advice(word: str) -> str:
    if word.strip().casefold() in _OTHER_MISSING_MARKS:
        return _MISSING_ADVICE
    return " Values are separated by commas, not semicolons." if ";" in word else ""


def number_reader(attribute: Attribute) -> Callable[[str], float]:
    def read(word: str) -> float:
        value = number(word)
        if value is None:
            raise DataError(f"{shown(word)} is not a number, and {attribute.name} is numeric.{_advice(word)}")
        return value

    return read


def label_reader(attribute: Attribute) -> Callable[[str], float]:
    labels = attribute.values
    codes = {label: code for code, label in enumerate(labels)}

    def read(word: str) -> float:
        if word in codes:
            return codes[word]
        listed = ", ".join([*labels[:_MOST_LABELS_SHOWN], *["..."] * (len(labels) > _MOST_LABELS_SHOWN)])
        advice = _quoting_advice(word, labels) or did_you_mean(word[:200], labels) or _advice(word)
        raise DataError(
            f"{shown(word)} is not a value of {attribute.name} {{{listed}}}."
            + (advice or " Correct it, or add it to the attribute's labels.")
        )

    return read


def _quoting_advice(word: str, labels: tuple[str, ...]) -> str:
    cut_short = tuple(word + mark for mark in " ,%'")
    whole = next((label for label in labels if label.startswith(cut_short)), None)
    return f" Did you mean {shown(whole)}? It needs its quotes." if whole else ""


def date_reader(attribute: Attribute) -> Callable[[str], float]:
    def read(word: str) -> float:
        try:
            return parse_date(word, attribute.date_format)
        except DataError as error:
            raise DataError(
                f"{shown(word)} is not a date for {attribute.name}: {error}.{_advice(word)}"
            ) from None

    return read

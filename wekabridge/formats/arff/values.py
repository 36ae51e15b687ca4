"""What a word means as a number, a label or a date. A word that means nothing raises DataError."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import count

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.labels import list_with_dots
from wekabridge.errors import DataError, did_you_mean
from wekabridge.formats.arff.tokens import excerpt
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
_MOST_LABELS_COMPARED = 100_000  # in search of near misses, over all the faults of one attribute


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


def read_weight(word: str, owner: str = "row") -> float:
    weight = number(word)
    if weight is None:
        raise DataError(f"the {owner} weight {excerpt(word)} is not a number. Correct it, or leave it out.")
    return 1.0 if math.isnan(weight) else weight


def sparse_index(word: str) -> int:
    """The index that a word spells, in rows that the compiled loop does not read.

    A huge index stays out of range.
    """
    if not (word.isascii() and word.isdigit()):
        raise DataError(f"{excerpt(word)} is not a sparse index, which is a whole number.")
    return int(word.lstrip("0")[:18] or 0)


def empty_entries(attributes: Sequence[Attribute]) -> dict[int, str | Dataset]:
    """By column, the empty string or bag that starts a pool. A sparse row's omitted 0 stands for it."""
    return {
        column: "" if a.type == "string" else Dataset.from_attributes(a.name, a.attributes)
        for column, a in enumerate(attributes)
        if a.type in ("string", "relational")
    }


def _advice(word: str) -> str:
    if word.strip().casefold() in _OTHER_MISSING_MARKS:
        return _MISSING_ADVICE
    return " Values are separated by commas, not semicolons." if ";" in word else ""


def number_reader(attribute: Attribute) -> Callable[[str], float]:
    def read(word: str) -> float:
        value = number(word)
        if value is None:
            advice = _advice(word) or " Correct it, or write ? if it is missing."
            raise DataError(f"{excerpt(word)} is not a number, and {attribute.name} is numeric.{advice}")
        return value

    return read


def label_reader(attribute: Attribute) -> Callable[[str], float]:
    labels = attribute.values
    codes = {label: code for code, label in enumerate(labels)}
    compared = count(0, len(labels))

    def read(word: str) -> float:
        if word in codes:
            return codes[word]
        listed = list_with_dots(labels, _MOST_LABELS_SHOWN)
        near = labels if next(compared) < _MOST_LABELS_COMPARED else ()
        advice = _quoting_advice(word, near) or did_you_mean(word[:200], near) or _advice(word)
        raise DataError(
            f"{excerpt(word)} is not a value of {attribute.name} {{{listed}}}."
            + (advice or " Correct it, or add it to the attribute's labels.")
        )

    return read


def _quoting_advice(word: str, labels: tuple[str, ...]) -> str:
    cut_short = tuple(word + mark for mark in " ,%'")
    whole = next((label for label in labels if label.startswith(cut_short)), None)
    return f" Did you mean {excerpt(whole)}? It needs its quotes." if whole else ""


def date_reader(attribute: Attribute) -> Callable[[str], float]:
    def read(word: str) -> float:
        try:
            return parse_date(word, attribute.date_format)
        except DataError as error:
            raise DataError(
                f"{excerpt(word)} is not a date for {attribute.name}: {error}."
                + (_advice(word) or " Correct the date or its pattern.")
            ) from None

    return read


WORD_READERS = {"numeric": number_reader, "nominal": label_reader, "date": date_reader}

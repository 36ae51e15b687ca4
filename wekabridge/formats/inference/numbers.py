"""Numbers as people and spreadsheets spell them."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wekabridge.arrays import Floats
from wekabridge.data.frames.columns import EXACT_INTEGERS
from wekabridge.formats.inference.arrow import (
    Texts,
    among,
    match_whole,
    select_texts,
    texts_of,
    to_numpy,
    trim_texts,
)
from wekabridge.formats.inference.marks import for_numbers

_PROBED = 20
_SAMPLED = 1000
_GROUPING = {".": "[, '’]", ",": "[. '’]"}  # noqa: RUF001
IN_BRACKETS = r"^\(([\d.,][\d.,'’ ]*)\)$"  # noqa: RUF001
MINUS_LAST = r"^([\d.,][\d.,'’ ]*)-$"  # noqa: RUF001
# Full-width characters, spaces that do not break, and the minus sign. Unicode's own folding makes 102 of 10².
_AS_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\xa0\u2009\u202f\u2212", "   -"
)


def _pattern(mark: str) -> str:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{_GROUPING[mark]}\d{{3}})+)"
    return rf"[+-]?(?:(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?|(?i:inf|infinity))"


def parse_plain(column: Texts, marks: list[str]) -> Floats | None:
    """The values, if each cell is a number as programs write it or a mark, and not all are marks."""
    try:
        # A cast reads on after a cell has failed, which is slow. The first cells rule out most text.
        _cast(column[:_PROBED], marks)
        values = _cast(column, marks)
    except pa.ArrowInvalid:
        return None
    return None if np.isnan(values).all() else values


def _cast(column: Texts, marks: list[str]) -> Floats:
    # Most columns have no marks, and those that have mostly leave the cell empty.
    if pc.min(pc.binary_length(column)).as_py():
        with suppress(pa.ArrowInvalid):
            column[:_SAMPLED].cast(pa.float64())
            return to_numpy(column.cast(pa.float64()))
    present = ~among(column, marks)
    values = np.full(len(column), np.nan)
    values[present] = to_numpy(select_texts(column, present).cast(pa.float64()))
    return values


def as_ascii(texts: Texts) -> Texts:
    """With the usual digits, signs and spaces."""
    if pc.all(pc.string_is_ascii(texts), min_count=0).as_py():
        return texts
    return texts_of([text.translate(_AS_ASCII) for text in texts.to_pylist()])


def with_minus_first(texts: Texts, *forms: str) -> Texts:
    """With a minus sign in place of the given forms of a negative number."""
    for form in forms:
        texts = pc.replace_substring_regex(texts, form, r"-\1")
    return texts


def parse_numbers(texts: Texts, mark: str) -> Floats:
    """The values of trimmed texts under a decimal mark, and NaN where there is none."""
    texts = as_ascii(texts)
    fits = match_whole(texts, _pattern(mark))
    digits = pc.replace_substring_regex(select_texts(texts, fits), _GROUPING[mark], "")
    values = np.full(len(texts), np.nan)
    values[fits] = to_numpy(pc.replace_substring(digits, ",", ".").cast(pa.float64()))
    return values


def may_group_with_points(column: Texts) -> bool:
    """Whether a column that programs would read as it stands could mean 1200 by 1.200."""
    if match_whole(column[:_PROBED], r".*\.(\d{0,2}|\d{4,})|-?0\..*").any():
        return False
    return bool(pc.any(pc.match_substring(column, ".")).as_py())


def decimal_marks(column: Texts) -> set[str]:
    """The marks that a column of numbers calls for: in its first rows, and in the first with a comma."""
    with_comma = column.filter(pc.match_substring(column, ","))
    first, commas = (as_ascii(trim_texts(part[:_SAMPLED])) for part in (column, with_comma))
    first = select_texts(first, ~among(first, for_numbers(())))
    if 2 * np.sum(match_whole(first, f"{_pattern('.')}|{_pattern(',')}|{IN_BRACKETS}")) <= len(first):
        return set()
    found = set()
    for texts in (with_minus_first(first, IN_BRACKETS), commas):
        point, comma = (match_whole(texts, _pattern(mark)) for mark in ".,")
        found |= {mark for mark, only in [(".", point & ~comma), (",", comma & ~point)] if only.any()}
    return found


def are_whole(values: Floats) -> bool:
    return all(not np.any(np.floor(part) < part) for part in (values[:_PROBED], values))


def has_identifiers(texts: Texts, values: Floats) -> bool:
    """Whether these are whole numbers of which one would lose a zero in front, or a digit, as a double."""
    if not are_whole(values):
        return False
    if match_whole(select_texts(texts, to_numpy(pc.starts_with(texts, "0"))), r"0\d+").any():
        return True
    large = select_texts(texts, np.abs(values) >= EXACT_INTEGERS)
    digits = select_texts(large, match_whole(large, r"[+-]?\d+")).to_pylist()
    return any(len(text.lstrip("+-")) > 16 or int(text) != float(text) for text in digits)

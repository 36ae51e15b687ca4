"""Telling a row of names from a row of data, by how it compares with the rows below."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from wekabridge.formats.inference.marks import for_numbers

TextLines = Sequence[Sequence[str]]
Role = Literal["names", "data", "either"]
# How a cell compares with its column:
#   number, figure  it is a number among numbers, or has the form of its column's dates, codes or truth values
#   unlike          it is neither, though its column is of numbers or dates
#   label, stranger it is a word that its column has, or one that a column of few labels lacks
#   word            it is a word among others that seldom repeat, and so says nothing
Likeness = Literal["number", "figure", "unlike", "label", "stranger", "word"]

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
_AMOUNT = re.compile(rf"\(?[+-]?[$€£¥]?(?:{_NUMBER.pattern}|\d{{1,3}}(?:[., ]\d{{3}})+(?:[.,]\d+)?)%?\)?")
_YEARS = range(1900, 2100)


class _Cell(NamedTuple):
    text: str
    column: list[str]  # the values below it


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def _form(text: str) -> str:
    return re.sub(r"\d+", "0", text)


def _likeness(text: str, column: list[str]) -> Likeness:
    def most(count: int) -> bool:
        return 2 * count > len(column)

    if most(sum(1 for value in column if _AMOUNT.fullmatch(value))) or not column:
        if _AMOUNT.fullmatch(text):
            return "number"
        return "label" if text in column else "unlike" if column else "word"
    if text[0].isdigit() and _form(text) in map(_form, column):
        return "figure"
    if text in column:
        return "label"
    if {text.lower(), *map(str.lower, column)} == {"true", "false"}:
        return "figure"
    if most(sum(value[0].isdigit() for value in column)) and not text[0].isdigit():
        return "unlike"
    return "stranger" if 2 * len(set(column)) <= len(column) or is_number(text) else "word"


def _by_likeness(row: Sequence[str], below: TextLines, marks: Sequence[str]) -> dict[Likeness, list[_Cell]]:
    absent, cells = set(for_numbers(marks)), defaultdict(list)
    for place, text in enumerate(map(str.strip, row)):
        if text not in absent:
            column = [other[place].strip() for other in below if place < len(other)]
            column = [value for value in column if value not in absent]
            cells[_likeness(text, column)].append(_Cell(text, column))
    return cells


def fits_columns(row: Sequence[str], below: TextLines, marks: Sequence[str]) -> bool:
    """Whether each of a row's values could be one of its column."""
    likenesses = set(_by_likeness(row, below, marks))
    return len(row) == len(below[0]) and likenesses <= {"number", "figure", "label"}


def role_of(row: Sequence[str], below: TextLines, marks: Sequence[str]) -> Role:
    """What the first row of a table is. `marks` are the user's for a missing value."""
    others = [other for other in below if other != row]  # joined files repeat their names
    cells = _by_likeness(row, others, marks)
    count = Counter({likeness: len(found) for likeness, found in cells.items()})
    if count["unlike"]:
        values = _values([cell.text for cell in cells["number"]])
        measured = len(values) > count["unlike"] and not _in_order(values) and any(v % 1 for v in values)
        return "either" if measured else "names"
    if count["number"] and not count["label"] and not count["figure"]:
        return _role_of_numbers(cells["number"], has_words=bool(count["word"] or count["stranger"]))
    if count["number"] or count["figure"] or count["label"] > max(1, count["stranger"]):
        return "data"
    if count["stranger"] > count["label"] or not (count["label"] or len(others) < len(below)):
        return "names"
    return "either"


def _values(texts: Sequence[str]) -> list[float]:
    return [float(text.replace(",", ".")) for text in texts if is_number(text)]


def _in_order(values: Sequence[float]) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))


def _role_of_numbers(cells: list[_Cell], has_words: bool) -> Role:
    """What a first row of numbers is. They can be names if in order, as years and pandas' 0, 1, 2 are."""
    values, columns = _values([cell.text for cell in cells]), [_values(cell.column) for cell in cells]
    if len(values) < len(cells) or not _in_order(values):
        return "data"
    pairs = list(zip(values, columns, strict=True))
    whole_over_fractions = sum(v % 1 == 0 and 2 * sum(x % 1 > 0 for x in c) > len(c) for v, c in pairs)
    if all(v in _YEARS and not any(x in _YEARS for x in column) for v, column in pairs):
        return "names" if has_words and len(values) > 1 and all(columns) else "either"
    if all(v in _YEARS for v in values) and {abs(b - a) for a, b in pairwise(values)} == {1}:
        return "names" if has_words and len(values) > 2 else "either"
    if values == list(range(len(values))) and (len(values) > 1 or whole_over_fractions):
        return "names" if whole_over_fractions > 2 else "either"
    if len(values) < 2 or not all(columns):
        return "data"
    far_out = all(abs(v) > 10 * max(map(abs, column)) for v, column in pairs)
    rows_in_order = [_in_order(row) for row in zip(*columns, strict=False)]
    steps = {round(b - a, 9) for a, b in pairwise(values)}
    even_steps = len(values) > 2 and len(steps) == 1 and 2 * sum(rows_in_order) <= len(rows_in_order)
    return "either" if far_out or even_steps or whole_over_fractions == len(values) else "data"

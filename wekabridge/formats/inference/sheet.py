"""A table of text, without the rows and columns that are not data."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Ints
from wekabridge.data.labels import clean
from wekabridge.errors import FormatError
from wekabridge.formats.inference import marks, numbers
from wekabridge.formats.inference.arrow import Texts, among, match_whole, select_texts, trim_texts
from wekabridge.formats.inference.choices import Choices, as_list

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale?|totaal):?", re.IGNORECASE)


class ColumnFacts(NamedTuple):
    """What a file says of a column beyond its text."""

    true_numbers: bool = False  # it held numbers, not text, so its decimal mark is the point
    marked_as_text: bool = False  # where it could be numbers or dates, it is not
    blanked_words: tuple[str, ...] = ()  # marks such as NA that were emptied, to tell them from quoted ones
    fault: FormatError | None = None  # for which it cannot be used


@dataclass(frozen=True)
class Sheet:
    relation: str
    names: list[str]
    columns: list[Texts]
    facts: list[ColumnFacts]  # by column
    lines: Ints  # by row
    notes: list[str] = field(default_factory=list)
    named: bool = True  # whether the file has a row of names
    marks_are_text: bool = False  # a word such as NA that is still here was quoted, and so is not missing
    decimal_comma_likely: bool = False

    def with_rows(self, mask: Bools) -> "Sheet":
        return replace(self, columns=[select_texts(c, mask) for c in self.columns], lines=self.lines[mask])

    def with_columns(self, places: Sequence[int]) -> "Sheet":
        return replace(
            self,
            names=[self.names[place] for place in places],
            columns=[self.columns[place] for place in places],
            facts=[self.facts[place] for place in places],
        )

    def with_note(self, note: str) -> "Sheet":
        return replace(self, notes=[*self.notes, note])


def _is_blank(column: Texts) -> Bools:
    return among(trim_texts(column), [""])


def without_empty_rows(sheet: Sheet, choices: Choices, are_rows: Callable[[Ints], Bools]) -> Sheet:
    """The sheet without its empty rows and the lines to skip.

    `are_rows` tells which empty lines have cells, and so could be kept.
    """
    kept = ~np.isin(sheet.lines, as_list(choices.skip))
    empty = kept.copy()
    for column in sheet.columns:
        if empty.any():
            empty[empty] = _is_blank(select_texts(column, empty))
    kept &= ~empty
    lines = sheet.lines[empty]
    lines = lines[are_rows(lines)] if len(lines) else lines
    if choices.keep_empty_rows:
        kept |= np.isin(sheet.lines, lines)
        fate = "Each counts as a row of missing values."
    else:
        lines = lines[lines < sheet.lines[kept].max(initial=0)]  # later rows take their numbers
        fate = "They are left out, unless you give --keep-empty-rows."
    if len(lines):
        more = f" and {len(lines) - 1} more" if len(lines) > 1 else ""
        sheet = sheet.with_note(f"There are empty rows, on line {lines[0]}{more}. {fate}")
    return sheet.with_rows(kept)


def tidy_sheet(sheet: Sheet, choices: Choices) -> Sheet:
    """Without unnamed empty columns, an index column and a row of totals, and with distinct names."""
    names = [clean(name) for name in sheet.names]
    used = [at for at, column in enumerate(sheet.columns) if names[at] or not _is_blank(column).all()]
    if not sheet.named and used:  # columns go by position, so an empty one holds its place
        used = list(range(len(names)) if choices.keep_empty_rows else range(used[0], used[-1] + 1))
    sheet = _without_totals(replace(sheet, names=names).with_columns(used))
    while (
        any(sheet.names[1:])
        and re.fullmatch(r"(Unnamed: 0(\.\d+)?)?", sheet.names[0])
        and match_whole(sheet.columns[0], r"0|[1-9]\d{0,14}").all()
    ):
        sheet = sheet.with_columns(range(1, len(sheet.names)))
        sheet = sheet.with_note("The first column has row numbers and no name, and is left out.")
    names = distinct_names(sheet.names)
    if renamed := [new for old, new in zip(sheet.names, names, strict=True) if old and old != new]:
        sheet = sheet.with_note(f"Repeated names became {', '.join(renamed)}.")
    return replace(sheet, names=names)


def distinct_names(given: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    taken, last_copy = set(given), dict[str, int]()
    for place, name in enumerate(given, 1):
        if not name or name in names:
            stem = name = name or f"column{place}"
            while name in taken:
                last_copy[stem] = last_copy.get(stem, 1) + 1
                name = f"{stem}_{last_copy[stem]}"
            taken.add(name)
        names[name] = None
    return list(names)


def _without_totals(sheet: Sheet) -> Sheet:
    """The sheet without a last row of totals: one that says so, has no other word, and has a sum."""
    n_rows = len(sheet.lines)
    last = [column[-1].as_py().strip() for column in sheet.columns] if n_rows > 2 else []
    words = [cell for cell in last if re.search(r"[^\W\d_]", cell) and cell not in marks.WORDS]
    if not words or not all(map(_TOTAL.fullmatch, words)):
        return sheet
    for column in sheet.columns:
        signed = numbers.with_minus_first(trim_texts(column), numbers.IN_BRACKETS)
        for mark in ".,":
            values = numbers.parse_numbers(signed, mark)
            if values[-1] and np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-4, atol=0):
                sheet = sheet.with_note(f"Line {sheet.lines[-1]} holds totals, and is left out.")
                return sheet.with_rows(np.arange(n_rows) < n_rows - 1)
    return sheet

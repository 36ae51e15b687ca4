"""A table of text, without the rows and columns that are not data."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from wekabridge.arrays import Bools, Ints
from wekabridge.formats.tabular import numbers
from wekabridge.formats.tabular.arrow import Texts, among, matching, selected, trimmed

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale?|totaal):?", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    relation: str
    names: list[str]
    columns: list[Texts]
    lines: Ints  # by row
    notes: list[str] = field(default_factory=list)
    marks_are_text: bool = False  # a word such as NA that is still here was quoted, and so is not missing
    decimal_comma_likely: bool = False
    true_numbers: Sequence[bool] = ()  # by column: it held numbers, not text, so its mark is the point

    def with_rows(self, mask: Bools) -> "Sheet":
        return replace(self, columns=[selected(c, mask) for c in self.columns], lines=self.lines[mask])

    def with_columns(self, places: Sequence[int]) -> "Sheet":
        return replace(
            self,
            names=[self.names[place] for place in places],
            columns=[self.columns[place] for place in places],
            true_numbers=[self.true_numbers[place] for place in places if self.true_numbers],
        )

    def noting(self, note: str) -> "Sheet":
        return replace(self, notes=[*self.notes, note])


def clean(text: str) -> str:
    """A name or label without the differences that nobody can see."""
    return text.strip() if text.isascii() else unicodedata.normalize("NFC", text.replace("\xa0", " ").strip())


def _is_blank(column: Texts) -> Bools:
    blank: Bools = among(trimmed(column), [""])
    return blank


def without_empty_rows(sheet: Sheet, skip: Sequence[int]) -> Sheet:
    """Also without the lines to `skip`."""
    empty = np.ones(len(sheet.lines), bool)
    for column in sheet.columns:
        if empty.any():
            empty[empty] = _is_blank(selected(column, empty))
    return sheet.with_rows(~(empty | np.isin(sheet.lines, skip)))


def tidied(sheet: Sheet) -> Sheet:
    """Without unnamed empty columns, an index column and a row of totals, and with distinct names."""
    names = [clean(name) for name in sheet.names]
    used = [at for at, column in enumerate(sheet.columns) if names[at] or not _is_blank(column).all()]
    sheet = _without_totals(replace(sheet, names=names).with_columns(used))
    while (
        any(sheet.names[1:])
        and re.fullmatch(r"(Unnamed: 0(\.\d+)?)?", sheet.names[0])
        and matching(sheet.columns[0], r"0|[1-9]\d{0,14}").all()
    ):
        sheet = sheet.with_columns(range(1, len(sheet.names)))
        sheet = sheet.noting("The first column has row numbers and no name, and is left out.")
    return with_distinct_names(sheet)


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


def with_distinct_names(sheet: Sheet) -> Sheet:
    names = distinct_names(sheet.names)
    renamed = [new for old, new in zip(sheet.names, names, strict=True) if old and old != new]
    sheet = replace(sheet, names=names)
    return sheet.noting(f"Repeated names became {', '.join(renamed)}.") if renamed else sheet


def _without_totals(sheet: Sheet) -> Sheet:
    """A last row is one of totals if it says so, and one of its numbers is the sum of its column."""
    n_rows = len(sheet.lines)
    last = [column[-1].as_py().strip() for column in sheet.columns] if n_rows > 2 else []
    if not any(map(_TOTAL.fullmatch, last)):
        return sheet
    for column in sheet.columns:
        for mark in ".,":
            values, _ = numbers.spelled(trimmed(column), mark)
            if values[-1] and np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-4, atol=0):
                sheet = sheet.noting(f"Line {sheet.lines[-1]} holds totals, and is left out.")
                return sheet.with_rows(np.arange(n_rows) < n_rows - 1)
    return sheet

"""What a file says by its quotes, where it does not simply quote everything, and by its apostrophes."""

import re
from collections.abc import Sequence

from wekabridge.formats.csv.dialect import Record
from wekabridge.formats.inference import marks
from wekabridge.formats.inference.first_row import is_number, role_of

_QUOTED_MARK = re.compile('"(?:{})"'.format("|".join(map(re.escape, marks.WORDS))).encode())
_NEEDS_QUOTES = re.compile(r"""[,;|"'\s]|\A(?:[#`\ufeff]|sep=)""")
# A sign by itself, as in a class of + and -, is safe.
_FORMULA = re.compile(r"'*[\t\r ]*(?:=.|[+\-@].*[0-9A-Za-z])", re.DOTALL)


def guard_formula(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not is_number(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and guard_formula(text[1:]) == text else text


class Quoting:
    """The quotes of some rows."""

    def __init__(self, content: bytes, separator: str) -> None:
        self._content, self._any, self._separator = content, b'"' in content, separator.encode()
        mark = re.escape(self._separator)
        self._field = re.compile(rb'%s(?:(")(?:[^"]++|"")*+")?[^%s]*+' % (mark, mark))

    def _bare_cells(self, row: Record) -> dict[int, str]:
        """The cells that are not in quotes, by place."""
        quotes = self._field.findall(self._separator + self._content[row.start : row.stop])
        quoted = {place for place, quote in enumerate(quotes) if quote}
        return {place: cell for place, cell in enumerate(row.cells) if place not in quoted}

    def _needlessly_quoted(self, row: Record) -> set[int]:
        quoted = set(range(len(row.cells))) - self._bare_cells(row).keys()
        return {place for place in quoted if not _NEEDS_QUOTES.search(row.cells[place])}

    def marks_as_names(self, row: Record, below: Sequence[Record]) -> bool:
        """Whether a row is all in quotes, as those below are not."""
        if not self._any or self._bare_cells(row) or not self._needlessly_quoted(row):
            return False
        bare = (cell.strip() for other in below for cell in self._bare_cells(other).values())
        has_bare_values = any(cell and cell not in marks.WORDS for cell in bare)
        return has_bare_values or not any(map(self._needlessly_quoted, below))

    def marks_words_as_text(self, first: Record) -> bool:
        """Whether the file has a word such as NA in quotes, to tell it from a missing value."""
        if not self._any or not _QUOTED_MARK.search(self._content):
            return False
        needlessly = any(re.fullmatch(r"[\w.-]*", cell) and cell not in marks.WORDS for cell in first.cells)
        return not needlessly or bool(self._bare_cells(first))

    def text_columns(self, names: Record | None, rows: Sequence[Record]) -> set[int]:
        """The columns whose values have quotes that they do not need, while their name has none such."""
        if not self._any or names is None:
            return set()
        needless = {place for row in rows for place in self._needlessly_quoted(row)}
        bare = {place for row in rows for place, cell in self._bare_cells(row).items() if cell.strip("?")}
        if not bare and len(names.cells) > 1:
            return set()
        quoted_names = self._needlessly_quoted(names)
        if quoted_names and role_of(names.cells, [row.cells for row in rows], ()) != "names":
            return needless - bare  # the names need their quotes after all
        return needless - bare - quoted_names

"""What a file says by its quotes, where it does not simply quote everything."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from wekabridge.formats.csv.dialect import Record
from wekabridge.formats.inference import marks
from wekabridge.formats.inference.first_row import role_of

_QUOTED_MARK = re.compile('"(?:{})"'.format("|".join(map(re.escape, marks.WORDS))).encode())
_NEEDS_QUOTES = re.compile(r"""[,;|"'\s]|\A(?:[#`\ufeff]|sep=)""")


class Quoting:
    """The quotes of some rows."""

    def __init__(self, content: bytes, separator: str) -> None:
        self._content, self._any, self._separator = content, b'"' in content, separator.encode()
        mark = re.escape(self._separator)
        self._field = re.compile(rb'%s(?:(")(?:[^"]++|"")*+")?[^%s]*+' % (mark, mark))

    def _quoted_cells(self, row: Record) -> list[bool]:
        """By cell."""
        quotes = self._field.findall(self._separator + self._content[row.start : row.stop])
        return [bool(quote) for quote, _ in zip_longest(quotes[: len(row.cells)], row.cells)]

    def _bare_values(self, row: Record) -> list[str]:
        pairs = zip(row.cells, self._quoted_cells(row), strict=True)
        return [cell for cell, quoted in pairs if not quoted and cell.strip() not in ("", *marks.WORDS)]

    def _needlessly_quoted(self, row: Record) -> list[int]:
        pairs = enumerate(zip(row.cells, self._quoted_cells(row), strict=True))
        return [place for place, (cell, quoted) in pairs if quoted and not _NEEDS_QUOTES.search(cell)]

    def _quotes_everything(self, row: Record) -> bool:
        return all(self._quoted_cells(row)) and bool(self._needlessly_quoted(row))

    def marks_as_names(self, row: Record, below: Sequence[Record]) -> bool:
        """Whether a row is all in quotes, as those below are not."""
        if not self._any or not self._quotes_everything(row):
            return False
        return any(map(self._bare_values, below)) or not any(map(self._needlessly_quoted, below))

    def marks_words_as_text(self, first: Record) -> bool:
        """Whether the file has a word such as NA in quotes, to tell it from a missing value."""
        if not self._any or not _QUOTED_MARK.search(self._content):
            return False
        needlessly = any(re.fullmatch(r"[\w.-]*", cell) and cell not in marks.WORDS for cell in first.cells)
        return not (needlessly and all(self._quoted_cells(first)))

    def text_columns(self, names: Record | None, rows: Sequence[Record]) -> set[int]:
        """The columns whose values have quotes that they do not need, while their name has none such."""
        if not self._any or names is None:
            return set()
        needless = {place for row in rows for place in self._needlessly_quoted(row)}
        bare = {
            place
            for row in rows
            for place, (cell, quoted) in enumerate(zip(row.cells, self._quoted_cells(row), strict=True))
            if cell.strip("?") and not quoted
        }
        if not bare and len(names.cells) > 1:
            return set()
        quoted_names = set(self._needlessly_quoted(names))
        if quoted_names and role_of(names.cells, [row.cells for row in rows], ()) != "names":
            return needless - bare  # the names need their quotes after all
        return needless - bare - quoted_names

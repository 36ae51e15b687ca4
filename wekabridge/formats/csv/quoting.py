"""What a file says by its quotes, where it does not simply quote everything."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from wekabridge.formats.csv.dialect import Record
from wekabridge.formats.tabular import marks

_QUOTED_MARK = re.compile('"(?:{})"'.format("|".join(map(re.escape, marks.WORDS))).encode())
_NEEDS_QUOTES = re.compile(r"""[,;\t|"'\s]""")


class Quoting:
    """The quotes of some rows."""

    def __init__(self, content: bytes, separator: str) -> None:
        self._content, self._any, self._separator = content, b'"' in content, separator.encode()
        mark = re.escape(self._separator)
        self._field = re.compile(rb'%s(?:(")(?:[^"]++|"")*+")?[^%s]*+' % (mark, mark))

    def _quoted(self, row: Record) -> list[bool]:
        """By cell."""
        quotes = self._field.findall(self._separator + self._content[row.start : row.stop])
        return [bool(quote) for quote, _ in zip_longest(quotes[: len(row.cells)], row.cells)]

    def _bare_values(self, row: Record) -> list[str]:
        pairs = zip(row.cells, self._quoted(row), strict=True)
        return [cell for cell, quoted in pairs if not quoted and cell.strip() not in ("", *marks.WORDS)]

    def _quotes_everything(self, row: Record) -> bool:
        return all(self._quoted(row)) and not all(map(_NEEDS_QUOTES.search, row.cells))

    def marks_as_names(self, row: Record, below: Sequence[Record]) -> bool:
        """Whether a row is all in quotes, as those below are not."""
        if not self._any or not self._quotes_everything(row):
            return False
        return any(map(self._bare_values, below)) or not any(any(self._quoted(other)) for other in below)

    def marks_words_as_text(self, first: Record) -> bool:
        """Whether the file has a word such as NA in quotes, to tell it from a missing value."""
        if not self._any or not _QUOTED_MARK.search(self._content):
            return False
        needlessly = any(re.fullmatch(r"[\w.-]*", cell) and cell not in marks.WORDS for cell in first.cells)
        return not (needlessly and all(self._quoted(first)))

    def text_columns(self, names: Record | None, rows: Sequence[Record]) -> set[int]:
        """The columns whose values have quotes that they do not need, while their name has none such."""
        if not self._any or names is None:
            return set()
        needless, bare = set(), set()
        for row in rows:
            for place, (cell, quoted) in enumerate(zip(row.cells, self._quoted(row), strict=True)):
                if quoted and not _NEEDS_QUOTES.search(cell):
                    needless.add(place)
                elif cell.strip("?") and not quoted:
                    bare.add(place)
        if not bare and len(names.cells) > 1:
            return set()
        pairs = enumerate(zip(names.cells, self._quoted(names), strict=True))
        plain = {place for place, (name, quoted) in pairs if not quoted or _NEEDS_QUOTES.search(name)}
        return (needless - bare) & plain

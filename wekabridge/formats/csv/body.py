"""Cutting the rows below the header into columns, and finding the line of each."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from wekabridge.arrays import Ints
from wekabridge.errors import FormatError
from wekabridge.formats.csv.dialect import LONGEST_ROW, Record, quotes_are_sound, records
from wekabridge.formats.tabular.arrow import Texts
from wekabridge.formats.tabular.layout import filled
from wekabridge.formats.tabular.marks import WORDS

_SMALL_BLOCK = 1 << 21


class Body:
    """The rows below the header."""

    def __init__(self, content: bytes, separator: str, source: str, width: int, skip: list[int]) -> None:
        self._content, self._separator, self._source = content, separator, source
        self._width, self._skip = width, skip
        self._odd_rows: list[int] = []  # those with another number of cells, counted from 0
        self._ragged = False

    def read(self, sample: Sequence[Record], quoted_marks: bool) -> tuple[list[Texts], Ints]:
        """The columns, and the line on which each row starts. With `quoted_marks`, bare marks are null."""
        if not sample:
            return [pa.chunked_array([], pa.string())] * self._width, np.empty(0, int)
        content, first, names = self._content, sample[0], [str(place) for place in range(self._width)]
        quotes = b'"' in content
        # A row must fit in a block, and small blocks are quicker.
        windows = range(0, len(content) - _SMALL_BLOCK // 4, _SMALL_BLOCK // 4)
        short = not quotes and all(content.find(b"\n", at, at + _SMALL_BLOCK // 256) >= 0 for at in windows)
        block = _SMALL_BLOCK if short else LONGEST_ROW
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(content)[first.start :],
                pyarrow.csv.ReadOptions(use_threads=False, block_size=block, column_names=names),
                pyarrow.csv.ParseOptions(
                    delimiter=self._separator,
                    newlines_in_values=quotes,
                    ignore_empty_lines=False,
                    invalid_row_handler=self._pass_over,
                ),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False,
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=WORDS,
                    strings_can_be_null=quoted_marks,
                    quoted_strings_can_be_null=False,
                ),
            )
        except pa.ArrowInvalid:
            self._checked_lines(first)
            raise FormatError(f"a row is longer than {LONGEST_ROW >> 20} MiB.", self._source) from None
        lines = first.line + np.arange(len(table) + len(self._odd_rows))
        sound = not quotes or quotes_are_sound(content, self._separator, first.start)
        if self._ragged or not sound or (quotes and self._count_lines(first.start) != len(lines)):
            lines = self._checked_lines(first)
        return table.columns, np.delete(lines, self._odd_rows)

    def _pass_over(self, row: Any) -> str:
        self._odd_rows.append(row.number - 1)
        self._ragged |= bool(row.text.replace(self._separator, "").strip(' \t\x1a"'))
        return "error" if self._ragged and not self._skip else "skip"

    def _count_lines(self, start: int) -> int:
        n_lf, n_cr, n_both = (self._content.count(end, start) for end in (b"\n", b"\r", b"\r\n"))
        return n_lf + n_cr - n_both + (not self._content.endswith((b"\n", b"\r")))

    def _checked_lines(self, first: Record) -> Ints:
        """Arrow counts rows, not lines, and lets a quote that never closes swallow the rows after it."""
        lines = []
        # Text above the table need not be CSV, so only its line breaks are kept.
        content = b"\n" * (first.line - 1) + self._content[first.start :]
        for row in islice(records(content, self._separator, self._source, strict=True), first.line - 1, None):
            if len(row.cells) != self._width and filled(row.cells) and row.line not in self._skip:
                advice = "Put quotes round a value that holds" if len(row.cells) > self._width else "Add a"
                raise FormatError(
                    f"this row has {len(row.cells)} value{'s' * (len(row.cells) > 1)}, not {self._width}. "
                    f"{advice} {self._separator!r}, or give --skip {row.line}, --separator or --header-row.",
                    self._source,
                    row.line,
                )
            lines.append(row.line)
        return np.array(lines, int)

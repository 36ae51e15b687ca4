"""Cutting the rows below the header into columns, and finding the line of each."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from wekabridge.arrays import Ints
from wekabridge.errors import FormatError
from wekabridge.formats.csv.dialect import LONGEST_ROW, Record, quotes_are_sound, records
from wekabridge.formats.inference.arrow import Texts
from wekabridge.formats.inference.choices import Choices, as_list
from wekabridge.formats.inference.layout import filled_cells
from wekabridge.phrases import count_text

_SMALL_BLOCK, _LARGE_BLOCK = 1 << 21, 1 << 24


class Body:
    """The rows below the header."""

    def __init__(self, content: bytes, separator: str, source: str, width: int, choices: Choices) -> None:
        self._content, self._separator, self._source = content, separator, source
        self._width, self._skip, self._keep_empty = width, as_list(choices.skip), choices.keep_empty_rows
        self._odd_rows: list[int] = []  # those with another number of cells, counted from 0
        self._ragged = False

    def read(self, first: Record | None, null_words: Sequence[str] = ()) -> tuple[list[Texts], Ints]:
        """The columns from a row on, and the line on which each row starts. Bare `null_words` are null."""
        if first is None:
            return [pa.chunked_array([], pa.string())] * self._width, np.empty(0, int)
        content = self._content
        quotes = b'"' in content
        # A row must fit in a block, and small blocks are quicker.
        windows = range(0, len(content) - _SMALL_BLOCK // 4, _SMALL_BLOCK // 4)
        short = not quotes and all(content.find(b"\n", at, at + _SMALL_BLOCK // 256) >= 0 for at in windows)
        table = self._table(first, _SMALL_BLOCK if short else _LARGE_BLOCK, quotes, null_words)
        if table is None:
            self._checked_lines(first)
            table = self._table(first, LONGEST_ROW, quotes, null_words)
        if table is None:
            raise FormatError(f"a row is longer than {LONGEST_ROW >> 20} MiB.", self._source)
        lines = first.line + np.arange(len(table) + len(self._odd_rows))
        sound = not quotes or quotes_are_sound(content, self._separator, first.start)
        if self._ragged or not sound or (quotes and self._count_lines(first.start) != len(lines)):
            lines = self._checked_lines(first)
        return table.columns, np.delete(lines, self._odd_rows)

    def _table(self, first: Record, block: int, quotes: bool, null_words: Sequence[str]) -> Any:
        """The rows as Arrow reads them, or None if one is ragged or longer than a block."""
        names, self._odd_rows = [str(place) for place in range(self._width)], []
        with suppress(pa.ArrowInvalid):
            return pyarrow.csv.read_csv(
                pa.py_buffer(self._content)[first.start :],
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
                    null_values=null_words,
                    strings_can_be_null=bool(null_words),
                    quoted_strings_can_be_null=False,
                ),
            )
        return None

    def _pass_over(self, row: Any) -> str:
        self._odd_rows.append(row.number - 1)
        self._ragged |= bool(row.text.replace(self._separator, "").strip(' \t\x1a"'))
        self._ragged |= self._keep_empty and self._separator in row.text
        return "error" if self._ragged and not self._skip else "skip"

    def _count_lines(self, start: int) -> int:
        n_lf, n_cr, n_both = (self._content.count(end, start) for end in (b"\n", b"\r", b"\r\n"))
        return n_lf + n_cr - n_both + (not self._content.endswith((b"\n", b"\r")))

    def _checked_lines(self, first: Record) -> Ints:
        """The line of each row, from a strict reading in Python.

        Arrow counts rows, not lines, and lets a quote that never closes swallow the rows after it.
        """
        lines = []
        # Text above the table need not be CSV, so only its line breaks are kept.
        content = b"\n" * (first.line - 1) + self._content[first.start :]
        for row in islice(records(content, self._separator, self._source, strict=True), first.line - 1, None):
            counts = filled_cells(row.cells) or (self._keep_empty and len(row.cells) > 1)
            if len(row.cells) != self._width and counts and row.line not in self._skip:
                advice = "Put quotes round a value that holds" if len(row.cells) > self._width else "Add a"
                raise FormatError(
                    f"this row has {count_text(len(row.cells), 'value')}, not {self._width}. "
                    f"{advice} {self._separator!r}, or give --skip {row.line}, --separator or --header-row.",
                    self._source,
                    row.line,
                )
            lines.append(row.line)
        return np.array(lines, int)

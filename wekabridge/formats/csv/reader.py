"""From separated values to a Sheet."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from wekabridge.arrays import Ints
from wekabridge.errors import FormatError
from wekabridge.formats.csv.dialect import LONGEST_ROW, Record, records, separator_of, standardised
from wekabridge.formats.csv.formulas import unguarded
from wekabridge.formats.files import as_utf8
from wekabridge.formats.registry import stem_of
from wekabridge.formats.tabular import marks
from wekabridge.formats.tabular.arrow import Texts, texts_of
from wekabridge.formats.tabular.choices import Choices, listed
from wekabridge.formats.tabular.layout import ROWS_SEARCHED, commonest, filled, header_of
from wekabridge.formats.tabular.sheet import Sheet, tidied, without_empty_rows

_MARKS = [mark for mark in marks.for_text(None) if mark]
_QUOTED_MARK = re.compile('"(?:{})"'.format("|".join(map(re.escape, _MARKS))).encode())


def read_sheet(content: bytes, source: str, choices: Choices, usual_separator: str) -> Sheet:
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise FormatError("this is a workbook or a zip file, not text. Correct its extension.", source)
    content = as_utf8(content, source, choices.encoding).removeprefix(codecs.BOM_UTF8)
    if 4 * content[:1000].count(0) > len(content[:1000]):
        cause = "this looks like UTF-16 with no byte-order mark. Give --encoding utf-16-le or utf-16-be."
        raise FormatError(cause, source)
    if re.search(rb"(?im)^@relation\s[\s\S]*^@attribute\s", content[:10_000]):
        raise FormatError("this is an ARFF file. Give it the extension .arff.", source)
    separator, skip = choices.separator or separator_of(content, usual_separator), listed(choices.skip)
    content = standardised(content, separator)
    rows = (row for row in records(content, separator, source) if filled(row.cells) and row.line not in skip)
    sample = list(islice(rows, ROWS_SEARCHED + (choices.header_row or 0)))
    header, notes = header_of([row[:2] for row in sample], choices.header_row, source)
    body = [row for row in sample if header is None or row.line > header[0]]
    top = next((row for row in sample if header and row.line == header[0]), None)
    names = _names(top, body, content)
    quoted_marks = bool(body) and _quotes_mean_text(content, body[0], separator)
    columns, lines = _Body(content, separator, source, len(names), skip).read(body, quoted_marks)
    relation = stem_of(Path(source))
    sheet = Sheet(relation, names, columns, lines, notes, quoted_marks, decimal_comma_likely=separator == ";")
    empty = texts_of([""])[0]
    if quoted_marks:  # a row of nothing but marks is a row, so they are told from empty cells until here
        kept = without_empty_rows(
            replace(sheet, columns=[c.fill_null(texts_of(["?"])[0]) for c in columns]), skip
        )
        sheet = replace(sheet, columns=[c.fill_null(empty) for c in columns]).with_rows(
            np.isin(lines, kept.lines)
        )
    else:
        sheet = without_empty_rows(sheet, skip)
    if b"'" in content:
        sheet = replace(sheet, columns=list(map(_without_guards, sheet.columns)))
    return tidied(sheet)


def _names(header: Record | None, body: Sequence[Record], content: bytes) -> list[str]:
    """One name for each cell of a row. Either the header or the rows may end in a separator."""
    length = commonest([len(row.cells) for row in body])
    if header is None:
        return [""] * length
    names = [unguarded(name) for name in header.cells]
    if body and not filled(names[length:]) and not any(filled(row.cells[len(names) :]) for row in body):
        return (names + [""] * length)[:length]
    row_names = len({row.cells[0] for row in body}) == len(body) and len(names) == length - 1
    if row_names and all(content.startswith(b'"', row.start) for row in (header, *body)):
        return ["", *names]  # as R's write.table leaves it
    return names


def _quotes_mean_text(content: bytes, first: Record, separator: str) -> bool:
    """Whether the file has a word such as NA in quotes, and does not simply quote everything."""
    if b'"' not in content or not _QUOTED_MARK.search(content):
        return False
    all_quoted = separator.join('"{}"'.format(cell.replace('"', '""')) for cell in first.cells)
    needlessly = any(re.fullmatch(r"[\w.-]*", cell) and cell not in _MARKS for cell in first.cells)
    return not (needlessly and content.startswith(all_quoted.encode(), first.start))


def _without_guards(column: Texts) -> Texts:
    guarded = pc.starts_with(column, "'")
    if not pc.any(guarded).as_py():
        return column
    texts = texts_of([unguarded(text) for text in column.filter(guarded).to_pylist()])
    return pa.chunked_array([pc.replace_with_mask(column.combine_chunks(), guarded.combine_chunks(), texts)])


class _Body:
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
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(content)[first.start :],
                pyarrow.csv.ReadOptions(use_threads=False, block_size=LONGEST_ROW, column_names=names),
                pyarrow.csv.ParseOptions(
                    delimiter=self._separator,
                    newlines_in_values=quotes,
                    ignore_empty_lines=False,
                    invalid_row_handler=self._pass_over,
                ),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False,
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=_MARKS,
                    strings_can_be_null=quoted_marks,
                    quoted_strings_can_be_null=False,
                ),
            )
        except pa.ArrowInvalid:
            self._checked_lines(first)
            raise FormatError(f"a row is longer than {LONGEST_ROW >> 20} MiB.", self._source) from None
        lines = first.line + np.arange(len(table) + len(self._odd_rows))
        if self._ragged or (quotes and self._count_lines(first.start) != len(lines)):
            lines = self._checked_lines(first)
        return table.columns, np.delete(lines, self._odd_rows)

    def _pass_over(self, row: Any) -> str:
        self._odd_rows.append(row.number - 1)
        self._ragged |= bool(row.text.replace(self._separator, "").strip(" \t\x1a"))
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

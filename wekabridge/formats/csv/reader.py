"""From separated values to a Sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wekabridge.arrays import Bools, Ints
from wekabridge.errors import FormatError
from wekabridge.formats.csv.body import Body
from wekabridge.formats.csv.dialect import Record, lines_with_cells, records, separator_of, standardise_csv
from wekabridge.formats.csv.quoting import Quoting, unguard_formula
from wekabridge.formats.encodings import NOT_PLAIN_TEXT, as_utf8
from wekabridge.formats.files import stem_of
from wekabridge.formats.inference import marks
from wekabridge.formats.inference.arrow import Texts, select_texts, texts_of
from wekabridge.formats.inference.choices import Choices, as_list
from wekabridge.formats.inference.layout import ROWS_SEARCHED, commonest, filled_cells, layout_of
from wekabridge.formats.inference.sheet import ColumnFacts, Sheet, tidy_sheet, without_empty_rows


def read_sheet(content: bytes, source: str, choices: Choices, usual_separator: str) -> Sheet:
    content = _text_of(content, source, choices.encoding)
    separator = choices.separator or separator_of(content, usual_separator)
    content = standardise_csv(content, separator)
    quoting, top = Quoting(content, separator), list(_first_rows(content, separator, source, choices))
    sample = {row.line: row for row in top if filled_cells(row.cells)}

    def below(line: int) -> list[Record]:
        return [row for row in sample.values() if row.line > line]

    rows = [row[:2] for row in sample.values()]
    layout = layout_of(rows, choices, source, lambda line: quoting.marks_as_names(sample[line], below(line)))
    header = None if layout.names is None else sample[layout.start]
    # With no names, the table starts below any title: its first rows may be empty.
    above = layout.start if header else max((line for line in sample if line < layout.start), default=0)
    first_rows = below(above)
    names = _names(header, first_rows, content)
    rest = (row for row in top if row.line > above)
    first = next((row for row in rest if len(row.cells) > 1 or len(names) == 1 or row.line in sample), None)

    body = Body(content, separator, source, len(names), choices)
    columns, lines = body.read(first)
    text_columns = quoting.text_columns(header, first_rows)
    sheet = Sheet(
        stem_of(Path(source)),
        names,
        columns,
        [ColumnFacts(marked_as_text=place in text_columns) for place in range(len(names))],
        lines,
        list(layout.notes),
        named=header is not None,
        marks_are_text=bool(first_rows) and quoting.marks_words_as_text(first_rows[0]),
        decimal_comma_likely=separator == ";",
    )

    def are_rows(empty: Ints) -> Bools:
        return np.isin(empty, empty if len(names) == 1 else lines_with_cells(content, separator))

    sheet = without_empty_rows(sheet, choices, are_rows)
    if sheet.marks_are_text:  # only now, since a row of nothing but marks is not an empty one
        with_nulls, _ = body.read(first, marks.for_text(choices.marks))
        kept = np.isin(lines, sheet.lines)
        sheet = _without_bare_marks(sheet, [select_texts(column, kept) for column in with_nulls])
    if b"'" in content:
        sheet = replace(sheet, columns=list(map(_without_guards, sheet.columns)))
    return tidy_sheet(sheet, choices)


def _text_of(content: bytes, source: str, encoding: str | None) -> bytes:
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise FormatError("this is a workbook or a zip file, not text. Correct its extension.", source)
    content = as_utf8(content, source, encoding)
    if 4 * content[:1000].count(0) > len(content[:1000]):
        raise FormatError(NOT_PLAIN_TEXT, source)
    if re.search(rb"(?im)^@relation\s[\s\S]*^@attribute\s", content[:10_000]):
        raise FormatError("this is an ARFF file. Give it the extension .arff.", source)
    return content.rstrip(b"\r\n") + b"\n" if content.endswith((b"\n\n", b"\n\r\n", b"\r\r")) else content


def _first_rows(content: bytes, separator: str, source: str, choices: Choices) -> Iterator[Record]:
    """Enough rows to find the names in. A long run of empty ones is cut short."""
    skip, wanted, n_empty = as_list(choices.skip), ROWS_SEARCHED + (choices.header_row or 0), 0
    for row in records(content, separator, source):
        if row.line not in skip:
            n_empty = 0 if filled_cells(row.cells) else n_empty + 1
            wanted -= n_empty == 0
            if n_empty <= ROWS_SEARCHED:
                yield row
            if not wanted:
                return


def _without_bare_marks(sheet: Sheet, with_nulls: Sequence[Texts]) -> Sheet:
    """The sheet with its unquoted marks emptied. `with_nulls` are its columns, with a null for each."""
    facts = [
        own._replace(blanked_words=tuple(column.filter(nulled.is_null()).unique().to_pylist()))
        for own, column, nulled in zip(sheet.facts, sheet.columns, with_nulls, strict=True)
    ]
    return replace(sheet, facts=facts, columns=[column.fill_null(texts_of([""])[0]) for column in with_nulls])


def _names(header: Record | None, body: Sequence[Record], content: bytes) -> list[str]:
    """One name for each cell of a row. Either the header or the rows may end in a separator."""
    length = commonest([len(row.cells) for row in body])
    if header is None:
        return [""] * length
    names = [unguard_formula(name) for name in header.cells]
    surplus = [names[length:], *(row.cells[len(names) :] for row in body)]
    if body and not any(map(filled_cells, surplus)):
        return (names + [""] * length)[:length]
    row_names = len({row.cells[0] for row in body}) == len(body) and len(names) == length - 1
    if row_names and all(content.startswith(b'"', row.start) for row in (header, *body)):
        return ["", *names]  # as R's write.table leaves it
    return names


def _without_guards(column: Texts) -> Texts:
    guarded = pc.starts_with(column, "'")
    if not pc.any(guarded).as_py():
        return column
    texts = texts_of([unguard_formula(text) for text in column.filter(guarded).to_pylist()])
    return pa.chunked_array([pc.replace_with_mask(column.combine_chunks(), guarded.combine_chunks(), texts)])

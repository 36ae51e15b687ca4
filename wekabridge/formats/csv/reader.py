"""From separated values to a Sheet."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wekabridge.errors import FormatError
from wekabridge.formats.csv.body import Body
from wekabridge.formats.csv.dialect import Record, records, separator_of, standardised
from wekabridge.formats.csv.formulas import unguarded
from wekabridge.formats.files import as_utf8
from wekabridge.formats.registry import stem_of
from wekabridge.formats.tabular import marks
from wekabridge.formats.tabular.arrow import Texts, texts_of
from wekabridge.formats.tabular.choices import Choices, listed
from wekabridge.formats.tabular.layout import ROWS_SEARCHED, commonest, filled, header_of
from wekabridge.formats.tabular.sheet import Sheet, tidied, without_empty_rows

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_QUOTED_MARK = re.compile('"(?:{})"'.format("|".join(map(re.escape, marks.WORDS))).encode())


def read_sheet(content: bytes, source: str, choices: Choices, usual_separator: str) -> Sheet:
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise FormatError("this is a workbook or a zip file, not text. Correct its extension.", source)
    saved, content = content, as_utf8(content, source, choices.encoding)
    guessed = content is not saved and not choices.encoding and not saved.startswith(_UTF16_MARKS)
    content = content.removeprefix(codecs.BOM_UTF8)
    del saved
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
    if guessed:
        notes.append("It is not UTF-8, and was read as Windows-1252. If letters look wrong, give --encoding.")
    body = [row for row in sample if header is None or row.line > header[0]]
    top = next((row for row in sample if header and row.line == header[0]), None)
    names = _names(top, body, content)
    quoted_marks = bool(body) and _quotes_mean_text(content, body[0], separator)
    columns, lines = Body(content, separator, source, len(names), skip).read(body, quoted_marks)
    relation = stem_of(Path(source))
    sheet = Sheet(relation, names, columns, lines, notes, quoted_marks, decimal_comma_likely=separator == ";")
    sheet = without_empty_rows(sheet, skip)
    if quoted_marks:  # only now, since a row of nothing but marks is not an empty one
        sheet = replace(sheet, columns=[column.fill_null(texts_of([""])[0]) for column in sheet.columns])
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
    needlessly = any(re.fullmatch(r"[\w.-]*", cell) and cell not in marks.WORDS for cell in first.cells)
    return not (needlessly and content.startswith(all_quoted.encode(), first.start))


def _without_guards(column: Texts) -> Texts:
    guarded = pc.starts_with(column, "'")
    if not pc.any(guarded).as_py():
        return column
    texts = texts_of([unguarded(text) for text in column.filter(guarded).to_pylist()])
    return pa.chunked_array([pc.replace_with_mask(column.combine_chunks(), guarded.combine_chunks(), texts)])

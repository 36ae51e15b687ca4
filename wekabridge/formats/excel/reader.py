"""From a workbook to a Sheet."""

import io
import re
import zipfile
import zlib
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from wekabridge.data.columns import label_text
from wekabridge.errors import FormatError, did_you_mean
from wekabridge.formats.files import MOST_UNZIPPED_BYTES
from wekabridge.formats.registry import stem_of
from wekabridge.formats.tabular.arrow import texts_of
from wekabridge.formats.tabular.choices import Choices, listed
from wekabridge.formats.tabular.layout import ROWS_SEARCHED, header_of
from wekabridge.formats.tabular.sheet import Sheet, tidied, without_empty_rows

MOST_CELLS = 50_000_000

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"[^>]*+(?<!/)>')


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.isoformat() if isinstance(cell, date | time) else label_text(cell)


def _check_size(content: bytes, source: str) -> None:
    """The library holds the whole rectangle round a sheet's values, and ends the process if it cannot."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        if sum(part.file_size for part in book.infolist()) > MOST_UNZIPPED_BYTES:
            raise FormatError(
                f"it unzips to more than {MOST_UNZIPPED_BYTES >> 20} MiB. Save it as CSV.", source
            )
        for name in (name for name in book.namelist() if "worksheets/" in name):
            letters, height = {b""}, 0
            with book.open(name) as part:
                while block := part.read(1 << 22):
                    if cells := _FILLED_CELL.findall(block):
                        letters.update(cell[0] for cell in cells)
                        height = max(height, int(cells[-1][1]))
            last = max(letters, key=lambda column: (len(column), column))
            if height * sum(26**at * (letter - 64) for at, letter in enumerate(last[::-1])) > MOST_CELLS:
                raise FormatError(
                    f"a sheet has values as far as column {last.decode()} and row {height}, which is over "
                    f"{MOST_CELLS:,} cells. Clear any stray cell, or save the table as CSV.",
                    source,
                )


def _chosen(book: Any, choice: str | int | None, source: str) -> tuple[Any, list[str]]:
    """The sheet that is asked for, or else the one that plainly holds the data, and a note on any others."""
    names = book.sheet_names
    if choice is not None:
        by_number = {str(at + 1): name for at, name in enumerate(names)} | dict(enumerate(names))
        if (name := choice if choice in names else by_number.get(choice)) is None:
            advice = did_you_mean(str(choice), names) or f" The sheets are {', '.join(names)}."
            raise FormatError(f"there is no sheet '{choice}'.{advice}", source)
        return book.get_sheet_by_name(name, load_merged_cells=True), []
    sheets = [
        book.get_sheet_by_name(sheet.name, load_merged_cells=True)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    sheets = [sheet for sheet in sheets if sheet.height]
    tables = [sheet for sheet in sheets if sheet.height > 1 and sheet.width > 1] or sheets
    if not tables:
        raise FormatError("the workbook is empty.", source)
    listing = ", ".join(sheet.name for sheet in sheets)
    if tables[0] is not max(tables, key=lambda sheet: sheet.height * sheet.width):
        raise FormatError(f"several sheets hold tables. Give --sheet with one of {listing}.", source)
    return tables[0], [f"This is sheet {tables[0].name}. For another of {listing}, give --sheet."] * (
        len(sheets) > 1
    )


def read_table(content: bytes, source: str, choices: Choices) -> Sheet:
    if not content:
        raise FormatError("the file is empty.", source)
    try:
        _check_size(content, source)
        sheet, notes = _chosen(CalamineWorkbook.from_filelike(io.BytesIO(content)), choices.sheet, source)
        rows = sheet.to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        cause = f"this is not a workbook, or it is damaged or has a password ({error})."
        raise FormatError(cause, source) from None
    skip = listed(choices.skip)
    numbered = (
        (line, row) for line, row in enumerate(rows, 1) if line not in skip and row.count("") < len(row)
    )
    sample = [
        (line, list(map(_text, row)))
        for line, row in islice(numbered, ROWS_SEARCHED + (choices.header_row or 0))
    ]
    header, above = header_of(sample, choices.header_row, source)
    line, names = header or (0, [""] * len(rows[0]))
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if line <= top < len(rows) and left < len(names):  # a value that spans rows belongs to each
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    cells = list(zip(*rows[line:], strict=True)) or [()] * len(names)
    table = Sheet(
        stem_of(Path(source)),
        names,
        [pa.chunked_array([texts_of(list(map(_text, column)))]) for column in cells],
        np.arange(line, len(rows)) + 1,
        notes + above,
        decimal_comma_likely=True,
        true_numbers=[_holds_true_numbers(column) for column in cells],
    )
    return tidied(without_empty_rows(table, skip))


def _holds_true_numbers(column: tuple[Any, ...]) -> bool:
    return any(isinstance(cell, float) and cell % 1 for cell in column)

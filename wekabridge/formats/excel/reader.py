"""From a workbook to a Sheet."""

import io
import zipfile
import zlib
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_rowcol_to_cell

from wekabridge.data.frames.columns import label_text
from wekabridge.errors import FormatError, WekaBridgeError, did_you_mean
from wekabridge.formats.excel.markup import Markup, Oddities
from wekabridge.formats.files import blamed_on, stem_of
from wekabridge.formats.inference import marks
from wekabridge.formats.inference.arrow import texts_of
from wekabridge.formats.inference.choices import Choices, as_list
from wekabridge.formats.inference.layout import ROWS_SEARCHED, layout_of
from wekabridge.formats.inference.sheet import ColumnFacts, Sheet, tidy_sheet, without_empty_rows

_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ParseError,
    ValueError,
    KeyError,
)
_UNSAVED = "="  # stands for a formula with no result, so that its row and column are not taken for empty


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.isoformat() if isinstance(cell, date | time) else label_text(cell)


def _choose_sheet(book: Any, choice: str | int | None, source: str, merged: bool) -> tuple[Any, list[str]]:
    """The sheet that is asked for, or else the one that plainly holds the data, and a note on any others."""
    names = book.sheet_names
    if choice is not None:
        by_number = {str(at + 1): name for at, name in enumerate(names)} | dict(enumerate(names))
        if (name := choice if choice in names else by_number.get(choice)) is None:
            advice = did_you_mean(str(choice), names) or f" The sheets are {', '.join(names)}."
            raise FormatError(f"there is no sheet '{choice}'.{advice}", source)
        return book.get_sheet_by_name(name, load_merged_cells=merged), []
    sheets = [
        book.get_sheet_by_name(sheet.name, load_merged_cells=merged)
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
    note = f"This is sheet {tables[0].name}. For another of {listing}, give --sheet."
    return tables[0], [note] if len(sheets) > 1 else []


def read_table(content: bytes, source: str, choices: Choices) -> Sheet:
    if not content:
        raise FormatError("the file is empty.", source)
    try:
        with blamed_on(source):
            markup = Markup(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet, notes = _choose_sheet(book, choices.sheet, source, not markup.is_ods)
        rows, oddities = sheet.to_python(skip_empty_area=False), markup.oddities(sheet.name)
    except WekaBridgeError:
        raise
    except _DAMAGE as error:
        cause = f"this is not a workbook, or it is damaged or has a password ({error})."
        raise FormatError(cause, source) from None
    _fill_in(rows, oddities)
    skip = as_list(choices.skip)
    numbered = (
        (line, row) for line, row in enumerate(rows, 1) if line not in skip and row.count("") < len(row)
    )
    sample = dict(islice(numbered, ROWS_SEARCHED + (choices.header_row or 0)))

    def marked_as_names(line: int) -> bool:
        """Whether a line is all text, and stands over true numbers or in a workbook that we wrote."""
        below = [row for other, row in sample.items() if other > line]
        over_numbers = any(isinstance(cell, float | int | date) for row in below for cell in row)
        return all(isinstance(cell, str) for cell in sample[line]) and (over_numbers or markup.is_ours)

    texts = [(line, list(map(_text, row))) for line, row in sample.items()]
    layout = layout_of(texts, choices, source, marked_as_names)
    first = layout.start - (layout.names is None)  # the index of the first row of data
    merged = sheet.merged_cell_ranges if oddities.merged is None else oddities.merged
    for (top, left), (bottom, _) in merged or ():  # a value that spans rows belongs to each
        if layout.start - 1 <= bottom and top != first - 1 and top < len(rows) and left < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    cells = list(zip(*rows[first:], strict=True)) or [()] * len(rows[0])
    faults = {
        column: _unsaved_formula(row, column, source)
        for row, column in sorted(oddities.unsaved, reverse=True)
        if row + 1 >= layout.start and row + 1 not in skip
    }
    table = Sheet(
        stem_of(Path(source)),
        list(map(_text, rows[first - 1])) if layout.names else [""] * len(cells),
        [pa.chunked_array([texts_of(list(map(_text, column)))]) for column in cells],
        [_facts(column, markup.is_ours, faults.get(at)) for at, column in enumerate(cells)],
        np.arange(first, len(rows)) + 1,
        [*notes, *layout.notes],
        named=layout.names is not None,
        decimal_comma_likely=True,
    )
    return tidy_sheet(without_empty_rows(table, choices, lambda lines: np.ones(len(lines), bool)), choices)


def _fill_in(rows: list[list[Any]], oddities: Oddities) -> None:
    """Give errors and unsaved formulas a text. They may lie outside the rectangle of values."""
    texts = {place: text if text in marks.USUAL else "#N/A" for place, text in oddities.errors.items()}
    texts |= dict.fromkeys(oddities.unsaved, _UNSAVED)
    if not texts:
        return
    height, width = (1 + max(numbers) for numbers in zip(*texts, strict=True))
    width = max(width, len(rows[0]) if rows else 0)
    rows += [[] for _ in range(height - len(rows))]
    for row in rows:
        row += [""] * (width - len(row))
    for (row_number, column), text in texts.items():
        rows[row_number][column] = text


def _unsaved_formula(row: int, column: int, source: str) -> FormatError:
    cause = (
        f"the formula in {xl_rowcol_to_cell(row, column)} has no saved result. Open the workbook in a "
        "spreadsheet, recalculate and save it, or leave the cell out with --drop or --skip."
    )
    return FormatError(cause, source, row + 1)


def _facts(column: tuple[Any, ...], is_ours: bool, fault: FormatError | None) -> ColumnFacts:
    return ColumnFacts(
        true_numbers=any(isinstance(cell, float) and cell % 1 for cell in column),
        marked_as_text=is_ours and all(isinstance(cell, str) for cell in column),
        fault=fault,
    )

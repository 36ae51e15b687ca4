"""From a Dataset to a workbook of one sheet."""

import io
import math
import re
import zipfile
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError, FileSizeError

from wekabridge.data.dataset import Dataset
from wekabridge.data.dates import DAY, ISO_PATTERNS, SERIAL_OF_1970, date_texts
from wekabridge.errors import DataError
from wekabridge.formats.excel.markup import MOST_CELLS, SIGNATURE
from wekabridge.formats.files import MOST_UNZIPPED_BYTES
from wekabridge.formats.inference import export, marks

MOST_ROWS, MOST_COLUMNS, LONGEST_TEXT = 1_048_575, 16_384, 32_767

_FIRST_SERIAL = 61  # of 1 March 1900. Excel miscounts the days before, so those are written as text.
_DATE_STYLES = dict(
    zip(ISO_PATTERNS, ["yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "yyyy-mm-dd hh:mm:ss.000"], strict=True)
)
_MARKS = frozenset(marks.for_text(()))


class _ExactFloat(float):
    """A number that is printed in full. XlsxWriter prints 16 digits, and a double may need 17."""

    def __format__(self, _: str) -> str:
        return repr(float(self)).removesuffix(".0")


def losses(data: Dataset) -> dict[str, str]:
    found = export.table_losses(data, lambda text: text.strip() in _MARKS)
    if long := export.first_text(data, lambda text: len(text) > LONGEST_TEXT):
        found["strings"] = f"the end of a text in {long[1]}, since a cell holds {LONGEST_TEXT:,} characters"
    return found


def _put_text(sheet: Any, row: int, column: int, text: str) -> None:
    text = text[:LONGEST_TEXT]
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)


def _put_number(sheet: Any, row: int, column: int, value: float) -> None:
    if math.isinf(value):
        sheet.write_string(row, column, str(value))
    else:
        sheet.write_number(row, column, _ExactFloat(value))


def _put_date(sheet: Any, pattern: str, style: Any, row: int, column: int, value: float) -> None:
    if (serial := value / DAY + SERIAL_OF_1970) < _FIRST_SERIAL:
        sheet.write_string(row, column, date_texts(np.array([value]), pattern)[0])
    else:
        sheet.write_number(row, column, _ExactFloat(serial), style)


def _put_label(sheet: Any, texts: Any, row: int, column: int, code: float) -> None:
    _put_text(sheet, row, column, texts[int(code)])


def _fill(book: Any, data: Dataset) -> None:
    sheet = book.add_worksheet(re.sub(r"[^\w .-]", "_", data.relation)[:31].strip() or None)
    sheet.freeze_panes(1, 0)
    book.set_properties({"comments": SIGNATURE})
    putters: list[Callable[[int, int, float], None]] = []
    for column, attribute in enumerate(export.with_iso_dates(data)):
        _put_text(sheet, 0, column, attribute.name)
        if attribute.type == "date":
            style = _DATE_STYLES[attribute.date_format]
            sheet.set_column(column, column, len(style) + 2)
            cell_format = book.add_format({"num_format": style})
            putters.append(partial(_put_date, sheet, attribute.date_format, cell_format))
        elif attribute.type == "numeric":
            putters.append(partial(_put_number, sheet))
        else:
            putters.append(partial(_put_label, sheet, data.pools.get(column, attribute.values)))
    rows = (cells for part in export.dense_parts(data) for cells in part.cells.tolist())
    for row, cells in enumerate(rows, 1):
        present = [column for column, cell in enumerate(cells) if cell == cell]
        for column in present:
            putters[column](row, column, cells[column])
        if not present:  # an empty row would be passed over
            sheet.write_string(row, 0, "?")


def write(data: Dataset, stream: BinaryIO) -> None:
    data = export.without_bags(data)
    if len(data) > MOST_ROWS or len(data.attributes) > MOST_COLUMNS:
        raise DataError(
            f"a sheet holds {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns. Write CSV or Parquet."
        )
    if (len(data) + 1) * len(data.attributes) > MOST_CELLS:
        raise DataError(
            f"a workbook of over {MOST_CELLS:,} cells could not be read back. Write CSV or Parquet."
        )
    packed = io.BytesIO()  # a zip file needs a stream that can seek
    with TemporaryDirectory() as folder:
        try:
            with Workbook(packed, {"constant_memory": True, "tmpdir": folder}) as book:
                _fill(book, data)
        except (FileCreateError, FileSizeError) as error:
            raise DataError(f"cannot build the workbook ({error}). Write CSV or Parquet.") from None
    with zipfile.ZipFile(packed) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNZIPPED_BYTES:
            raise DataError("so large a workbook could not be read back. Write CSV or Parquet.")
    stream.write(packed.getbuffer())

"""What the XML of a workbook says and the library that reads its values does not pass on."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from defusedxml.ElementTree import fromstring, iterparse
from xlsxwriter.utility import xl_col_to_name

from wekabridge.errors import DataError
from wekabridge.formats.files import MOST_UNZIPPED_BYTES

MOST_CELLS = 50_000_000
SIGNATURE = "Written by wekabridge"  # in the properties of a workbook whose cells have just their types

Place = tuple[int, int]  # row and column, from 0

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"[^>]*+(?<!/)>')
_FORMULA_OR_ERROR = re.compile(rb'[<:]f[ />]| t="e"')
_OFFICE, _TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table"))


@dataclass
class Oddities:
    """The cells of a sheet that the library would give as empty, or as 0."""

    unsaved: list[Place] = field(default_factory=list)  # formulas that no program has worked out
    errors: dict[Place, str] = field(default_factory=dict)  # such as #DIV/0!
    merged: list[tuple[Place, Place]] | None = None  # unless the library knows them


class Markup:
    """The XML of an .xlsx, .xlsm or .ods file. Of other workbooks it knows nothing."""

    def __init__(self, content: bytes) -> None:
        """Refuse a workbook that is too large.

        The library holds the whole rectangle round a sheet's values, and ends the process if it cannot.
        """
        self._book = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
        self._parts = {part.filename: part for part in self._book.infolist()} if self._book else {}
        if sum(part.file_size for part in self._parts.values()) > MOST_UNZIPPED_BYTES:
            raise DataError(f"it unzips to more than {MOST_UNZIPPED_BYTES >> 20} MiB. Save it as CSV.")
        self.is_ods = "content.xml" in self._parts
        self.is_ours = SIGNATURE.encode() in self._read("docProps/core.xml")
        self._ods_sheets = dict(_ods_oddities(self._open("content.xml"))) if self.is_ods else {}
        self._odd_parts = {name for name in self._parts if "worksheets/" in name and self._scan(name)}

    def _open(self, part: str) -> Any:
        return self._book.open(part) if self._book and part in self._parts else io.BytesIO()

    def _read(self, part: str) -> bytes:
        with self._open(part) as stream:
            return bytes(stream.read())

    def _scan(self, part: str) -> bool:
        """Check the size of a sheet, and say whether it may have formulas or errors."""
        letters, height, odd, end = {b"A"}, 0, False, b""
        with self._open(part) as stream:
            while block := stream.read(1 << 22):
                block = end + block
                odd, end = odd or bool(_FORMULA_OR_ERROR.search(block)), block[-100:]
                if cells := _FILLED_CELL.findall(block):
                    letters.update(cell[0] for cell in cells)
                    height = max(height, int(cells[-1][1]))
        _check_extent(height, 1 + max(_column_number(name.decode()) for name in letters))
        return odd and part.endswith(".xml")

    def oddities(self, sheet: str) -> Oddities:
        if self.is_ods:
            return self._ods_sheets.get(sheet, Oddities())
        if not self._odd_parts:
            return Oddities()
        workbook = fromstring(self._read("xl/workbook.xml"))
        [entry] = (element for element in workbook.iterfind(".//{*}sheet") if element.get("name") == sheet)
        link = next(value for key, value in entry.items() if key.endswith("}id"))
        targets = {e.get("Id"): e.get("Target") for e in fromstring(self._read("xl/_rels/workbook.xml.rels"))}
        part = posixpath.normpath(posixpath.join("/xl", targets[link])).lstrip("/")
        pending = any(e.get("fullCalcOnLoad") in ("1", "true") for e in workbook.iterfind("{*}calcPr"))
        return _xlsx_oddities(self._open(part), pending) if part in self._odd_parts else Oddities()


def _column_number(letters: str) -> int:
    return int(sum(26**at * (ord(letter) - 64) for at, letter in enumerate(reversed(letters)))) - 1


def _check_extent(height: int, width: int) -> None:
    if height * width > MOST_CELLS:
        raise DataError(
            f"a sheet has values as far as column {xl_col_to_name(width - 1)} and row {height}, which is "
            f"over {MOST_CELLS:,} cells. Clear any stray cell, or save the table as CSV."
        )


def _xlsx_oddities(stream: Any, awaits_calculation: bool) -> Oddities:
    """A sheet's errors and unsaved formulas.

    A program that writes formulas but cannot work them out leaves no result, or 0 for every one.
    """
    found, row_number = Oddities(), -1
    zeros: list[Place] | None = [] if awaits_calculation else None
    for _, row in iterparse(stream):
        if not row.tag.endswith("}row"):
            continue
        namespace, column = row.tag.removesuffix("row"), -1
        row_number = int(row.get("r", row_number + 2)) - 1
        for cell in row:
            column = _column_number(cell.get("r").rstrip("0123456789")) if cell.get("r") else column + 1
            value, kind = cell.findtext(f"{namespace}v"), cell.get("t")
            if kind == "e" and value:
                found.errors[row_number, column] = value
            elif cell.find(f"{namespace}f") is None or kind == "inlineStr":
                continue
            elif value is None or (not value and kind != "str"):
                found.unsaved.append((row_number, column))
            elif value == "0" and zeros is not None:
                zeros.append((row_number, column))
            else:
                zeros = None
        row.clear()
    found.unsaved += zeros or []
    return found


def _ods_oddities(stream: Any) -> Iterator[tuple[str, Oddities]]:
    found, top, width = Oddities(merged=[]), 0, 0
    for _, element in iterparse(stream):
        if element.tag == f"{_TABLE}table":
            yield element.get(f"{_TABLE}name"), found
            found, top, width = Oddities(merged=[]), 0, 0
        elif element.tag == f"{_TABLE}table-row":
            n_rows, left = int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
            for cell in element:
                n_columns = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if len(cell) or cell.get(f"{_OFFICE}value-type") or cell.get(f"{_TABLE}formula"):
                    width = max(width, left + n_columns)
                    _check_extent(top + n_rows, width)
                    _note_ods_cell(cell, (top, left), found)
                left += n_columns
            top += n_rows
            element.clear()


def _note_ods_cell(cell: Any, place: Place, found: Oddities) -> None:
    if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1 and found.merged is not None:
        found.merged.append((place, (place[0] + span - 1, place[1])))
    if cell.get(f"{_TABLE}formula"):
        if not len(cell) and not any(key.endswith("value") for key in cell.attrib):
            found.unsaved.append(place)
        elif any(key.endswith("}value-type") and kind == "error" for key, kind in cell.items()):
            found.errors[place] = "".join(cell.itertext())

"""C4.5's two files: `x.names` declares the class and the attributes, and `x.data` holds the rows.

`x.test` may hold more rows under the same names.

The names file opens with the labels of the class, which is then the last column, or, as for C5.0, with
the name of the attribute that is the class. Comments keep the names of the relation and of the class.
"""

import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, FormatError
from wekabridge.formats import csv
from wekabridge.formats.c45_names import COMMENT, Column, columns_of, fields_of, is_prose, lines_of
from wekabridge.formats.encodings import as_utf8
from wekabridge.formats.files import MissingFileError, blamed_on, extension_of, read_bytes
from wekabridge.formats.inference.choices import Choices
from wekabridge.formats.narrowing import Narrowing
from wekabridge.formats.words import Row, TableBuilder, rows_of

if TYPE_CHECKING:
    from wekabridge.formats.inference.sheet import Sheet

_CLASS = "Class"  # Weka's name for it
_EXTENSION = re.compile(r"\.(names|data|test)(?=(\.gz)?\Z)", re.IGNORECASE)
_NOTE = re.compile(r'^\| (relation|class): (".*")', re.MULTILINE)
_UNWRITABLE = re.compile(r"""[\0-\x1f,:|'"\ud800-\udfff\ufeff]|\\(?=\.)|\A |[ .\\]\Z|\A\??\Z""")
_TYPE_WORD = re.compile(r"continuous|ignore|discrete +\d+\Z", re.IGNORECASE)


def pair(path: Path) -> tuple[Path, Path]:
    """The names file and the data file, given either."""
    given = _EXTENSION.search(path.name)
    if not given:
        raise FormatError("C4.5 data is two files, whose names must end in .names and .data.", str(path))
    is_names = given[1].lower() == "names"
    extension = ".data" if is_names else ".names"
    other = path.with_name(_EXTENSION.sub(extension.upper() if given[1].isupper() else extension, path.name))
    return (path, other) if is_names else (other, path)


def read_table(content: bytes, source: str, choices: Choices) -> "Dataset | Sheet":
    """The rows under their names file. If that is absent, or only describes them, they are read as CSV."""
    names, rows = pair(Path(source))
    try:
        rows_content = content if rows == Path(source) else read_bytes(rows)
    except MissingFileError as error:
        raise MissingFileError(f"{error} C4.5 data needs both files.") from None
    reason = "does not exist"
    if names == Path(source) or names.exists():
        names_content = content if names == Path(source) else read_bytes(names)
        try:
            return read_pair(names_content, rows_content, names, rows, choices.encoding)
        except FormatError as error:
            if error.source != str(names) or not is_prose(names_content.decode(errors="replace")):
                raise
        reason = "declares no attributes"
    lines = [line for line in rows_content.splitlines() if line.strip() and not line.startswith(b"|")]
    if extension_of(rows) == "test" and all(line.rstrip().endswith(b".") for line in lines):
        rows_content = re.sub(rb"\.(?=[ \t]*(?:[\r\n]|\Z))", b"", rows_content)  # C4.5's end of a row
    sheet = csv.read_table(rows_content, str(rows), choices)
    return sheet.with_note(f"It is read as CSV, since {names.name} {reason}.")


def read_pair(names: bytes, rows: bytes, names_path: Path, rows_path: Path, encoding: str | None) -> Dataset:
    names_text = as_utf8(names, str(names_path), encoding, COMMENT).decode()
    rows_text = as_utf8(rows, str(rows_path), encoding, COMMENT).decode()
    notes = {"relation": _EXTENSION.split(names_path.name)[0], "class": _CLASS}
    for key, text in _NOTE.findall(names_text):
        with suppress(ValueError):
            notes[key] = json.loads(text).encode().decode()
    columns, class_name = columns_of(names_text, notes["class"], names_path)
    columns = _with_found_labels(columns, rows_text)
    kept = [place for place, column in enumerate(columns) if not column.ignored]
    with blamed_on(str(names_path)):
        table = TableBuilder(notes["relation"], [columns[place].attribute for place in kept])
    for number, line in lines_of(rows_text):
        fields = fields_of(line)
        try:
            if len(fields) != len(columns):
                raise DataError(
                    f"expected {len(columns)} values, as {names_path.name} declares with the class, "
                    f"but found {len(fields)}. Separate them with commas, and write ? for a missing one."
                )
            table.add(Row(None, [None if fields[place] == "?" else fields[place] for place in kept]))
        except DataError as error:
            raise FormatError(str(error), str(rows_path), number) from None
    return table.take().with_class(class_name)


def _with_found_labels(columns: list[Column], rows: str) -> list[Column]:
    found: dict[int, dict[str, None]] = {i: {} for i, column in enumerate(columns) if column.open_ended}
    if not found:
        return columns
    for _, line in lines_of(rows):
        for place, word in enumerate(fields_of(line)):
            if place in found and word not in ("?", ""):
                found[place][word] = None
    return [
        Column(replace(c.attribute, values=tuple(found[i]))) if i in found else c
        for i, c in enumerate(columns)
    ]


def _writable_text(text: str) -> str:
    return _UNWRITABLE.sub("_", text)


def _narrow_data(data: Dataset) -> Narrowing:
    target = data.class_attribute
    if target.type not in ("numeric", "date") and not target.values:
        raise DataError(
            f"C4.5 needs a class of labels or numbers, and {target.name} has neither. "
            "Make it nominal, or choose another class."
        )
    narrowing = Narrowing(data)
    narrowing.flatten()
    narrowing.drop("labels", "attributes with no labels", lambda a: a.type == "nominal" and not a.values)
    attributes = narrowing.data.attributes
    names = narrowing.distinct("names", [a.name for a in attributes], _writable_text)
    fitted = [
        replace(a, name=n, values=_labels(narrowing, a.values))
        for a, n in zip(attributes, names, strict=True)
    ]
    narrowing.data = narrowing.data.replace(attributes=fitted, sparse_rows=np.zeros(len(data), bool))
    return narrowing


def _labels(narrowing: Narrowing, labels: tuple[str, ...]) -> tuple[str, ...]:
    def fit(label: str) -> str:
        taken_for_a_type = label == labels[0] and _TYPE_WORD.match(label)
        return ("_" if taken_for_a_type else "") + _writable_text(label)

    return tuple(narrowing.distinct("labels", labels, fit))


def losses(data: Dataset) -> dict[str, str]:
    return _narrow_data(data).losses


def write(data: Dataset, stream: BinaryIO) -> None:
    """Write the data file."""
    for row in rows_of(_narrow_data(data).data):
        stream.write(f"{','.join(['?' if word is None else str(word) for word in row.words])}\n".encode())


def write_names(data: Dataset, stream: BinaryIO) -> None:
    *declarations, target = _narrow_data(data).data.attributes
    lines = [f"| relation: {json.dumps(data.relation)}"]
    if len(target.values) > 1 and all(a.name != _CLASS for a in declarations):
        lines += [f"| class: {json.dumps(target.name)}", f"{', '.join(target.values)}.", ""]
    else:  # only C5.0's form can hold this class, or tell it from an attribute
        lines += [f"{target.name}.", ""]
        declarations.append(target)
    lines += [f"{a.name}: {', '.join(a.values) or 'continuous'}." for a in declarations]
    stream.write("".join(f"{line}\n" for line in lines).encode())

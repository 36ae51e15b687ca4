"""C4.5's two files: `x.names` declares the class and the attributes, and `x.data` holds the rows.

The names file opens with the labels of the class, which is then the last column, or, as for C5.0, with
the name of the attribute that is the class. Comments keep the names of the relation and of the class.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, FormatError
from wekabridge.formats.arff.tokens import shown
from wekabridge.formats.files import MissingFileError, as_utf8, read_bytes
from wekabridge.formats.narrowing import Narrowing
from wekabridge.formats.words import Row, TableBuilder, declared, rows_of

_CLASS = "Class"  # Weka's name for it
_BLANKS = "".join(map(chr, range(33)))
_EXTENSION = re.compile(r"\.(names|data)(?=(\.gz)?\Z)", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_NOTE = re.compile(r'^\| (relation|class): (".*")', re.MULTILINE)
_FIELD = re.compile(r"""[\0- ]*+(?:'([^']*+)'|"([^"]*+)")[\0- ]*+(?=,|\Z)|([^,]*+)""")
_DISCRETE = re.compile(r"discrete +\d+", re.IGNORECASE)
_UNWRITABLE = re.compile(r"""[\0-\x1f,:|'"\ud800-\udfff\ufeff]|\A |[ .]\Z|\A\??\Z""")
_TYPE_WORD = re.compile(r"continuous|ignore|discrete +\d+\Z", re.IGNORECASE)


class _Column(NamedTuple):
    attribute: Attribute
    ignored: bool = False
    open_ended: bool = False  # its labels are whatever the rows hold


def pair(path: Path) -> tuple[Path, Path]:
    """The names file and the data file, given either."""

    def named(extension: str) -> Path:
        def spelled(given: re.Match[str]) -> str:
            return (
                given[0]
                if given[0].lower() == extension
                else extension.upper()
                if given[0].isupper()
                else extension
            )

        return path.with_name(_EXTENSION.sub(spelled, path.name))

    if not _EXTENSION.search(path.name):
        raise FormatError("C4.5 data is two files, whose names must end in .names and .data.", str(path))
    return named(".names"), named(".data")


def read(content: bytes, source: str, encoding: str | None) -> Dataset:
    names, rows = pair(Path(source))
    try:
        contents = [content if path == Path(source) else read_bytes(path) for path in (names, rows)]
    except MissingFileError as error:
        advice = "C4.5 data needs both files. If this one is plain comma-separated values, name it .csv."
        raise MissingFileError(f"{error} {advice}") from None
    return read_pair(contents[0], contents[1], names, rows, encoding)


def read_pair(names: bytes, rows: bytes, names_path: Path, rows_path: Path, encoding: str | None) -> Dataset:
    names_text = as_utf8(names, str(names_path), encoding).decode("utf-8-sig")
    rows_text = as_utf8(rows, str(rows_path), encoding).decode("utf-8-sig")
    notes = {"relation": _EXTENSION.split(names_path.name)[0], "class": _CLASS}
    for key, text in _NOTE.findall(names_text):
        with suppress(ValueError):
            notes[key] = json.loads(text).encode().decode()
    columns, class_name = _columns(names_text, notes["class"], names_path)
    columns = _with_found_labels(columns, rows_text)
    kept = [place for place, column in enumerate(columns) if not column.ignored]
    with _located(names_path, None):
        table = TableBuilder(notes["relation"], [columns[place].attribute for place in kept])
    for number, line in _lines(rows_text):
        fields = _fields(line)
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


@contextmanager
def _located(path: Path, line: int | None) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise FormatError(str(error), str(path), line) from None


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that hold more than a comment, without their final full stop."""
    for number, line in enumerate(_LINE_END.split(text), 1):
        if line := line.partition("|")[0].strip(_BLANKS).removesuffix("."):
            yield number, line


def _fields(line: str) -> list[str]:
    if "'" not in line and '"' not in line:
        return [field.strip(_BLANKS).removesuffix(".") for field in line.split(",")]
    fields, at = [], 0
    while at <= len(line) and (match := _FIELD.match(line, at)):
        fields.append(match[1] or match[2] or (match[3] or "").strip(_BLANKS).removesuffix("."))
        at = match.end() + 1
    return fields


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """The declarations. One goes on to the next line after a comma or a colon."""
    first, parts = 0, []
    for number, line in _lines(text):
        first = first or number
        parts.append(line)
        if not line.endswith((",", ":")):
            yield first, "".join(parts)
            first, parts = 0, []
    if parts:
        yield first, "".join(parts)


def _nominal(name: str, labels: list[str]) -> Attribute:
    if any(":" in label for label in labels) and len(labels) == 1:
        raise DataError("expected a list of labels. The labels of the class come first, as in: yes, no.")
    return declared(name, "nominal", values=[label for label in labels if label])


def _column(entry: str) -> _Column:
    name, colon, rest = entry.partition(":")
    if not colon:
        raise DataError(
            f"expected 'name: continuous.' or 'name: label, label.', found {shown(entry)}. "
            "If this file is only a description, give the data file the extension .csv."
        )
    name, words = ",".join(_fields(name)), _fields(rest)
    kind = words[0].lower() if len(words) == 1 else ""
    if kind in ("continuous", "ignore"):
        return _Column(Attribute(name), ignored=kind == "ignore")
    return _Column(_nominal(name, words), open_ended=bool(_DISCRETE.fullmatch(kind)))


def _columns(text: str, class_name: str, path: Path) -> tuple[list[_Column], str]:
    """The columns of the data file, and the name of the class among them."""
    columns: list[_Column] = []
    for number, entry in _entries(text):
        with _located(path, number):
            columns.append(_column(entry) if columns else _Column(_nominal(class_name, _fields(entry))))
    if not columns:
        raise FormatError("the file declares nothing. It must start with the labels of the class.", str(path))
    first, *others = columns
    for column in others:
        if first.attribute.values == (column.attribute.name,) and not column.ignored:
            return others, column.attribute.name
    return [*others, first], class_name


def _with_found_labels(columns: list[_Column], rows: str) -> list[_Column]:
    found: dict[int, dict[str, None]] = {i: {} for i, column in enumerate(columns) if column.open_ended}
    for _, line in _lines(rows) if found else ():
        for place, word in enumerate(_fields(line)):
            if place in found and word not in ("?", ""):
                found[place][word] = None
    return [
        _Column(replace(c.attribute, values=tuple(found[i]))) if i in found else c
        for i, c in enumerate(columns)
    ]


def _writable(text: str) -> str:
    return _UNWRITABLE.sub("_", text)


def _narrowed(data: Dataset) -> Narrowing:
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
    names = narrowing.distinct("names", [a.name for a in attributes], _writable)
    fitted = [
        replace(a, name=n, values=_labels(narrowing, a.values))
        for a, n in zip(attributes, names, strict=True)
    ]
    narrowing.data = narrowing.data.replace(attributes=fitted, sparse_rows=np.zeros(len(data), bool))
    return narrowing


def _labels(narrowing: Narrowing, labels: tuple[str, ...]) -> tuple[str, ...]:
    def fit(label: str) -> str:
        taken_for_a_type = label == labels[0] and _TYPE_WORD.match(label)
        return "_" * bool(taken_for_a_type) + _writable(label)

    return tuple(narrowing.distinct("labels", labels, fit))


def losses(data: Dataset) -> dict[str, str]:
    return _narrowed(data).losses


def write(data: Dataset, stream: BinaryIO) -> None:
    """Write the data file."""
    for row in rows_of(_narrowed(data).data):
        stream.write(f"{','.join(['?' if word is None else str(word) for word in row.words])}\n".encode())


def write_names(data: Dataset, stream: BinaryIO) -> None:
    *declarations, target = _narrowed(data).data.attributes
    lines = [f"| relation: {json.dumps(data.relation)}"]
    if len(target.values) > 1 and all(a.name != _CLASS for a in declarations):
        lines += [f"| class: {json.dumps(target.name)}", f"{', '.join(target.values)}.", ""]
    else:  # only C5.0's form can hold this class, or tell it from an attribute
        lines += [f"{target.name}.", ""]
        declarations.append(target)
    lines += [f"{a.name}: {', '.join(a.values) or 'continuous'}." for a in declarations]
    stream.write("".join(f"{line}\n" for line in lines).encode())

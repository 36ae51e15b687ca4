"""The declarations of a C4.5 names file, and the lines and fields that its data file has too."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wekabridge.data.attribute import Attribute
from wekabridge.errors import DataError, FormatError
from wekabridge.formats.arff.tokens import excerpt
from wekabridge.formats.files import blamed_on
from wekabridge.formats.words import declare_attribute

_BLANKS = "".join(map(chr, range(33)))
_LINE_END = re.compile(r"\r\n?|\n")
_FIELD = re.compile(r"""[\0- ]*+(?:'([^']*+)'|"([^"]*+)")[\0- ]*+(?=,|\Z)|([^,]*+)""")
_DISCRETE = re.compile(r"discrete +\d+", re.IGNORECASE)
_IF_PROSE = "If this file is only a description, give --from csv."
_DECLARATION = re.compile(r"[^:]+:\s*(?:(?i:continuous|ignore|discrete +\d+)\.?|[^:]*,[^:]*\.)")
# While a line is cut up, an escaped character is held as a lone surrogate, which no decoded text has.
_ESCAPED = re.compile(r"\\([,:|.])")
_HELD = 0xD800
_RELEASED = {_HELD + ord(character): character for character in ",:|."}
COMMENT = rb"\\\||(?P<comment>\|[^\r\n]*+)"


class Column(NamedTuple):
    attribute: Attribute
    ignored: bool = False
    open_ended: bool = False  # its labels are whatever the rows hold


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that hold more than a comment, without their final full stop."""
    for number, line in enumerate(_LINE_END.split(_ESCAPED.sub(lambda m: chr(_HELD + ord(m[1])), text)), 1):
        if line := line.partition("|")[0].strip(_BLANKS).removesuffix("."):
            yield number, line


def is_prose(text: str) -> bool:
    """Whether a names file that cannot be read is a description, as UCI's are, and not a faulty one."""
    lines = [line for whole in _LINE_END.split(text) if (line := whole.partition("|")[0].strip())]
    declarations = sum(bool(_DECLARATION.fullmatch(line)) for line in lines)
    return bool(lines) and 2 * declarations < max(len(lines) - 1, 1)


def fields_of(line: str) -> list[str]:
    fields = _held_fields(line)
    return fields if line.isascii() else [field.translate(_RELEASED) for field in fields]


def _held_fields(line: str) -> list[str]:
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
    for number, line in lines_of(text):
        first = first or number
        parts.append(line)
        if not line.endswith((",", ":")):
            yield first, "".join(parts)
            first, parts = 0, []
    if parts:
        yield first, "".join(parts)


def _nominal(name: str, entry: str) -> Attribute:
    labels = fields_of(entry)
    if ":" in entry and len(labels) == 1:
        raise DataError(f"expected labels. Those of the class come first, as in: yes, no. {_IF_PROSE}")
    return declare_attribute(name, "nominal", values=[label for label in labels if label])


def _column(entry: str) -> Column:
    name, colon, rest = entry.partition(":")
    if not colon:
        found = excerpt(entry.translate(_RELEASED))
        raise DataError(f"expected 'name: continuous.' or 'name: label, label.', found {found}. {_IF_PROSE}")
    name, words = ",".join(fields_of(name)), fields_of(rest)
    kind = words[0].lower() if len(words) == 1 else ""
    if kind in ("continuous", "ignore"):
        return Column(Attribute(name), ignored=kind == "ignore")
    return Column(_nominal(name, rest), open_ended=bool(_DISCRETE.fullmatch(kind)))


def columns_of(text: str, class_name: str, path: Path) -> tuple[list[Column], str]:
    """The columns of the data file, and the name of the class among them."""
    columns: list[Column] = []
    for number, entry in _entries(text):
        with blamed_on(str(path), number):
            columns.append(_column(entry) if columns else Column(_nominal(class_name, entry)))
    if not columns:
        raise FormatError("the file declares nothing. It must start with the labels of the class.", str(path))
    first, *others = columns
    for column in others:
        if first.attribute.values == (column.attribute.name,) and not column.ignored:
            return others, column.attribute.name
    return [*others, first], class_name

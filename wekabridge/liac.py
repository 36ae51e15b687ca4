"""liac-arff's interface on our reader and writer: `from wekabridge import liac as arff`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

from wekabridge.errors import DataError, FormatError, OptionError
from wekabridge.formats import arff, dictionaries
from wekabridge.formats.arff.header import read_header
from wekabridge.formats.arff.tokens import QUOTED_OR_COMMENT, terminate_text
from wekabridge.formats.dictionaries import from_dictionary as to_dataset
from wekabridge.formats.dictionaries import to_dictionary as from_dataset
from wekabridge.formats.files import blamed_on

__all__ = [
    "ArffDecoder",
    "ArffEncoder",
    "ArffException",
    "dump",
    "dumps",
    "from_dataset",
    "load",
    "loads",
    "to_dataset",
]

DENSE, COO, LOD, DENSE_GEN, LOD_GEN = range(5)

ArffException = BadObject = DataError
# One class stands for all of liac-arff's faults in a file.
BadRelationFormat = BadAttributeFormat = BadAttributeType = BadAttributeName = BadLayout = FormatError
BadDataFormat = BadNominalValue = BadNominalFormatting = BadNumericalValue = BadStringValue = FormatError

Source = str | bytes | Iterable[str] | IO[bytes]

_ESCAPES = re.compile(rb"((?:\\u[0-9A-Fa-f]{4})+)|\\.")
_OPENING_COMMENTS = re.compile(rb"(?:\s*+%[^\r\n]*+)*+")


def load(fp: Source, encode_nominal: bool = False, return_type: int = DENSE) -> dict[str, Any]:
    """Read an open file, any other source of lines, or the text itself."""
    if return_type not in range(5):
        raise OptionError(f"return_type must be DENSE, COO, LOD, DENSE_GEN or LOD_GEN, not {return_type!r}.")
    source = str(getattr(fp, "name", "<text>"))
    content = terminate_text(_with_escapes_undone(arff.utf8_of(_bytes_of(fp), source)))
    data, header = arff.read_utf8(content, source), read_header(content)
    type_words = [header.declarations[id(a)].type_word for a in header.attributes]
    with blamed_on(source):
        result = dictionaries.header_of(data, type_words)
    comments = re.findall(rb"% ?([^\r\n]*)", _OPENING_COMMENTS.findall(content[: header.end])[0])
    result["description"] = b"\n".join(line.rstrip(b" ") for line in comments).decode()
    rows_of = dictionaries.dense_rows if return_type in (DENSE, DENSE_GEN) else dictionaries.sparse_rows
    rows: Any = rows_of(data, result, encode_nominal)
    if return_type == COO:
        return result | {"data": _coordinates(rows)}
    return result | {"data": rows if return_type in (DENSE_GEN, LOD_GEN) else list(rows)}


def loads(s: Source, encode_nominal: bool = False, return_type: int = DENSE) -> dict[str, Any]:
    return load(s, encode_nominal, return_type)


def _bytes_of(source: Any) -> bytes:
    if hasattr(source, "read"):
        source = source.read()
    if isinstance(source, str | bytes):
        return source.encode() if isinstance(source, str) else source
    if not isinstance(source, Iterable):
        raise OptionError(
            f"expected an open file or ARFF text, not {source!r}. For a file's name, use wb.read."
        )
    return b"".join(terminate_text(_bytes_of(line)) for line in source)


def _with_escapes_undone(content: bytes) -> bytes:
    """The text without escapes such as \\u00e9, which liac-arff knows inside quotes and Weka does not."""

    def character(escape: re.Match[bytes]) -> bytes:
        if not escape[1]:
            return escape[0]
        text = bytes.fromhex(escape[1].replace(b"\\u", b"").decode()).decode("utf-16-be", "replace")
        return b"".join(b"\\%03o" % ord(c) if c.isascii() else c.encode() for c in text)

    def token(match: re.Match[bytes]) -> bytes:
        return match[0] if match["comment"] else _ESCAPES.sub(character, match[0])

    return re.sub(QUOTED_OR_COMMENT, token, content) if b"\\u" in content else content


def _coordinates(rows: Iterable[dict[int, Any]]) -> tuple[list[Any], list[int], list[int]]:
    values, row_numbers, columns = [], [], []  # type: ignore[var-annotated]
    for number, row in enumerate(rows):
        values += row.values()
        row_numbers += [number] * len(row)
        columns += row
    return values, row_numbers, columns


def dumps(obj: Mapping[str, Any]) -> str:
    # The writer calls every number numeric, and its declarations start on the third line.
    lines = arff.dumps(to_dataset(obj)).split("\n", 2 + len(obj["attributes"]))
    for number, (_, kind) in enumerate(obj["attributes"], 2):
        if isinstance(kind, str) and kind.upper() in dictionaries.NUMERIC_TYPES:
            lines[number] = kind.upper().join(lines[number].rsplit("numeric", 1))
    description = re.split(r"\r\n?|\n", obj["description"]) if obj.get("description") else []
    return "\n".join([*(f"% {line}".rstrip(" ") for line in description), *lines])


def dump(obj: Mapping[str, Any], fp: IO[str]) -> IO[str]:
    fp.write(dumps(obj))
    return fp


class ArffDecoder:
    def decode(self, s: Any, encode_nominal: bool = False, return_type: int = DENSE) -> dict[str, Any]:
        return load(s, encode_nominal, return_type)


class ArffEncoder:
    def encode(self, obj: Mapping[str, Any]) -> str:
        return dumps(obj)

    def iter_encode(self, obj: Mapping[str, Any]) -> Iterator[str]:
        return iter(dumps(obj).split("\n"))

"""liac-arff's interface on our reader and writer: `from wekabridge import liac as arff`."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

from wekabridge.errors import DataError, FormatError, OptionError
from wekabridge.formats import arff, dictionaries
from wekabridge.formats.arff.header import read_header
from wekabridge.formats.arff.tokens import terminated
from wekabridge.formats.dictionaries import from_dictionary as to_dataset
from wekabridge.formats.dictionaries import to_dictionary as from_dataset
from wekabridge.formats.files import as_utf8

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

_OPENING_COMMENTS = re.compile(rb"(?:\s*+%[^\r\n]*+)*+")


def load(
    fp: Iterable[str] | IO[bytes], encode_nominal: bool = False, return_type: int = DENSE
) -> dict[str, Any]:
    """Read an open file, or any other source of lines."""
    text = fp.read() if hasattr(fp, "read") else "".join(f"{line.removesuffix(chr(10))}\n" for line in fp)
    return _decoded(text, str(getattr(fp, "name", "<text>")), encode_nominal, return_type)


def loads(s: str | bytes, encode_nominal: bool = False, return_type: int = DENSE) -> dict[str, Any]:
    return _decoded(s, "<text>", encode_nominal, return_type)


def _decoded(text: str | bytes, source: str, encode_nominal: bool, return_type: int) -> dict[str, Any]:
    if return_type not in range(5):
        raise OptionError(f"return_type must be DENSE, COO, LOD, DENSE_GEN or LOD_GEN, not {return_type!r}.")
    content = text.encode() if isinstance(text, str) else as_utf8(text, source)
    content = terminated(content.removeprefix(codecs.BOM_UTF8))
    data, header = arff.read_utf8(content, source), read_header(content)
    try:
        result = dictionaries.header_of(
            data, [header.declarations[id(a)].type_word for a in header.attributes]
        )
    except DataError as error:
        raise FormatError(str(error), source) from None
    comments = re.findall(rb"% ?([^\r\n]*)", _OPENING_COMMENTS.findall(content[: header.end])[0])
    result["description"] = b"\n".join(line.rstrip(b" ") for line in comments).decode()
    rows_of = dictionaries.dense_rows if return_type in (DENSE, DENSE_GEN) else dictionaries.sparse_rows
    rows: Any = rows_of(data, result, encode_nominal)
    if return_type == COO:
        return result | {"data": _coordinates(rows)}
    return result | {"data": rows if return_type in (DENSE_GEN, LOD_GEN) else list(rows)}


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
        return (loads if isinstance(s, str | bytes) else load)(s, encode_nominal, return_type)


class ArffEncoder:
    def encode(self, obj: Mapping[str, Any]) -> str:
        return dumps(obj)

    def iter_encode(self, obj: Mapping[str, Any]) -> Iterator[str]:
        return iter(dumps(obj).split("\n"))

"""The container of a .wbm file: a ZIP archive of `model.json` and the raw arrays that it refers to."""

import io
import json
import zipfile
import zlib
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from wekabridge.damage import Damaged, require
from wekabridge.errors import DataError
from wekabridge.formats.files import least_packed_size

VERSION = 3
MARK = b"PK\x03\x04"

_FORMAT = "wekabridge model"
_DOCUMENT = "model.json"
_PADDING = "padding"


def write_archive(document: dict[str, Any], stream: BinaryIO) -> None:
    """Each array in `document` becomes a member. The same document always gives the same bytes."""
    arrays: dict[str, bytes] = {}

    def reference(array: NDArray[Any]) -> dict[str, Any]:
        name, kind = f"arrays/{len(arrays)}", array.dtype.newbyteorder("<")
        arrays[name] = array.astype(kind, copy=False).tobytes()
        return {"array": name, "type": kind.str, "shape": array.shape}

    text = json.dumps({"format": _FORMAT, "version": VERSION, **document}, default=reference)
    packed = io.BytesIO()  # a ZIP is written with seeks, which a pipe does not allow
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in {_DOCUMENT: text.encode(), **arrays}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
        # A model of very many zeros would pass for a zip bomb.
        if (lacking := least_packed_size(len(text) + sum(map(len, arrays.values()))) - packed.tell()) > 0:
            archive.writestr(zipfile.ZipInfo(_PADDING), bytes(lacking), zipfile.ZIP_STORED)
    stream.write(packed.getbuffer())


def read_archive(content: bytes) -> dict[str, Any]:
    """The document, with its arrays in place."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _document(archive, len(content))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise Damaged(f"its ZIP archive is cut short or changed ({error})") from None


def _document(archive: zipfile.ZipFile, packed_size: int) -> dict[str, Any]:
    unread = {member.filename: member for member in archive.infolist() if member.filename != _PADDING}
    if packed_size < least_packed_size(size := sum(member.file_size for member in unread.values())):
        raise DataError(f"it unzips to more than {(size - 1) >> 20} MiB, too much for a model of its size.")

    def take(name: str) -> bytes:
        member = unread.pop(name)
        require(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), "it is packed oddly")
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)

    def with_array(entry: dict[str, Any]) -> Any:
        if "array" not in entry:
            return entry
        kind = np.dtype(str(entry["type"]))
        require(kind.kind in "biufSUMm", "an array holds something other than plain values")
        values = np.frombuffer(take(entry["array"]), kind).reshape(entry["shape"])
        return values.astype(kind.newbyteorder("="))

    text = take(_DOCUMENT) if _DOCUMENT in unread else b"{}"
    heading = json.loads(text)
    if heading.get("format") != _FORMAT:
        raise DataError("this is a ZIP archive, but not a model file.")
    if heading["version"] > VERSION:
        raise DataError(
            f"a newer wekabridge wrote this model, in format {heading['version']}; this one reads up to "
            f"{VERSION}. Run: pip install --upgrade wekabridge"
        )
    return dict(json.loads(text, object_hook=with_array))

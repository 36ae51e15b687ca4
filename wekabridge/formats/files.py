"""Getting bytes and text from files and into them, for every format."""

import gzip
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, cast

from charset_normalizer import from_bytes

from wekabridge.errors import DataError, FormatError, OptionError, WekaBridgeError

MOST_UNZIPPED_BYTES = 2 << 30
HIGHEST_ZIP_RATIO = 200
ANY_RATIO_BYTES = 256 << 20  # up to here, a file may be packed as tightly as it likes
STANDARD = Path("-")  # standard input or output

_GZIP_MARK = b"\x1f\x8b"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class FileError(WekaBridgeError, OSError):
    """A file cannot be opened, read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


@contextmanager
def blamed_on(source: str) -> Iterator[None]:
    """Name the file in errors about its data."""
    try:
        yield
    except FormatError:
        raise
    except DataError as error:
        raise FormatError(str(error), source) from None


def is_example(source: str) -> bool:
    """A bare name that is no file's. An example's own name may hold a dot, as in weather.nominal."""
    path = Path(source)
    bare = source == path.name != "-" and path.suffix in ("", ".nominal", ".numeric")
    return bare and not path.is_file()


def read_bytes(path: Path) -> bytes:
    """The content of a file, unzipped if it starts as gzip does."""
    try:
        content = sys.stdin.buffer.read() if path == STANDARD else path.read_bytes()
    except FileNotFoundError:
        raise MissingFileError(f"{path}: there is no such file.") from None
    except OSError as error:
        reason = "it is a folder" if os.path.isdir(path) else error.strerror
        raise FileError(f"{path}: cannot read the file: {reason}.") from None
    return _unzipped(content, str(path)) if content.startswith(_GZIP_MARK) else content


def _unzipped(content: bytes, source: str) -> bytes:
    packed, unpacked = io.BytesIO(content), io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=packed) as stream:
            while unpacked.write(stream.read(1 << 22)):
                limit = min(max(ANY_RATIO_BYTES, HIGHEST_ZIP_RATIO * packed.tell()), MOST_UNZIPPED_BYTES)
                if unpacked.tell() > limit:
                    cause = f"it unzips to more than {limit >> 20} MiB. If you trust it, unzip it first."
                    raise FormatError(cause, source)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"the gzip data is damaged or cut short ({error}).", source) from None
    return unpacked.getvalue()


def as_utf8(content: bytes, source: str, encoding: str | None = None) -> bytes:
    """UTF-8 from UTF-8, UTF-16 with a byte-order mark or Windows-1252, unless `encoding` names another."""
    if encoding is None:
        # With no sample, validity alone decides. Judging by language takes some UTF-8 for Windows-1252.
        match = from_bytes(
            content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        ).best()
        if match is None:
            cause = "this is not text in UTF-8, UTF-16 or Windows-1252. If it is text, name its encoding."
            raise FormatError(cause, source)
        return content if match.encoding == "utf_8" else str(match).encode()
    try:
        return content.decode(encoding).encode()
    except LookupError:
        raise OptionError(f"'{encoding}' is not a text encoding.") from None
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise FormatError(f"this is not {encoding} text ({error.reason}).", source, line) from None


@contextmanager
def replacing(path: Path, zipped: bool = False) -> Iterator[BinaryIO]:
    """A stream that becomes the file at `path` once it is complete. A name in `.gz` is always zipped."""
    with nullcontext(sys.stdout.buffer) if path == STANDARD else _draft_of(path) as stream:
        if zipped or path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packing:
                yield cast(BinaryIO, packing)
        else:
            yield stream


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise FileError(
            f"{path}: cannot write the file: it is a {'folder' if target.is_dir() else 'device'}."
        )
    draft = target.with_name(f".wekabridge-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)
    except FileError:
        raise
    except OSError as error:
        reason = error.strerror if os.path.isdir(target.parent) else "its folder does not exist"
        raise FileError(f"{path}: cannot write the file: {reason}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()

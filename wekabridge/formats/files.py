"""Getting the bytes of a file, for every format."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from wekabridge.errors import DataError, FormatError, OptionError, WekaBridgeError

MOST_UNZIPPED_BYTES = 2 << 30
HIGHEST_ZIP_RATIO = 200
ANY_RATIO_BYTES = 256 << 20  # up to here, a file may be packed as tightly as it likes
STANDARD = Path("-")  # standard input or output
GZIP_MARK = b"\x1f\x8b"

FilePath = str | os.PathLike[str]
File = FilePath | IO[Any]  # a name, or an open file


class FileError(WekaBridgeError, OSError):
    """A file cannot be opened, read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


@contextmanager
def blamed_on(source: str, line: int | None = None) -> Iterator[None]:
    """Name the file, and any line, in errors about its data."""
    try:
        yield
    except FormatError:
        raise
    except DataError as error:
        raise FormatError(str(error), source, line) from None


def is_example(source: str) -> bool:
    """Whether this is a bare name that is no file's. An example's may hold a dot, as in weather.nominal."""
    path = Path(source)
    bare = source == path.name != "-" and path.suffix in ("", ".nominal", ".numeric")
    return bare and not path.is_file()


def is_open(file: object) -> bool:
    """Whether this is an open file, and not the name of one."""
    return hasattr(file, "read") or hasattr(file, "write")


def is_open_as_text(file: object) -> bool:
    return isinstance(file, io.TextIOBase) or hasattr(file, "encoding")


def path_of(file: File) -> Path:
    """The name of a file. One that is open and has no name is called `data`."""
    if is_open(file):
        name = getattr(file, "name", None)
        return Path(name if isinstance(name, str | os.PathLike) and name else "data")
    if not isinstance(file, str | os.PathLike):
        raise OptionError(
            f"expected the name of a file or an open file, not {type(file).__name__}. "
            "For a table in memory, use Dataset.from_frame."
        )
    return Path(file)


def stem_of(path: Path) -> str:
    """The file's name without its extension."""
    if path == STANDARD:
        return "stdin"
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def extension_of(path: Path) -> str:
    """The file's extension in lower case, without its dot or any .gz."""
    _, dot, extension = path.name.lower().removesuffix(".gz").rpartition(".")
    return extension if dot else ""


def read_bytes(file: File) -> bytes:
    """The content of a file, unzipped if it starts as gzip does. Text comes as UTF-8."""
    path = path_of(file)
    stream: Any = file if is_open(file) else sys.stdin.buffer if path == STANDARD else None
    try:
        content = path.read_bytes() if stream is None else stream.read()
        content = content.encode() if isinstance(content, str) else content
    except FileNotFoundError:
        raise MissingFileError(f"{path}: there is no such file.") from None
    except (OSError, ValueError) as error:  # the latter if it is closed, or open in the wrong encoding
        reason = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", None) or error
        raise FileError(f"{path}: cannot read the file: {str(reason).rstrip('.')}.") from None
    return _unzip_content(content, str(path)) if content.startswith(GZIP_MARK) else content


def least_packed_size(unzipped: int) -> int:
    """How large a zipped file must be to hold so many bytes. A smaller one is refused as a zip bomb."""
    return 0 if unzipped <= ANY_RATIO_BYTES else unzipped // HIGHEST_ZIP_RATIO + 1


def _unzip_content(content: bytes, source: str) -> bytes:
    packed, unpacked = io.BytesIO(content), io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=packed) as stream:
            while unpacked.write(stream.read(1 << 22)):
                size = unpacked.tell()
                if size > MOST_UNZIPPED_BYTES or packed.tell() < least_packed_size(size):
                    cause = f"it unzips to more than {(size >> 20) - 4} MiB. If you trust it, unzip it first."
                    raise FormatError(cause, source)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"the gzip data is damaged or cut short ({error}).", source) from None
    return unpacked.getvalue()

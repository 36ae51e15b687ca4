"""Writing a file so that nothing is lost: neither an input, nor what was there if the writing fails."""

import gzip
import io
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from wekabridge.errors import DataError, OptionError
from wekabridge.formats import files
from wekabridge.formats.files import STANDARD, File, FileError, is_open, is_open_as_text, path_of

OVERWRITE_ADVICE = "To replace it, give --overwrite (in Python, overwrite=True)."
_EMPTY_DEFLATE_BLOCK = b"\0\0\0\xff\xff"


def file_identity(path: Path) -> object:
    """What two names of one file share, through links and letter case."""
    try:
        status = os.fstat(0) if path == STANDARD else path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def check_outputs(
    named: Sequence[Path], implied: Sequence[Path] = (), *, inputs: Iterable[Path] = (), overwrite: bool
) -> None:
    """Refuse to write over an input, or twice to one file.

    A file that is read-only needs `overwrite`. So does one whose name is only `implied` by the user's.
    """
    read, written = set(map(file_identity, inputs)), set()
    for path in (*named, *implied):
        identity = path if path == STANDARD else file_identity(path)
        if identity in read:
            raise OptionError(f"{path} is an input, and is never overwritten. Choose another output.")
        if identity in written:
            raise OptionError(
                f"{path} is named twice, and would be overwritten. Give each output its own file."
            )
        written.add(identity)
    for path in implied:
        if os.path.isfile(path) and not overwrite:
            raise FileError(f"{path} exists, and you did not name it as an output. {OVERWRITE_ADVICE}")
    for path in named:
        if _is_read_only(path) and not overwrite:
            raise FileError(f"{path} is read-only. {OVERWRITE_ADVICE}")


def _is_read_only(path: Path) -> bool:
    """Whether a file is marked read-only. Renaming would replace it, and root may write to any."""
    if path == STANDARD or not os.path.isfile(path):
        return False
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


@contextmanager
def replacing(file: File, zipped: bool = False, *, overwrite: bool = False) -> Iterator[BinaryIO]:
    """A stream that becomes the file once it is complete. A name in `.gz` is always zipped."""
    path = path_of(file)
    if is_open(file):
        destination = _stream_into(file)
    elif path == STANDARD:
        destination = _stream_into(sys.stdout.buffer)
    else:
        check_outputs([path], overwrite=overwrite)
        destination, zipped = _draft_of(path), zipped or path.suffix.lower() == ".gz"
    with destination as stream:
        if zipped:
            with _OpenableGzip("", "wb", 6, stream, mtime=0) as packing:
                yield cast(BinaryIO, packing)
        else:
            yield stream


class _OpenableGzip(gzip.GzipFile):
    """A gzip stream that stays within the limits of our reader."""

    _unzipped = _padding = 0

    def write(self, data: Any) -> int:
        self._unzipped += len(data)
        if self._unzipped > files.MOST_UNZIPPED_BYTES:
            limit = files.MOST_UNZIPPED_BYTES >> 20
            raise DataError(f"it would unzip to more than the limit of {limit} MiB. Leave out the .gz.")
        # Very repetitive data would pass for a zip bomb. Empty blocks add half a percent, and mean nothing.
        if (lacking := files.least_packed_size(self._unzipped) - self._padding) > 0:
            self.flush()
            blocks = _EMPTY_DEFLATE_BLOCK * (lacking // len(_EMPTY_DEFLATE_BLOCK) + 10_000)
            self._padding += cast(BinaryIO, self.fileobj).write(blocks)
        return super().write(data)


@contextmanager
def _stream_into(file: Any) -> Iterator[BinaryIO]:
    """A stream into a file that is open already, as bytes or as text."""
    if getattr(file, "closed", False) or (hasattr(file, "writable") and not file.writable()):
        raise FileError(f"{path_of(file)}: the file is not open for writing.")
    if not is_open_as_text(file):
        yield file
        return
    gathered = io.BytesIO()
    yield gathered
    try:
        file.write(gathered.getvalue().decode())
    except UnicodeError:
        raise FileError(
            f"{path_of(file)}: this cannot be written as text. Open the file with 'wb'."
        ) from None


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise FileError(
            f"{path}: cannot write the file: it is a {'folder' if target.is_dir() else 'device'}."
        )
    draft = target.with_name(f".wekabridge-{os.urandom(6).hex()}.tmp")
    with _unwinding_on_termination():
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


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """Let a signal that would end the process do so only after the `finally` blocks inside have run."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    in_main_thread = threading.current_thread() is threading.main_thread()
    taken = [number for number in numbers if in_main_thread and signal.getsignal(number) == signal.SIG_DFL]
    received: list[int] = []

    def unwind(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    for number in taken:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])

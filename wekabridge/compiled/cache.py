"""Numba's disk cache, kept in the user's cache folder and keyed on all the source that a kernel holds."""

import hashlib
import pickle
import re
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile

from wekabridge.cache import cache_folder

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^from (wekabridge[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


@cache
def _read(source: Path) -> tuple[bytes, list[Path]]:
    """A digest of a module, and the modules of this package that it imports as it loads."""
    text, imported = source.read_bytes(), list[Path]()
    for module, names in _IMPORT.findall(text):
        path = _PACKAGE.parent.joinpath(*module.decode().split("."))
        inside = (path / f"{name.decode()}.py" for name in [b"__init__", *re.findall(rb"\w+", names)])
        imported += filter(Path.exists, [path.with_suffix(".py"), *inside])
    return hashlib.sha256(text).digest(), imported


@cache
def _stamp(source: Path) -> str:
    """A digest of all the source that a kernel in a module may be built from: all that the module imports.

    Numba notices a change only in the kernel's own file, so an upgrade would leave stale callees cached.
    """
    reached, pending = {source}, [source]
    while pending:
        new = set(_read(pending.pop())[1]) - reached
        reached |= new
        pending += new
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    digest.update(b"".join(sorted(_read(path)[0] for path in reached)))
    return digest.hexdigest()[:16]


class _Locator:
    """Numba's own locators pass over a folder that they cannot write to, even if it holds the code."""

    def __init__(self, source: Path) -> None:
        self.stamp = _stamp(source)
        self.folder = Path(numba.config.CACHE_DIR or cache_folder() / "compiled") / self.stamp

    @classmethod
    def from_function(cls, _: object, source: str) -> "_Locator":
        return cls(Path(source))

    def ensure_cache_path(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self.folder)

    def get_source_stamp(self) -> str:
        return self.stamp

    def get_disambiguator(self) -> str:
        return "kernel"


class _Files(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes: ClassVar[list[type]] = [_Locator]


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """A file that is cut short or zeroed counts as absent, so that its kernel is compiled again."""

    def load(self, key: Any) -> Any:
        entry = super().load(key)
        # Once an index is lost its files are numbered anew, and one may still hold another signature's code.
        return entry[1] if entry and entry[0] == key else None

    def save(self, key: Any, compiled: Any) -> None:
        super().save(key, (key, compiled))

    def _load_index(self) -> Any:
        return self._load_data(self._index_name) or {}

    def _save_index(self, overloads: Any) -> None:
        self._save_data(self._index_name, overloads)

    def _dump(self, entry: object) -> bytes:
        content: bytes = super()._dump(entry)
        return content + zlib.crc32(content).to_bytes(4)  # unpickling stops before it

    def _load_data(self, name: str) -> Any:
        with suppress(OSError):
            if _is_whole(content := Path(self._data_path(name)).read_bytes()):
                return pickle.loads(content)
        return None


def _is_whole(content: bytes) -> bool:
    return len(content) > 4 and zlib.crc32(content[:-4]).to_bytes(4) == content[-4:]


class KernelCache(FunctionCache):  # type: ignore[misc]
    _impl_class = _Files

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(self._cache_path, self._impl.filename_base, self._impl.locator.stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first load its whole compiler, and SciPy with it: half the time of a small command.
        with suppress(OSError):
            return self._load_overload(signature, context)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # with nowhere to write, each process compiles for itself
            super().save_overload(signature, compiled)

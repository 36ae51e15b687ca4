"""Numba's disk cache, kept in the user's cache folder and keyed on all the source that a kernel holds."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache

from wekabridge.cache import cache_folder

_PACKAGE = Path(__file__).parent
_BORROWED = {"nbtree": ("trees/j48/*.py", "data/folds.py")}  # by folder: what else its kernels call


@cache
def _stamp(folder: Path) -> str:
    """A digest of all the source that a kernel in `folder` may be built from.

    Numba notices a change only in the kernel's own file, so an upgrade would leave stale callees in
    the cache. Kernels call into their own folder, the folders above it, javalike and `_BORROWED`.
    """
    folders = {folder, *folder.parents, _PACKAGE / "javalike"}
    sources = [
        path for f in folders if f != _PACKAGE and f.is_relative_to(_PACKAGE) for path in f.glob("*.py")
    ]
    sources += [path for pattern in _BORROWED.get(folder.name, ()) for path in _PACKAGE.glob(pattern)]
    digest = hashlib.sha256(b"checked" if numba.config.BOUNDSCHECK else b"")
    for path in sorted([_PACKAGE / "compiled.py", *sources]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


class _Locator:
    """Numba's own locators pass over a folder that they cannot write to, even if it holds the code."""

    def __init__(self, source: Path) -> None:
        self.stamp = _stamp(source.parent)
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


class KernelCache(FunctionCache):  # type: ignore[misc]
    _impl_class = _Files

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first load its whole compiler, and SciPy with it: half the time of a small command.
        with suppress(OSError):
            return self._load_overload(signature, context)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # with nowhere to write, each process compiles for itself
            super().save_overload(signature, compiled)

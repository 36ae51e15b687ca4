"""How this package uses Numba.

Compiled functions never allocate: Python hands them their work arrays. That lets them run without
Numba's reference counting, which otherwise costs more than the work at the small nodes of a tree.
"""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from wekabridge.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# Casts for compiled code. An unsigned index spares the test for a negative one, which shows in hot loops.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)

_PACKAGE = Path(__file__).parent
_BORROWED = {"nbtree": ("trees/j48/*.py", "data/folds.py")}  # by folder: what else its kernels call
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    users_folder = numba.config.CACHE_DIR
    stamp = _stamp(Path(function.__code__.co_filename).parent)
    numba.config.CACHE_DIR = str(Path(users_folder or cache_folder() / "compiled") / stamp)
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = users_folder


def routine(function: F) -> F:
    """Compile a function that only compiled code calls."""
    return cast(F, _for_plain_types(numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)))


def inlined(function: F) -> F:
    """A routine that is merged into its callers, for short or very frequent calls."""
    return cast(
        F, _for_plain_types(numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))
    )


def pasted(function: F) -> F:
    """A routine whose source is pasted into its callers.

    Only such a routine can return part of an array. It also suits a long routine with one caller,
    which would otherwise be optimised again at every level of the calls above it.
    """
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def _for_plain_types(dispatcher: Any) -> Any:
    """Left alone, Numba compiles a routine again for each constant that it is called with."""
    resolve, plain = dispatcher.get_call_template, numba.core.types.unliteral
    dispatcher.get_call_template = lambda args, kws: resolve(tuple(map(plain, args)), kws)
    return dispatcher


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
    digest = hashlib.sha256()
    for path in sorted([Path(__file__), *sources]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def on_first_compile(notify: Callable[[], None]) -> AbstractContextManager[object]:
    """Within this context, call `notify` once if a kernel turns out not to be in the cache."""

    class Listener(event.Listener):  # type: ignore[misc]
        notified = False

        def on_start(self, _: object) -> None:
            if not self.notified:
                self.notified = True
                notify()

        def on_end(self, _: object) -> None:
            pass

    return cast(AbstractContextManager[object], event.install_listener("numba:compile", Listener()))

"""How this package uses Numba.

Compiled functions never allocate: Python hands them their work arrays. That lets them run without
Numba's reference counting, which otherwise costs more than the work at the small nodes of a tree.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from wekabridge.kernel_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

# Casts for compiled code. An unsigned index spares the test for a negative one, which shows in hot loops.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(F, dispatcher)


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

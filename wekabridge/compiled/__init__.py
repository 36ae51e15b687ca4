"""How this package uses Numba.

Compiled functions never allocate: Python hands them their work arrays. That lets them run without
Numba's reference counting, which otherwise costs more than the work at the small nodes of a tree.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

import numpy as np
from numba.core import event

from wekabridge.compiled.dispatchers import Kernel, Routine

F = TypeVar("F", bound=Callable[..., Any])

# Casts for compiled code. An unsigned index spares the test for a negative one, which shows in hot loops.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    return cast(F, Kernel(function))


def routine(function: F) -> F:
    """Compile a function that only compiled code calls."""
    return cast(F, Routine(function))


def inlined(function: F) -> F:
    """A routine that is merged into its callers, for short or very frequent calls."""
    return cast(F, Routine(function, forceinline=True))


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

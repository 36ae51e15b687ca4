"""Linear algebra whose result does not depend on the number of cores."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

_lock = threading.Lock()  # the limit holds for the whole process


@cache
def _libraries() -> Any:
    import_module("scipy.linalg")  # only libraries that are loaded can be found
    return import_module("threadpoolctl").ThreadpoolController().select(user_api="blas")


@contextmanager
def one_thread() -> Iterator[None]:
    """BLAS rounds differently for each number of threads, and rounding picks among equal components."""
    with _lock, _libraries().limit(limits=1):
        yield

"""How far a native fit has come. Nothing is printed: whoever wants to know passes a callback."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

_callback: ContextVar[Callable[[float], None] | None] = ContextVar("progress", default=None)


@contextmanager
def reporting(callback: Callable[[float], None] | None) -> Iterator[None]:
    """Within this context, a fit calls `callback` now and then with an estimate of the share that is done.

    An exception from the callback ends the fit.
    """
    token = _callback.set(callback)
    try:
        yield
    finally:
        _callback.reset(token)


def report(share: float) -> None:
    if callback := _callback.get():
        callback(share)


def part(index: int, count: int) -> AbstractContextManager[None]:
    """Within this context, shares are those of one of `count` equal parts of the job."""
    report(index / count)
    outer = _callback.get()
    return reporting(outer and (lambda share: outer((index + share) / count)))

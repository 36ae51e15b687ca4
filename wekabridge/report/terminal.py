"""Progress on a terminal, and results as JSON."""

import json
import math
import shutil
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from wekabridge.errors import DataWarning
from wekabridge.progress import reporting

_CLEAR_LINE = "\r\x1b[K"
_BAR_WIDTH = 30
_NOTES_SHOWN = 20


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A function that rewrites one line of stderr, which is cleared at the end. Silent off a terminal."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(
                _CLEAR_LINE + text[: shutil.get_terminal_size().columns - 1],
                end="",
                file=sys.stderr,
                flush=True,
            )

    try:
        yield show
    finally:
        show("")


def _bar(share: float, text: str, started: float) -> str:
    bar = ("#" * int(_BAR_WIDTH * share)).ljust(_BAR_WIDTH, "-")
    return f"[{bar}] {text}, {timedelta(seconds=int(time.monotonic() - started))}"


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """A function that takes how many `unit` are done and how many there are, and draws the status line."""
    started = time.monotonic()

    def draw(done: int, total: int) -> None:
        show(_bar(done / total, f"{done} of {total} {unit}", started))

    with status_line() as show:
        yield draw


@contextmanager
def fit_progress(job: str) -> Iterator[None]:
    """Show how far the native fits within this context have come."""
    started, shown = time.monotonic(), -1

    def draw(share: float) -> None:
        nonlocal shown
        if int(100 * share) > shown:
            shown = int(100 * share)
            show(_bar(share, f"{job}, {shown}%", started))

    with status_line() as show, reporting(draw):
        draw(0)
        yield


@contextmanager
def announcing_compilation() -> Iterator[None]:
    """Say why the first run is slow, if this turns out to be it."""
    from wekabridge.compiled import on_first_compile

    def announce() -> None:
        if sys.stderr.isatty():
            notice = "Compiling for this machine. That takes up to half a minute, and later runs skip it."
            print(_CLEAR_LINE + notice, file=sys.stderr, flush=True)

    with on_first_compile(announce):
        yield


@contextmanager
def printing_notes() -> Iterator[None]:
    """Print each DataWarning once, on stderr. A terminal gets the first few, and a file all."""
    printed: set[str] = set()

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if not issubclass(category, DataWarning):
            show_other(message, category, *place, **more)
        elif str(message) not in printed:
            printed.add(str(message))
            if not sys.stderr.isatty():
                print(message, file=sys.stderr)
            elif len(printed) <= _NOTES_SHOWN + 1:
                rest = "There are more notes. To read them all, send stderr to a file."
                print(f"{_CLEAR_LINE}{message if len(printed) <= _NOTES_SHOWN else rest}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.simplefilter("always", DataWarning)
        show_other, warnings.showwarning = warnings.showwarning, show
        yield


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(result: dict[str, Any]) -> None:
    """JSON has no NaN or infinity, so they become null."""
    print(json.dumps(_finite(result), indent=2))

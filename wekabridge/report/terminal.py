"""What the commands print with: progress, notes and JSON."""

import json
import math
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from wekabridge.errors import DataWarning
from wekabridge.progress import reporting

_CLEAR_LINE = "\r\x1b[K"
_NOTES_SHOWN = 20


@contextmanager
def _bar(form: str, **options: Any) -> Iterator[Any]:
    """A line of stderr, which is cleared at the end. Off a terminal there is none, and tqdm is not loaded."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(bar_format=form, leave=False, miniters=0, **options) as bar:
        yield bar


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A function that rewrites one line of a terminal."""
    with _bar("{desc}") as bar:
        yield (lambda text: None) if bar is None else bar.set_description_str


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """A function that takes how many `unit` are done and how many there are, and draws a bar."""

    def draw(done: int, total: int) -> None:
        if bar is not None:
            bar.total, bar.n = total, done
            bar.refresh()

    with _bar("|{bar:30}| {n} of {total} {unit}, {elapsed}", unit=unit, total=0) as bar:
        yield draw


@contextmanager
def fit_progress(job: str) -> Iterator[None]:
    """Show how far the native fits within this context have come."""
    with (
        _bar("|{bar:30}| {desc}, {percentage:.0f}%, {elapsed}", desc=job, total=100) as bar,
        reporting(None if bar is None else lambda share: bar.update(max(0, int(100 * share) - bar.n))),
    ):
        yield


@contextmanager
def announcing_compilation() -> Iterator[None]:
    """Say why the first run is slow, if this turns out to be it."""
    from wekabridge.compiled import on_first_compile

    def announce() -> None:
        if sys.stderr.isatty():
            notice = "Compiling for this machine, in up to twenty seconds a learner. Later runs skip it."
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

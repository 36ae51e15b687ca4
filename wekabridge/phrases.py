"""Counts and short lists in words, and rows of text lined up in columns."""

from collections.abc import Callable, Sequence
from typing import Any


def count_text(count: float, noun: str) -> str:
    """Such as "1 row" or "2 rows"."""
    return f"{count:.0f} {noun}" if count == 1 else f"{count:.0f} {noun}s"


def list_with_count(items: Sequence[Any], most: int = 3, spell: Callable[[Any], str] = str) -> str:
    """Such as "a, b, c and 4 more"."""
    text = ", ".join(map(spell, items[:most]))
    return f"{text} and {len(items) - most} more" if len(items) > most else text


def align_columns(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """`alignments` has `<` or `>` for each column."""
    layout = [f"{side}{max(map(len, cells))}" for side, *cells in zip(alignments, *rows, strict=True)]
    return "\n".join("  ".join(map(format, row, layout)).rstrip() for row in rows)

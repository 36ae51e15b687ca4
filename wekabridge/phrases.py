"""Counts in words, and rows of text lined up in columns."""

from collections.abc import Sequence


def count_text(count: float, noun: str) -> str:
    """Such as "1 row" or "2 rows"."""
    return f"{count:.0f} {noun}" if count == 1 else f"{count:.0f} {noun}s"


def align_columns(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """`alignments` has `<` or `>` for each column."""
    layout = [f"{side}{max(map(len, cells))}" for side, *cells in zip(alignments, *rows, strict=True)]
    return "\n".join("  ".join(map(format, row, layout)).rstrip() for row in rows)

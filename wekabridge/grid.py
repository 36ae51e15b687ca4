"""Rows of text, lined up in columns."""

from collections.abc import Sequence


def aligned(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """`alignments` has `<` or `>` for each column."""
    layout = [f"{side}{max(map(len, cells))}" for side, *cells in zip(alignments, *rows, strict=True)]
    return "\n".join("  ".join(map(format, row, layout)).rstrip() for row in rows)

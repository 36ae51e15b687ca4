"""Finding the row of names among the first rows of a sheet."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wekabridge.errors import FormatError

ROWS_SEARCHED = 100

Row = tuple[int, list[str]]  # its line, and its cells

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
_YEAR = re.compile(r"(19|20)\d\d")


def filled(cells: Sequence[str]) -> list[str]:
    return [text for cell in cells if (text := cell.strip())]


def commonest(counts: Sequence[int]) -> int:
    """The larger one wins a tie."""
    return max(Counter(counts).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def _is_preamble(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is a title, a comment or a row of group names."""
    line, cells = row
    if not below:
        return False
    length = commonest([len(cells) for _, cells in below])
    width = len({place for _, cells in below for place, cell in enumerate(cells) if cell.strip()})
    n_filled, following = len(filled(cells)), filled(below[0][1])
    if cells[0].startswith(("#", "```")) and (len(cells) != length or n_filled == 1 < width):
        return True
    if n_filled >= width or (n_filled == width - 1 and not cells[0].strip()):
        return False
    if n_filled == 1 and width > 2:
        return True
    if 2 * n_filled > width and len(cells) >= length - 1 and below[0][0] == line + 1:
        return False
    names_follow = len(following) >= max(width - 1, 2) and not any(map(is_number, following))
    return names_follow or (len(following) < width and _is_preamble(below[0], below[1:]))


def _looks_like_data(cells: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether a row has numbers wherever the rows below have. Years and pandas' 0, 1, 2 are names."""
    numeric = []
    for place, cell in enumerate(cells):
        column = filled([row[place] for _, row in below if place < len(row)])
        if cell.strip() not in ("", "?", "NA") and 2 * sum(map(is_number, column)) > len(column):
            numeric.append(cell.strip())
    if not numeric or not all(map(is_number, numeric)):
        return False
    counting = numeric == [str(number) for number in range(len(numeric))]
    years = all(map(_YEAR.fullmatch, numeric)) and all(a < b for a, b in pairwise(numeric))
    return len(numeric) < 2 or not (counting or years)


def _recurs_below(cells: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether most of a row's words are values of their own columns. The names may be repeated whole."""
    others = [row for _, row in below if row != cells]
    recurring = [
        any(place < len(row) and row[place].strip() == cell.strip() for row in others)
        for place, cell in enumerate(cells)
        if cell.strip() and not is_number(cell)
    ]
    return sum(recurring) > max(1, len(recurring) / 2)


def header_of(rows: Sequence[Row], header_row: int | None, source: str) -> tuple[Row | None, list[str]]:
    """The row of names, or None if the user says there is none, and a note on any rows above it."""
    rows = [row for row in rows if filled(row[1])]
    if not rows:
        raise FormatError("the file is empty.", source)
    if header_row == 0:
        return None, []
    if header_row is not None:
        chosen = next((row for row in rows if row[0] == header_row), None)
        if chosen is None:
            raise FormatError("there are no names on this line. Correct --header-row.", source, header_row)
        return chosen, []
    at = next(at for at, row in enumerate(rows) if not _is_preamble(row, rows[at + 1 :]))
    line, cells = rows[at]
    numbers = _looks_like_data(cells, rows[at + 1 :])
    if numbers or _recurs_below(cells, rows[at + 1 :]):
        raise FormatError(
            f"this row has {'numbers' if numbers else 'values'} where names are expected. If the file has no "
            f"names, give --header-row 0; if these are the names, --header-row {line}.",
            source,
            line,
        )
    note = f"The names are on line {line}; the text above is left out. To change that, give --header-row."
    return rows[at], [note] * (at > 0)

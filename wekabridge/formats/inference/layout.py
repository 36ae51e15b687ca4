"""Finding the row of names among the first rows of a sheet."""

from collections.abc import Callable, Sequence
from statistics import multimode
from typing import NamedTuple

from wekabridge.errors import FormatError
from wekabridge.formats.inference.choices import Choices
from wekabridge.formats.inference.first_row import fits_columns, is_number, role_of

ROWS_SEARCHED = 100

Row = tuple[int, list[str]]  # its line, and its cells


class SheetLayout(NamedTuple):
    names: list[str] | None
    start: int  # the line of the names, or else of the first row
    notes: tuple[str, ...] = ()


def filled_cells(cells: Sequence[str]) -> list[str]:
    return [text for cell in cells if (text := cell.strip())]


def commonest(counts: Sequence[int]) -> int:
    """The commonest count, or 0 if there is none. The larger one wins a tie."""
    return max(multimode(counts), default=0)


def _is_preamble(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is a title, a comment or a row of group names."""
    line, cells = row
    if not below:
        return False
    length = commonest([len(cells) for _, cells in below])
    width = len({place for _, cells in below for place, cell in enumerate(cells) if cell.strip()})
    n_filled, following = len(filled_cells(cells)), filled_cells(below[0][1])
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


def layout_of(
    rows: Sequence[Row], choices: Choices, source: str, marked_as_names: Callable[[int], bool]
) -> SheetLayout:
    """Where the table starts among the first rows that are not empty, and whether with names.

    `marked_as_names` tells whether the file itself sets a line apart from those below.
    """
    if not rows:
        raise FormatError("the file is empty.", source)
    if choices.header_row == 0:
        return SheetLayout(None, rows[0][0])
    if choices.header_row is not None:
        if (names := dict(rows).get(choices.header_row)) is None:
            cause = "there are no names on this line. Correct --header-row."
            raise FormatError(cause, source, choices.header_row)
        return SheetLayout(names, choices.header_row)
    at = next(at for at, row in enumerate(rows) if not _is_preamble(row, rows[at + 1 :]))
    (line, cells), below = rows[at], [cells for _, cells in rows[at + 1 :]]
    role = "names" if marked_as_names(line) else role_of(cells, below, choices.marks)
    if role == "either":
        raise FormatError(
            "this row could be names, or data. If the file has no names, give --header-row 0; if these are "
            f"the names, --header-row {line}.",
            source,
            line,
        )
    if role == "names":
        note = f"The names are on line {line}; the text above is left out. To change that, give --header-row."
        return SheetLayout(cells, line, (note,) if at else ())
    while at and fits_columns(rows[at - 1][1], [cells, *below], choices.marks):
        at -= 1  # a row with many missing values has the look of a title
    line, above = rows[at][0], ", and the text above is left out" if at else ""
    note = f"Line {line} is like the rows below, so it is data{above}."
    return SheetLayout(None, line, (f"{note} If it holds names, give --header-row {line}.",))

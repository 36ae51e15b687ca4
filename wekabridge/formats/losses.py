"""Refusing to write what a format cannot hold, until the user accepts that."""

from collections.abc import Collection
from typing import Any

from wekabridge.data.dataset import Dataset
from wekabridge.errors import FormatError, OptionError

LOSSES = {
    "weights": "the weights of rows and attributes",
    "strings": "string attributes, or characters that the format lacks",
    "dates": "the date type, or the finest part of a time",
    "labels": "the text of nominal labels",
    "missing": "the difference between a missing value and another",
    "names": "the names of attributes",
    "relational": "relational attributes",
    "order": "the order of attributes",
}


def _rounded_dates(data: Dataset) -> tuple[Dataset, list[str]]:
    """The data with its dates in whole milliseconds, and the attributes that this changes."""
    fine = [i for i, a in enumerate(data.attributes) if a.type == "date" and (data.column(i) % 1 > 0).any()]
    if not fine:
        return data, []
    cells = data.to_numpy()
    cells[:, fine] = cells[:, fine].round()
    return data.replace(cells=cells), [data.attributes[i].name for i in fine]


def accept_losses(
    data: Dataset, target: Any, lose: str | Collection[str], path: str
) -> tuple[Dataset, tuple[str, ...]]:
    """The data to write in the format `target`, and a note on each loss."""
    kinds = {lose} if isinstance(lose, str) else set(lose)
    if unknown := kinds - {*LOSSES, "all"}:
        raise OptionError(
            f"'{min(unknown)}' is not a kind of loss. The kinds are {', '.join(LOSSES)} and all."
        )
    data, rounded = _rounded_dates(data) if target.finest_date >= 1 else (data, [])
    losses: dict[str, str] = target.module.losses(data)
    if rounded:
        losses.setdefault("dates", f"times in {', '.join(rounded)} that are not whole milliseconds")
    if refused := [kind for kind in losses if not kinds & {kind, "all"}]:
        flags = " ".join(f"--lose-{kind}" for kind in refused)
        raise FormatError(
            f"{target.title} would lose {'; and '.join(losses[kind] for kind in refused)}. "
            f"To accept that, give {flags} (in Python, lose={refused}).",
            path,
        )
    return data, tuple(f"Lost: {phrase}." for phrase in losses.values())

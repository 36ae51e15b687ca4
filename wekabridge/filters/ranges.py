"""Weka's ranges of columns, such as `first-3,5,last`."""

import re

from wekabridge.errors import DataError

_ITEM = re.compile(r"(first|last|\d{1,9})(?:-(first|last|\d{1,9}))?", re.IGNORECASE | re.ASCII)


def range_items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def is_range(text: str) -> bool:
    return all(_ITEM.fullmatch(item) for item in range_items(text))


def listed_columns(text: str, width: int) -> list[int]:
    """The indices from 0, in the order of the items. An item runs upwards whichever end comes first."""
    columns = list[int]()
    for item in range_items(text):
        ends = [int({"first": 1, "last": width}.get(end, end)) for end in item.lower().split("-")]
        if not 1 <= min(ends) <= max(ends) <= width:
            raise DataError(f"the range {item} is outside the columns, which are numbered from 1 to {width}.")
        columns += range(min(ends) - 1, max(ends))
    return columns

"""Weka's ranges of columns, such as `first-3,5,last`, in which a column may also go by its name."""

import re

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, did_you_mean, warn

_POSITION = re.compile(r"first|last|\d{1,9}", re.IGNORECASE | re.ASCII)
_POSITIONS = re.compile(rf"({_POSITION.pattern})(-({_POSITION.pattern}))?", _POSITION.flags)


def range_items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def holds_names(text: str) -> bool:
    """Whether it has an item that Weka cannot read."""
    return not all(map(_POSITIONS.fullmatch, range_items(text)))


def counted_columns(data: Dataset) -> list[int]:
    """The columns that a range counts: all, but for a class that was given apart from them."""
    apart = data.class_index if data.origin.class_apart else None
    return [at for at in range(len(data.attributes)) if at != apart]


class _Columns:
    """The columns that a range counts, each by its place among them."""

    def __init__(self, data: Dataset) -> None:
        self.indices = counted_columns(data)
        self._places = {data.attributes[at].name: place for place, at in enumerate(self.indices)}
        self._have_names = data.origin.column_names == "text"

    def _by_position(self, word: str) -> int | None:
        if not _POSITION.fullmatch(word):
            return None
        number = int({"first": 1, "last": len(self.indices)}.get(word.lower(), word))
        return number - 1 if 1 <= number <= len(self.indices) else None

    def _by_name(self, word: str) -> int | None:
        if word in self._places:
            return self._places[word]
        alike = [place for name, place in self._places.items() if name.strip().casefold() == word.casefold()]
        return alike[0] if len(alike) == 1 else None

    def _span(self, start: str, end: str, by_name: bool) -> range | None:
        ends = [self._by_position(word) for word in (start, end)]
        if by_name:
            ends = [
                self._by_name(word) if at is None else at for word, at in zip((start, end), ends, strict=True)
            ]
        found = [at for at in ends if at is not None]
        return range(min(found), max(found) + 1) if len(found) == 2 else None

    def places_of(self, item: str) -> range:
        """As in Weka, an item runs upwards whichever end comes first. What Weka can read is never a name."""
        start, _, end = item.partition("-")
        if _POSITIONS.fullmatch(item) and (span := self._span(start, end or start, by_name=False)):
            own = self._places.get(item)
            if self._have_names and own is not None and list(span) != [own]:
                warn(f"The range {item} is read as a position. The column of that name is {own + 1}.")
            return span
        if (place := self._by_name(item)) is not None:
            return range(place, place + 1)
        if _POSITIONS.fullmatch(item):
            raise DataError(
                f"the range {item} is outside the columns, which are numbered from 1 to {len(self.indices)}."
            )
        for dash in re.finditer("-", item):
            if span := self._span(item[: dash.start()], item[dash.end() :], by_name=True):
                return span
        raise DataError(f"there is no column '{item}'.{did_you_mean(item, self._places)}")


def listed_columns(text: str, data: Dataset) -> list[int]:
    """The indices from 0, in the order of the items."""
    columns = _Columns(data)
    return [columns.indices[place] for item in range_items(text) for place in columns.places_of(item)]


def numbered_range(text: str, data: Dataset) -> str:
    """The range as Weka must be given it: with numbers for names, and for a `last` that is not the class."""
    columns, items = _Columns(data), []
    for item in range_items(text):
        if holds_names(item) or data.origin.class_apart or item in data.names:
            span = columns.places_of(item)
            item = "-".join(str(columns.indices[place] + 1) for place in dict.fromkeys([span[0], span[-1]]))
        items.append(item)
    return ",".join(items)

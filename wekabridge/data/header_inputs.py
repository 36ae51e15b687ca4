"""What a header asks of new rows. It is worked out once, since one row takes less time to predict."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from wekabridge.arrays import Floats
from wekabridge.data.column_matching import AbsentColumnsError, input_places
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.gathering import PLAIN_NUMBERS, PLAIN_VALUES, plain_array, plain_cells
from wekabridge.data.frames.tables import column_labels, column_names_of, names_of
from wekabridge.data.origin import ColumnNames

_NO_VALUE = -1  # the place of a None after a row's own values


class Places(NamedTuple):
    """Where a table has what a header needs."""

    inputs: Sequence[int]  # by attribute other than the class
    cells: Sequence[int]  # by attribute, with `_NO_VALUE` for the class and those that are ignored


class HeaderInputs:
    def __init__(self, header: Dataset) -> None:
        attributes, self._class_index = header.attributes, header.class_index
        self.features = attributes[: header.class_index] + attributes[header.class_index + 1 :]
        self.names = tuple(a.name for a in self.features)
        self.ignored = [name in header.origin.ignored for name in self.names]
        self.all_numeric = all(a.type == "numeric" for a in self.features)
        self.is_one_text = [a.type for a in self.features] == ["string"]
        self._all_plain = all(a.type in ("numeric", "nominal") for a in self.features)
        self.codes = [
            {label: code for code, label in enumerate(a.values)} if a.type == "nominal" else None
            for a in self.features
        ]
        self._codes_by_cell = [*self.codes[: header.class_index], None, *self.codes[header.class_index :]]
        self.in_order = self._places(range(len(self.names)))
        self._last: tuple[Any, Places | tuple[str, frozenset[str]]] = (None, self.in_order)

    def _places(self, inputs: Sequence[int]) -> Places:
        cells = [_NO_VALUE if ignored else at for at, ignored in zip(inputs, self.ignored, strict=True)]
        cells.insert(self._class_index, _NO_VALUE)
        return Places(inputs, cells)

    def places_in(self, frame: Any, header: Dataset) -> Places:
        if tuple(column_labels(frame)) == self.names:
            return self.in_order
        return self._places_among(tuple(names_of(frame)), column_names_of(frame), header)

    def _places_among(self, names: tuple[str, ...], kind: ColumnNames, header: Dataset) -> Places:
        """As `input_places`. The outcome for the last table's names is remembered."""
        if names == self.names:
            return self.in_order
        asked, found = self._last
        if asked != (names, kind):
            try:
                found = self._places(input_places(names, kind, header))
            except AbsentColumnsError as error:
                found = str(error), error.names
            self._last = (names, kind), found
        if isinstance(found, Places):
            return found
        raise AbsentColumnsError(*found)

    def plain_row(self, values: list[Any], places: Places) -> list[Any] | None:
        """A row's cells, with None or NaN for a missing one, if its values are just what the header holds."""
        values.append(None)
        cells = [values[place] for place in places.cells]
        if self.all_numeric and PLAIN_NUMBERS.issuperset(map(type, cells)):
            return cells
        return plain_cells(cells, self._codes_by_cell) if self._all_plain else None

    def plain_dict(self, row: dict[Any, Any], header: Dataset) -> Floats | None:
        """The matrix for a dict of one row's values, if those are plain."""
        names, values = tuple(row), list(row.values())
        if names == self.names and not header.origin.ignored:
            places = self.in_order
        elif set(map(type, names)) == {str} and PLAIN_VALUES.issuperset(map(type, values)):
            places = self._places_among(names, "text", header)
        else:
            return None
        cells = plain_array(self.plain_row(values, places))
        return None if cells is None else cells[None]


_INPUTS: WeakKeyDictionary[Dataset, HeaderInputs] = WeakKeyDictionary()


def inputs_of(header: Dataset) -> HeaderInputs:
    return _INPUTS.get(header) or _INPUTS.setdefault(header, HeaderInputs(header))

"""A Dataset with the columns and types that are wished for, from a sheet or from another Dataset."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from wekabridge.arrays import codes_of
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.dates import date_texts, iso_pattern
from wekabridge.data.frames.from_frames import Encoded
from wekabridge.data.targets import declaring
from wekabridge.errors import FormatError
from wekabridge.formats.inference.arrow import Levels, texts_of
from wekabridge.formats.inference.labels import levels_of_numbers
from wekabridge.formats.inference.sheet import Sheet
from wekabridge.formats.inference.typist import Typist, Wish

Table = Dataset | Sheet
# For each column of the result, its place in the table, or None to leave it missing, and what it is to be.
Plan = Sequence[tuple[int | None, Wish]]


def built(table: Table, plan: Plan, typist: Typist) -> Dataset:
    class_index = next(at for at, (_, wish) in enumerate(plan) if wish.is_class)
    if isinstance(table, Sheet):
        return _from_sheet(table, plan, typist).with_class(class_index)
    return _from_dataset(table, plan, typist).with_class(class_index)


def _absent(attribute: Any, n_rows: int) -> Encoded:
    return Encoded(attribute, np.full(n_rows, np.nan), [""] if attribute.type == "string" else None)


def _from_sheet(sheet: Sheet, plan: Plan, typist: Typist) -> Dataset:
    cells = np.empty((len(sheet.lines), len(plan)))
    attributes, pools = [], {}
    for at, (place, wish) in enumerate(plan):
        if place is None:
            column = _absent(wish.attribute, len(cells))
        else:
            column = typist.from_texts(sheet.names[place], sheet.columns[place], wish, sheet.facts[place])
        cells[:, at] = column.cells
        attributes.append(wish.attribute or column.attribute)
        if column.pool is not None:
            pools[at] = column.pool
    return Dataset(sheet.relation, attributes, cells, pools=pools, origin=typist.origin)


def _levels(column: Encoded) -> Levels:
    attribute, cells = column.attribute, column.cells
    if attribute.type == "numeric":
        return levels_of_numbers(cells)
    if attribute.type == "date":
        dates = np.unique(cells[~np.isnan(cells)])
        codes = np.where(np.isnan(cells), -1, np.searchsorted(dates, cells))
        return Levels(codes, texts_of(date_texts(dates, iso_pattern(dates))))
    levels = Levels(codes_of(cells), texts_of(column.pool or attribute.values))
    return levels.keeping(np.isin(np.arange(len(levels.texts)), levels.codes))


def _retyped(data: Dataset, place: int, wish: Wish, typist: Typist) -> Encoded | None:
    """The column as it is to be, or None if its cells are that already."""
    attribute = data.attributes[place]
    wanted = wish.attribute or attribute
    if "relational" in (attribute.type, wish.type):
        if wish.type not in (None, attribute.type) or wanted.attributes != attribute.attributes:
            cause = (
                f"{attribute.name} cannot change to or from a relational attribute, or its own attributes."
            )
            raise FormatError(cause, typist.source)
        return None
    same = wish.type in (None, attribute.type) and wanted.values == attribute.values
    if same and (not typist.missing or attribute.type == "date"):
        return None
    column = Encoded(attribute, data.column(place), data.pools.get(place))
    if same and attribute.type == "numeric":
        return column._replace(cells=typist.without_marked_numbers(column.cells))
    if same and attribute.type == "nominal" and not wish.attribute:
        kept = tuple(label for label in attribute.values if label not in set(typist.missing) - {""})
        wish = wish._replace(attribute=replace(attribute, values=kept))
    wish = wish._replace(type=wish.type or attribute.type)
    column = typist.from_levels(attribute.name, _levels(column), wish, typist.decimal)
    return column._replace(attribute=replace(column.attribute, weight=attribute.weight))


def _from_dataset(data: Dataset, plan: Plan, typist: Typist) -> Dataset:
    by_column = data if isinstance(data.cells, np.ndarray) else data.replace(cells=data.cells.tocsc())
    attributes: list[Attribute] = []
    pools, changed = {}, {}
    for at, (place, wish) in enumerate(plan):
        column = (
            _absent(wish.attribute, len(data)) if place is None else _retyped(by_column, place, wish, typist)
        )
        place = cast(int, place)
        if column:
            changed[at] = column.cells if by_column is data else _sparse_column(column.cells)
        attributes.append(wish.attribute or (column.attribute if column else data.attributes[place]))
        if (pool := column.pool if column else data.pools.get(place)) is not None:
            pools[at] = pool
    places = [place or 0 for place, _ in plan]
    unchanged = not changed and places == list(range(len(data.attributes)))
    cells = data.cells if unchanged else _rearranged(by_column.cells, places, changed)
    relation = declaring(data.relation, [attribute.name for attribute in attributes], data.targets)
    origin = data.origin._replace(missing=typist.missing or data.origin.missing)
    return data.replace(
        relation=relation, attributes=attributes, cells=cells, pools=pools, class_index=-1, origin=origin
    )


def _sparse_column(cells: Any) -> Any:
    from scipy.sparse import csc_array

    return csc_array(cells[:, None])


def _rearranged(cells: Any, places: list[int], changed: Mapping[int, Any]) -> Any:
    if isinstance(cells, np.ndarray):
        cells = cells.take(places, axis=1)
        for at, column in changed.items():
            cells[:, at] = column
        return cells
    from scipy.sparse import csr_array, hstack

    for number, at in enumerate(changed):
        places[at] = cells.shape[1] + number
    return csr_array(hstack([cells, *changed.values()], "csc")[:, places])

"""A Dataset with the columns and types that are requested, from a sheet or from another Dataset."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from wekabridge.data.attribute import Attribute, distinct_cells
from wekabridge.data.dataset import Dataset
from wekabridge.data.dates import date_texts, iso_pattern
from wekabridge.data.frames.from_frames import Encoded
from wekabridge.data.frames.gathering import rearrange_cells, sparse_column
from wekabridge.data.targets import declaring
from wekabridge.errors import FormatError
from wekabridge.formats.inference.arrow import Levels, texts_of
from wekabridge.formats.inference.column_types import ColumnTyper, TypeRequest
from wekabridge.formats.inference.labels import levels_of_numbers
from wekabridge.formats.inference.sheet import Sheet

Table = Dataset | Sheet
# For each column of the result, its place in the table, or None to leave it missing, and what it is to be.
ColumnRequests = Sequence[tuple[int | None, TypeRequest]]


def build_dataset(table: Table, requests: ColumnRequests, typer: ColumnTyper) -> Dataset:
    class_index = next(at for at, (_, request) in enumerate(requests) if request.is_class)
    if isinstance(table, Sheet):
        return _from_sheet(table, requests, typer).with_class(class_index)
    return _from_dataset(table, requests, typer).with_class(class_index)


def _missing_column(attribute: Any, n_rows: int) -> Encoded:
    return Encoded(attribute, np.full(n_rows, np.nan), [""] if attribute.type == "string" else None)


def _from_sheet(sheet: Sheet, requests: ColumnRequests, typer: ColumnTyper) -> Dataset:
    cells = np.empty((len(sheet.lines), len(requests)))
    attributes, pools = [], {}
    for at, (place, request) in enumerate(requests):
        if place is None:
            column = _missing_column(request.attribute, len(cells))
        else:
            column = typer.from_texts(sheet.names[place], sheet.columns[place], request, sheet.facts[place])
        cells[:, at] = column.cells
        attributes.append(request.attribute or column.attribute)
        if column.pool is not None:
            pools[at] = column.pool
    return Dataset(sheet.relation, attributes, cells, pools=pools, origin=typer.origin)


def _levels(column: Encoded) -> Levels:
    attribute, cells = column.attribute, column.cells
    if attribute.type == "numeric":
        return levels_of_numbers(cells)
    if attribute.type == "date":
        dates = distinct_cells(cells)
        codes = np.where(np.isnan(cells), -1, np.searchsorted(dates, cells))
        return Levels(codes, texts_of(date_texts(dates, iso_pattern(dates))))
    return Levels.in_use(cells, column.pool or attribute.values)


def _retype_column(data: Dataset, place: int, request: TypeRequest, typer: ColumnTyper) -> Encoded | None:
    """The column as it is to be, or None if its cells are that already."""
    attribute = data.attributes[place]
    wanted = request.attribute or attribute
    if "relational" in (attribute.type, request.type):
        if request.type not in (None, attribute.type) or wanted.attributes != attribute.attributes:
            cause = (
                f"{attribute.name} cannot change to or from a relational attribute, or its own attributes."
            )
            raise FormatError(cause, typer.source)
        return None
    same = request.type in (None, attribute.type) and wanted.values == attribute.values
    if same and (not typer.missing or attribute.type == "date"):
        return None
    column = Encoded(attribute, data.column(place), data.pools.get(place))
    if same and attribute.type == "numeric":
        return column._replace(cells=typer.without_marked_numbers(column.cells))
    if same and attribute.type == "nominal" and not request.attribute:
        kept = tuple(label for label in attribute.values if label not in set(typer.missing) - {""})
        request = request._replace(attribute=replace(attribute, values=kept))
    request = request._replace(type=request.type or attribute.type)
    column = typer.from_levels(attribute.name, _levels(column), request, typer.decimal)
    return column._replace(attribute=replace(column.attribute, weight=attribute.weight))


def _from_dataset(data: Dataset, requests: ColumnRequests, typer: ColumnTyper) -> Dataset:
    by_column = data if isinstance(data.cells, np.ndarray) else data.replace(cells=data.cells.tocsc())
    attributes: list[Attribute] = []
    pools, changed = {}, {}
    for at, (place, request) in enumerate(requests):
        if place is None:
            column: Encoded | None = _missing_column(request.attribute, len(data))
        else:
            column = _retype_column(by_column, place, request, typer)
        place = cast(int, place)
        if column:
            changed[at] = column.cells if by_column is data else sparse_column(column.cells)
        attributes.append(request.attribute or (column.attribute if column else data.attributes[place]))
        if (pool := column.pool if column else data.pools.get(place)) is not None:
            pools[at] = pool
    places = [place or 0 for place, _ in requests]
    unchanged = not changed and places == list(range(len(data.attributes)))
    cells = data.cells if unchanged else rearrange_cells(by_column.cells, places, changed)
    relation = declaring(data.relation, [attribute.name for attribute in attributes], data.targets)
    origin = data.origin._replace(missing=typer.missing or data.origin.missing)
    return data.replace(
        relation=relation, attributes=attributes, cells=cells, pools=pools, class_index=-1, origin=origin
    )

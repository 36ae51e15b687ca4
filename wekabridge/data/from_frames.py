"""A Dataset from a user's table, with the header worked out from its columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import DEFAULT_DATE_FORMAT, Attribute, check_codes
from wekabridge.data.columns import Column, is_missing, label_text, looked_up
from wekabridge.data.dataset import Dataset
from wekabridge.data.notes import notes_of
from wekabridge.data.tables import check_distinct, columns_of, row_weights
from wekabridge.errors import DataError, OptionError

TextType = Literal["string", "nominal"]


class Encoded(NamedTuple):
    """A column as a Dataset holds it."""

    attribute: Attribute
    cells: Floats
    pool: Sequence[Any] | None = None


def nominal(column: Column) -> tuple[Encoded, Any]:
    """The column as a nominal attribute, and the user's own value for each label."""
    codes, levels = column.levels()
    labels = tuple(map(label_text, levels))
    if len(set(labels)) < len(labels):
        raise DataError(f"two categories of {column.name} have the same text. Rename one.")
    return Encoded(Attribute(column.name, "nominal", labels), looked_up(codes, range(len(labels)))), levels


def strings(column: Column) -> Encoded:
    codes, levels = column.levels()
    # The same pool as from a file: the empty string, then the others as they first appear.
    pool, cells = {"": 0}, [np.nan] * len(levels)
    for code in dict.fromkeys(codes[codes >= 0].tolist()):
        cells[code] = pool.setdefault(label_text(levels[code]), len(pool))
    return Encoded(Attribute(column.name, "string"), looked_up(codes, cells), list(pool))


def bags(column: Column, inner: tuple[Attribute, ...] = ()) -> Encoded:
    """A column of frames. `inner` is their header, in case there is no frame to show it."""
    present = np.array([not is_missing(value) for value in column.values], bool)
    frames = [*column.values[present], *[column.empty_bag] * (column.empty_bag is not None)]
    tables = [from_table(frame, column.name) for frame in frames]
    inner = tables[0].attributes if tables else inner
    if any(table.attributes != inner for table in tables):
        raise DataError(f"the frames in {column.name} differ in their columns, dtypes or categories.")
    pool = [Dataset(column.name, inner, np.empty((0, len(inner))))]
    cells = np.full(len(present), np.nan)
    for row, table in zip(np.flatnonzero(present), tables, strict=False):
        cells[row] = len(pool) if len(table) else 0
        pool += [table] if len(table) else []
    return Encoded(Attribute(column.name, "relational", attributes=inner), cells, pool)


def encoded(column: Column, text: TextType, noted: Attribute | None) -> Encoded:
    """The column as the attribute that suits it. `noted` is the attribute that it once came from."""
    content: str = column.content()
    if noted and noted.type in ("string", "relational") and _is_blank(column):
        content = noted.type
    elif content == "text":
        content = "string" if noted and noted.type == "string" else text
    if content == "nominal":
        result, _ = nominal(column)
    elif content == "string":
        result = strings(column)
    elif content == "relational":
        result = bags(column, noted.attributes if noted else ())
    elif content == "date":
        pattern = noted.date_format if noted else DEFAULT_DATE_FORMAT
        result = Encoded(Attribute(column.name, "date", date_format=pattern), column.dates())
    else:
        result = Encoded(Attribute(column.name), column.numbers())
    return weighted(result, noted)


def _is_blank(column: Column) -> bool:
    return column.values.dtype.kind == "O" and all(map(is_missing, column.values))


def weighted(column: Encoded, noted: Attribute | None) -> Encoded:
    return column._replace(attribute=replace(column.attribute, weight=noted.weight)) if noted else column


def assembled(relation: str, columns: Sequence[Encoded], **options: Any) -> Dataset:
    pools: Mapping[int, Any] = {i: column.pool for i, column in enumerate(columns) if column.pool is not None}
    cells = np.column_stack([column.cells for column in columns])
    return Dataset(relation, [column.attribute for column in columns], cells, pools=pools, **options)


def _declared(column: Column, attribute: str | Attribute, text: TextType) -> Encoded:
    if isinstance(attribute, str):
        return encoded(replace(column, name=attribute), text, None)
    if attribute.type in ("string", "relational"):
        raise DataError(f"an array of indices cannot hold {attribute.name}, which is {attribute.type}.")
    cells = replace(column, name=attribute.name).numbers()
    if attribute.type == "nominal":
        check_codes(cells, len(attribute.values), lambda _: attribute.name)
    return Encoded(attribute, cells)


def from_table(
    table: Any,
    relation: str | None = None,
    class_attribute: str | int | None = None,
    weights: Any = None,
    text: TextType = "string",
    attributes: Sequence[str | Attribute] | None = None,
) -> Dataset:
    if text not in ("string", "nominal"):
        raise OptionError(f"text must be 'string' or 'nominal', not {text!r}.")
    notes, columns = notes_of(table), columns_of(table)
    if not columns:
        raise DataError("the table has no columns.")
    if attributes is None:
        parts = [encoded(column, text, notes.attributes.get(column.name)) for column in columns]
    elif len(attributes) == len(columns):
        parts = [_declared(*pair, text) for pair in zip(columns, attributes, strict=True)]
    else:
        raise DataError(f"there are {len(attributes)} attributes for {len(columns)} columns.")
    names = [part.attribute.name for part in parts]
    check_distinct(names)
    relation = notes.relation if relation is None else relation
    data = assembled(relation, parts, weights=row_weights(weights, len(parts[0].cells)))
    if class_attribute is None and notes.class_name in names:
        class_attribute = notes.class_name
    return data if class_attribute is None else data.with_class(class_attribute)

"""A Dataset from a user's table, with the header worked out from its columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, Literal, NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import DEFAULT_DATE_FORMAT, Attribute, check_codes
from wekabridge.data.base import BaseDataset
from wekabridge.data.frames.attrs import Notes, notes_of
from wekabridge.data.frames.columns import Column, is_missing, label_text, look_up_cells, spells_number
from wekabridge.data.frames.tables import as_table, check_distinct, column_names_of, columns_of, row_weights
from wekabridge.data.origin import Origin
from wekabridge.errors import DataError, OptionError, warn

TextType = Literal["string", "nominal"]

FEW_LABELS = 20


class Encoded(NamedTuple):
    """A column as a Dataset holds it."""

    attribute: Attribute
    cells: Floats
    pool: Sequence[Any] | None = None
    plain_text: bool = False  # it is nominal only for want of a declared type


def nominal(column: Column) -> tuple[Encoded, Any]:
    """The column as a nominal attribute, and the user's own value for each label."""
    codes, levels = column.levels()
    labels = tuple(map(label_text, levels))
    if len(set(labels)) < len(labels):
        raise DataError(f"two categories of {column.name} have the same text. Rename one.")
    cells = look_up_cells(codes, range(len(labels)))
    return Encoded(Attribute(column.name, "nominal", labels), cells), levels


def strings(column: Column) -> Encoded:
    codes, levels = column.levels()
    # The same pool as from a file: the empty string, then the others as they first appear.
    pool, cells = {"": 0}, [np.nan] * len(levels)
    for code in dict.fromkeys(codes[codes >= 0].tolist()):
        cells[code] = pool.setdefault(label_text(levels[code]), len(pool))
    return Encoded(Attribute(column.name, "string"), look_up_cells(codes, cells), list(pool))


def bags(column: Column, inner: tuple[Attribute, ...] = ()) -> Encoded:
    """A column of frames. `inner` is their header, in case there is no frame to show it."""
    present = np.array([not is_missing(value) for value in column.values], bool)
    frames = list(column.values[present])
    if column.empty_bag is not None:
        frames.append(column.empty_bag)
    tables = [from_table(frame, column.name) for frame in frames]
    inner = tables[0].attributes if tables else inner
    if any(table.attributes != inner for table in tables):
        raise DataError(f"the frames in {column.name} differ in their columns, dtypes or categories.")
    pool = [BaseDataset.from_attributes(column.name, inner)]
    cells = np.where(present, 0.0, np.nan)
    for row, table in zip(np.flatnonzero(present), tables, strict=False):
        if len(table):
            cells[row] = len(pool)
            pool.append(table)
    return Encoded(Attribute(column.name, "relational", attributes=inner), cells, pool)


def as_noted(column: Column, notes: Notes) -> Column:
    """A column that came from a Dataset, in which ? may be text."""
    return replace(column, marks=frozenset()) if column.name in notes.question_marks else column


def encode_column(column: Column, text: TextType, notes: Notes) -> Encoded:
    """The column as the attribute that suits it. `notes` tell of the attribute that it once came from."""
    column, noted = as_noted(column, notes), notes.attributes.get(column.name)
    content: str = column.content()
    if noted and noted.type in ("string", "relational") and _is_blank(column):
        content = noted.type
    elif content == "text":
        content = "string" if noted and noted.type == "string" else text
    if content == "nominal":
        result, levels = nominal(column)
        if column.categories is None and any(isinstance(level, str | bytes) for level in levels):
            result = result._replace(plain_text=True)
            _note_numbers_as_text(result.attribute)
    elif content == "string":
        result = strings(column)
    elif content == "relational":
        result = bags(column, noted.attributes if noted else ())
    elif content == "date":
        pattern = noted.date_format if noted else DEFAULT_DATE_FORMAT
        result = Encoded(Attribute(column.name, "date", date_format=pattern), column.dates())
    elif noted and _holds_label_numbers(column, noted):
        result = Encoded(noted, column.numbers())
    else:
        column.check_integers_stay_apart()
        result = Encoded(Attribute(column.name), column.numbers())
    return with_noted_weight(result, noted)


def _holds_label_numbers(column: Column, noted: Attribute) -> bool:
    """Whether a filter made it, with the labels 0, 1, 2 and so on, and it still holds only those."""
    numbers, count = column.numbers(), len(noted.values)
    is_numbered = count > 0 and noted.values == tuple(map(str, range(count)))
    return is_numbered and bool(np.isin(numbers[~np.isnan(numbers)], range(count)).all())


def _note_numbers_as_text(attribute: Attribute) -> None:
    if len(attribute.values) > FEW_LABELS and all(map(spells_number, attribute.values)):
        warn(
            f"{attribute.name} holds numbers as text, so each is a label. If they are amounts, convert them."
        )


def _with_identifiers_as_text(column: Column) -> Column:
    """The column as text if it has a whole number that no double holds, as in a CSV file."""
    if column.categories is not None or all(float(Decimal(n)) == n for n in column.large_integers()):
        return column
    warn(f"{column.name} is text, since its whole numbers would lose digits. To accept that, make it float.")
    texts = [None if is_missing(value) else label_text(value) for value in column.values.tolist()]
    return replace(column, values=np.array(texts, object))


def _is_blank(column: Column) -> bool:
    return column.values.dtype.kind == "O" and all(map(is_missing, column.values))


def with_noted_weight(column: Encoded, noted: Attribute | None) -> Encoded:
    return column._replace(attribute=replace(column.attribute, weight=noted.weight)) if noted else column


def assemble_columns(relation: str, columns: Sequence[Encoded], **options: Any) -> BaseDataset:
    pools: Mapping[int, Any] = {i: column.pool for i, column in enumerate(columns) if column.pool is not None}
    cells = np.column_stack([column.cells for column in columns])
    return BaseDataset(relation, [column.attribute for column in columns], cells, pools=pools, **options)


def _encode_as_declared(column: Column, attribute: str | Attribute, text: TextType) -> Encoded:
    if isinstance(attribute, str):
        return encode_column(_with_identifiers_as_text(replace(column, name=attribute)), text, Notes())
    if attribute.type in ("string", "relational"):
        raise DataError(f"an array of indices cannot hold {attribute.name}, which is {attribute.type}.")
    column = replace(column, name=attribute.name)
    column.check_integers_stay_apart()
    cells = column.numbers()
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
) -> BaseDataset:
    if text not in ("string", "nominal"):
        raise OptionError(f"text must be 'string' or 'nominal', not {text!r}.")
    table = as_table(table)
    notes, columns = notes_of(table), columns_of(table)
    if not columns:
        raise DataError("the table has no columns.")
    if attributes is None:
        parts = [encode_column(_with_identifiers_as_text(column), text, notes) for column in columns]
    elif len(attributes) == len(columns):
        parts = [_encode_as_declared(*pair, text) for pair in zip(columns, attributes, strict=True)]
    else:
        raise DataError(f"there are {len(attributes)} attributes for {len(columns)} columns.")
    names = [part.attribute.name for part in parts]
    check_distinct(names)
    relation = notes.relation_for(names) if relation is None else relation
    origin = Origin(column_names=column_names_of(table) if attributes is None else "text")
    data = assemble_columns(relation, parts, weights=row_weights(weights, len(parts[0].cells)), origin=origin)
    if class_attribute is None and notes.class_name in names:
        class_attribute = notes.class_name
    elif class_attribute is None and data.targets and data.class_attribute.name not in data.targets:
        class_attribute = data.targets[0]
    return data if class_attribute is None else data.with_class(class_attribute)

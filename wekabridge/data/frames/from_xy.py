"""The training set for a scikit-learn `fit(X, y)`."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.attrs import notes_of
from wekabridge.data.frames.columns import Column, is_frame
from wekabridge.data.frames.from_frames import Encoded, as_noted, encode_column, nominal, with_noted_weight
from wekabridge.data.frames.tables import (
    as_table,
    check_integer_matrix,
    column_at,
    column_names_of,
    column_of,
    columns_of,
    default_names,
    is_sparse,
    names_of,
    row_weights,
    with_column,
)
from wekabridge.data.origin import Origin
from wekabridge.errors import DataError


def from_xy(
    X: Any, y: Any, sample_weight: Any = None, *, numeric_class: bool
) -> tuple[Dataset, NDArray[Any] | None]:
    """The rows with the class last, and the user's own value for each label of a nominal class.

    Text and truth values become nominal, with sorted labels. Unnamed columns are x0, x1...
    """
    table = as_table(X)
    n_rows, n_columns = table.shape
    if n_columns == 0:
        raise DataError(f"X has 0 feature(s) (shape={table.shape}) while a minimum of 1 is required.")
    names = names_of(table) if is_frame(table) else default_names(n_columns)
    target, labels = _class_attribute(class_column(y, names, n_rows), y, numeric_class)
    notes, weights = notes_of(X), row_weights(sample_weight, n_rows)
    # Whatever is in X is an input, even if it was once a target.
    relation, origin = notes.relation_for([]), Origin(column_names=column_names_of(table))
    if is_sparse(table) or (isinstance(table, np.ndarray) and table.dtype.kind in "iuf"):
        check_integer_matrix(table)
        attributes = [*map(Attribute, names), target.attribute]
        cells = with_column(table, n_columns, target.cells)
        return Dataset(relation, attributes, cells, weights=weights, origin=origin), labels
    columns = [encode_column(column, "nominal", notes) for column in columns_of(table)]
    origin = origin._replace(plain_text=frozenset(c.attribute.name for c in columns if c.plain_text))
    return Dataset.from_columns(relation, [*columns, target], weights=weights, origin=origin), labels


def class_column(y: Any, taken: Collection[str], n_rows: int) -> Column:
    """`y`, under a name that is not `taken`."""
    if y is None:
        raise DataError("training requires y to be passed, but the target y is None.")
    one_column_frame = is_frame(y) and y.shape[1] == 1
    name = y.columns[0] if one_column_frame else getattr(y, "name", None)
    name = name if isinstance(name, str) and name else "class"
    while name in taken:
        name += "_"
    column = column_at(y, 0, name) if one_column_frame else column_of(y, name)
    if column.values.shape == (n_rows, 1):
        column = column_at(column.values, 0, name)
    if column.values.shape != (n_rows,):
        raise DataError(
            f"y should be a 1d array of {n_rows} values, one a row, not of shape {column.values.shape}."
        )
    return column


def _class_attribute(column: Column, y: Any, numeric: bool) -> tuple[Encoded, NDArray[Any] | None]:
    notes = notes_of(y)
    column, noted, content = as_noted(column, notes), notes.attributes.get(column.name), column.content()
    if not numeric:
        target, labels = nominal(column)
        return with_noted_weight(target, noted), labels
    if content == "date":
        return encode_column(column, "nominal", notes), None
    return with_noted_weight(Encoded(Attribute(column.name), column.numbers()), noted), None

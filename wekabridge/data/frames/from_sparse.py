"""A Dataset from a SciPy sparse matrix, which is never made dense."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wekabridge.data.attribute import Attribute, check_codes
from wekabridge.data.base import BaseDataset
from wekabridge.data.frames.attrs import notes_of
from wekabridge.data.frames.from_frames import encode_column
from wekabridge.data.frames.tables import (
    as_matrix,
    check_distinct,
    check_integer_matrix,
    column_of,
    default_names,
    row_weights,
    with_column,
)
from wekabridge.data.origin import Origin
from wekabridge.errors import DataError


def from_sparse(
    matrix: Any, attributes: Sequence[str | Attribute] | None, y: Any, relation: str | None, weights: Any
) -> BaseDataset:
    table = as_matrix(matrix)
    check_integer_matrix(table)
    cells = csr_array(table, dtype=float, copy=True)
    cells.sum_duplicates()
    cells.eliminate_zeros()
    n_rows, width = cells.shape
    given = default_names(width) if attributes is None else attributes
    header = [a if isinstance(a, Attribute) else Attribute(str(a)) for a in given]
    _check_header(header, cells)
    if y is not None:
        column = column_of(y, str(getattr(y, "name", None) or "class"))
        if column.values.shape != (n_rows,):
            raise DataError(
                f"expected one value in y for each of {n_rows} rows, not shape {column.values.shape}."
            )
        target = encode_column(column, "nominal", notes_of(y))
        header.append(target.attribute)
        cells = with_column(cells, width, target.cells)
    if not header:
        raise DataError("the table has no columns.")
    check_distinct([attribute.name for attribute in header])
    relation = notes_of(matrix).relation if relation is None else relation
    return BaseDataset(
        relation,
        header,
        cells,
        weights=row_weights(weights, n_rows),
        sparse_rows=np.ones(n_rows, bool),
        origin=Origin(column_names="none" if attributes is None else "text"),
    )


def _check_header(header: list[Attribute], cells: Any) -> None:
    if len(header) != cells.shape[1]:
        raise DataError(f"there are {len(header)} attributes for {cells.shape[1]} columns.")
    for attribute in header:
        if attribute.type in ("string", "relational"):
            raise DataError(f"a matrix of numbers cannot hold {attribute.name}, which is {attribute.type}.")
        if attribute.type == "nominal" and not attribute.values:
            raise DataError(f"{attribute.name} needs a label for the 0 that a sparse matrix leaves out.")
    n_labels = np.array([len(attribute.values) for attribute in header], int)
    coded = n_labels[cells.indices] > 0
    columns = cells.indices[coded]
    check_codes(cells.data[coded], n_labels[columns], lambda cell: header[columns[cell]].name)

"""What must hold of a Dataset before compiled code, which checks no index, may touch it.

Its arrays are open to change, so they are checked at each use and not once when it is made.
"""

from collections.abc import Sequence
from typing import Any, get_args

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import kernel
from wekabridge.damage import require
from wekabridge.data.attribute import DEEPEST_NESTING, TOO_DEEP, Attribute, AttributeType, check_codes
from wekabridge.data.base import BaseDataset
from wekabridge.data.frames.tables import check_distinct, is_sparse
from wekabridge.errors import DataError
from wekabridge.javalike.dates import check_pattern

_TYPES = frozenset(get_args(AttributeType))
_NUMBERS = -1  # in place of a number of values


def check_dataset(data: object) -> None:
    """Refuse what is no Dataset, or one whose cells and weights do not fit its attributes."""
    if not isinstance(data, BaseDataset):
        raise DataError(f"expected a Dataset, not {type(data).__name__}. Use wb.read or Dataset.from_frame.")
    _check_shapes(data)
    sizes = _value_counts(data)
    if not isinstance(data.cells, np.ndarray):
        _check_sparse_cells(data, sizes)
    elif len(coded := np.flatnonzero(sizes != _NUMBERS)):
        row = _first_wrong_row(read_only(data.cells), coded, sizes[coded])
        if row >= 0:
            names = [f"{data.attributes[column].name}, in row {row + 1}" for column in coded]
            check_codes(data.cells[row, coded], sizes[coded], names.__getitem__)
    for column, pool in data.pools.items():
        if data.attributes[column].type == "relational":
            for bag in pool:
                check_dataset(bag)


def check_declarations(attributes: Sequence[Attribute], depth: int = 0) -> None:
    """Refuse declarations that no reader would take."""
    if depth > DEEPEST_NESTING:
        raise DataError(TOO_DEEP)
    check_distinct([attribute.name for attribute in attributes])
    for attribute in attributes:
        if not all(isinstance(text, str) for text in (attribute.name, *attribute.values)):
            raise DataError(f"the name and the labels of {attribute.name} must be text.")
        if len(set(attribute.values)) < len(attribute.values):
            raise DataError(f"{attribute.name} has the same label twice. Remove one.")
        if attribute.type == "date":
            check_pattern(attribute.date_format)
        if attribute.type == "relational":
            if not attribute.attributes:
                raise DataError(f"{attribute.name} is relational, but has no attributes of its own.")
            check_declarations(attribute.attributes, depth + 1)


def check_stored_header(header: BaseDataset) -> None:
    """Raise `Damaged` unless a header from a model file is one that we could have made."""
    require(isinstance(header.relation, str), "its relation has no name")
    for a in header.attributes:
        texts = (a.name, a.date_format, *a.values)
        require(all(isinstance(text, str) for text in texts), "a name or a label is not text")
        require(a.type in _TYPES, f"attribute '{a.name}' has an unknown type")
        require(a.type == "nominal" or not a.values, f"attribute '{a.name}' has labels, but is not nominal")
        require(len(set(a.values)) == len(a.values), f"attribute '{a.name}' has a label twice")
        require(isinstance(a.weight, float | int), f"the weight of attribute '{a.name}' is not a number")
    require(len(set(header.names)) == len(header.attributes), "two attributes share a name")


def label_counts(header: BaseDataset) -> Ints:
    """By attribute: the number of its labels, or -1 if it has none."""
    return np.array([len(a.values) if a.type == "nominal" else _NUMBERS for a in header.attributes])


def _check_shapes(data: BaseDataset) -> None:
    cells: Any = data.cells
    is_matrix = isinstance(cells, np.ndarray) or (is_sparse(cells) and cells.format == "csr")
    if not is_matrix or cells.ndim != 2 or cells.dtype != np.float64 or hasattr(cells, "mask"):
        raise DataError("the cells of a Dataset must be a NumPy matrix or a CSR array of float64.")
    n_rows, width = cells.shape
    if width != len(data.attributes) or data.class_index not in range(width):
        raise DataError(
            f"the Dataset's {len(data.attributes)} attributes and class do not fit its {width} columns."
        )
    for name, kind in (("weights", np.float64), ("sparse_rows", np.bool_)):
        by_row = getattr(data, name)
        if not isinstance(by_row, np.ndarray) or by_row.shape != (n_rows,) or by_row.dtype != kind:
            raise DataError(f"the Dataset's {name} must be an array of {n_rows} {kind.__name__}, one a row.")


def _value_counts(data: BaseDataset) -> Ints:
    """By attribute: how many labels, strings or bags its cells can point to."""
    sizes = []
    for column, attribute in enumerate(data.attributes):
        if attribute.type == "nominal":
            sizes.append(len(attribute.values))
        elif attribute.values or attribute.type not in _TYPES:
            raise DataError(
                f"{attribute.name} cannot be {attribute.type!r}. The types are {', '.join(sorted(_TYPES))}, "
                "and only a nominal attribute has labels."
            )
        elif attribute.type in ("numeric", "date"):
            sizes.append(_NUMBERS)
        else:
            sizes.append(len(data.pools.get(column, ())))
    return np.array(sizes, np.int64)


@kernel
def _first_wrong_row(matrix: Floats, columns: Ints, sizes: Ints) -> int:
    for row in range(len(matrix)):
        wrong = False
        for at in range(len(columns)):
            cell = matrix[row, np.uint64(columns[at])]
            wrong |= (cell < 0) | (cell >= sizes[at]) | (cell > np.floor(cell))
        if wrong:
            return row
    return -1


def _check_sparse_cells(data: BaseDataset, sizes: Ints) -> None:
    cells: Any = data.cells
    try:
        cells.check_format(full_check=True)
    except ValueError as error:
        raise DataError(f"the Dataset's sparse cells are damaged: {error}.") from None
    if not cells.has_canonical_format:
        cells = cells.copy()
        cells.sum_duplicates()  # as SciPy and the writers read a cell that is stored twice
        if cells.nnz < data.cells.nnz:  # type: ignore[union-attr]
            raise DataError("the Dataset stores a sparse cell twice. Call sum_duplicates() on its cells.")
    coded = sizes[cells.indices] != _NUMBERS
    columns = cells.indices[coded]
    check_codes(cells.data[coded], sizes[columns], lambda cell: data.attributes[columns[cell]].name)
    for column in np.flatnonzero(sizes == 0).tolist():  # an omitted cell points to the first value
        check_codes(data.column(column), 0, lambda _: data.attributes[column].name)  # noqa: B023

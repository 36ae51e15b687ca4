"""The layout for large sparse data: each row lists the indices and the values of the cells that it stores.

The class, strings and bags keep columns of their own.
"""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa

from wekabridge.arrays import Bools, Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import check_dataset
from wekabridge.errors import DataError
from wekabridge.formats.parquet.metadata import MOST_CELLS, Metadata

LIST_NAMES = ("indices", "values")
MOST_CELLS_IN_COLUMNS = 30_000_000
MOST_COLUMNS = 10_000  # each takes some hundred bytes, however few its rows
_MOST_STORED_SHARE = 0.05


def is_stored(cells: Floats) -> Bools:
    """Which cells a sparse matrix must hold: all but the zeros that have no sign."""
    return np.asarray((cells != 0) | np.signbit(cells))


def needs_lists(data: Dataset) -> bool:
    """Whether a column for each attribute would be large, and nearly all zeros."""
    cells, n_cells = data.cells, len(data) * len(data.attributes)
    is_large = n_cells > MOST_CELLS_IN_COLUMNS or len(data.attributes) > MOST_COLUMNS
    if not len(data):  # an empty batch gets the columns of the others
        return is_large and not isinstance(cells, np.ndarray)
    if not (is_large and data.sparse_rows.any()):
        return False
    n_stored = np.count_nonzero(is_stored(cells if isinstance(cells, np.ndarray) else cells.data))
    return bool(n_stored < _MOST_STORED_SHARE * n_cells)


def _stored_cells(cells: Any) -> Any:
    """A matrix in coordinate form. SciPy's own way from a dense one drops -0."""
    from scipy.sparse import coo_array

    if not isinstance(cells, np.ndarray):
        return cells.tocoo()
    places = np.nonzero(is_stored(cells))
    return coo_array((cells[places], places), cells.shape)


def _are_listed(attributes: Sequence[Attribute], class_name: str | None) -> Bools:
    return np.array([a.type not in ("string", "relational") and a.name != class_name for a in attributes])


def split_off_lists(data: Dataset) -> tuple[Dataset, list[Any]]:
    """The attributes that keep their columns; and for all others, the lists of indices and of values."""
    are_listed, cells = _are_listed(data.attributes, data.class_attribute.name), _stored_cells(data.cells)
    listed = np.flatnonzero(is_stored(cells.data) & are_listed[cells.col])
    if len(listed) > MOST_CELLS:
        raise DataError(f"a file of over {MOST_CELLS:,} stored cells could not be read back. Split the data.")
    listed = listed[np.argsort(cells.row[listed] * np.int64(cells.shape[1]) + cells.col[listed], stable=True)]
    starts = pa.array(np.searchsorted(cells.row[listed], np.arange(len(data) + 1)), pa.int32())
    indices = pa.array(cells.col[listed], pa.int32())
    values = pa.array(cells.data[listed], mask=np.isnan(cells.data[listed]))
    own = data.take_columns(np.flatnonzero(~are_listed).tolist())
    return own, [pa.ListArray.from_arrays(starts, items) for items in (indices, values)]


def _items(file: Any, name: str, kind: Any) -> tuple[Any, Any]:
    """The length of each row's list, and all their items."""
    if name not in file.schema_arrow.names:
        raise DataError(f"its column {name} is gone, which held the sparse cells.")
    lists = file.read([name])[name].cast(pa.large_list(kind)).combine_chunks()
    return lists.value_lengths().fill_null(0).to_numpy(), lists.flatten()


def _listed_cells(file: Any, metadata: Metadata) -> tuple[Any, Any, Floats]:
    """The row, the attribute and the value of each."""
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    counts = [[group.column(at).num_values for at in range(group.num_columns)] for group in groups]
    if np.sum(counts, axis=0).max() > MOST_CELLS + file.metadata.num_rows:  # an empty list counts as one
        raise DataError(f"it has more than {MOST_CELLS:,} stored cells. Split it into smaller files.")
    of_indices, of_values = metadata.list_columns[0], metadata.list_columns[-1]
    lengths, indices = _items(file, of_indices, pa.int32())
    value_lengths, values = _items(file, of_values, pa.float64())
    if len(unequal := np.flatnonzero(lengths != value_lengths)):
        raise DataError(f"in row {unequal[0] + 1}, {of_indices} and {of_values} differ in length.")
    rows, columns = np.repeat(np.arange(len(lengths)), lengths), indices.fill_null(-1).to_numpy()
    allowed = np.flatnonzero(_are_listed(metadata.attributes, metadata.class_name))
    if len(wrong := rows[~np.isin(columns, allowed)]):
        raise DataError(
            f"in row {wrong[0] + 1}, {of_indices} holds what is the index of no listed attribute."
        )
    return rows, columns, values.to_numpy(zero_copy_only=False)


def join_lists(own: Dataset, file: Any, metadata: Metadata) -> Dataset:
    """The attributes that have columns, with the listed ones.

    Another program may have changed the columns: a new one goes last, and one that is gone is left out.
    """
    from scipy.sparse import csr_array

    attributes = {a.name: a for a in (*metadata.attributes, *own.attributes)}
    place_of = {name: place for place, name in enumerate(attributes)}
    places, cells = np.array([place_of[name] for name in own.names]), _stored_cells(own.cells)
    unlisted = compress(metadata.attributes, ~_are_listed(metadata.attributes, metadata.class_name))
    gone = {a.name for a in unlisted}.difference(own.names)
    parts = _listed_cells(file, metadata), (cells.row, places[cells.col], cells.data)
    rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
    matrix = csr_array((values, (rows, columns)), (len(own), len(attributes)))
    if matrix.nnz < len(values):
        raise DataError("a row has two values for one attribute.")
    data = own.replace(
        attributes=attributes.values(),
        cells=matrix,
        class_index=places[own.class_index],
        pools={int(places[at]): pool for at, pool in own.pools.items()},
    )
    if gone:
        data = data.take_columns(name for name in attributes if name not in gone)
    check_dataset(data)
    return data

"""A table of weighted rows with a header."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.data.attribute import Attribute
from wekabridge.errors import DataError, did_you_mean

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_EPOCH = datetime(1970, 1, 1)


class Dataset:
    """Rows of doubles, as Weka holds them. Treat it as immutable.

    A cell is a number, a date in milliseconds since 1970 (UTC), the index of a nominal label, or
    an index into `pools[column]`, which holds a column's strings or bags. NaN is missing.

    `cells` is a NumPy matrix or a SciPy CSR array. `sparse_rows` marks the rows that are written in
    ARFF's sparse form; Weka's random trees depend on it.
    """

    def __init__(
        self,
        relation: str,
        attributes: Sequence[Attribute],
        cells: Floats | csr_array,
        *,
        weights: Floats | None = None,
        class_index: int = -1,
        pools: Mapping[int, Sequence[str] | Sequence[Dataset]] | None = None,
        sparse_rows: Bools | None = None,
    ) -> None:
        self.relation = relation
        self.attributes = tuple(attributes)
        self.cells = cells
        n_rows = cells.shape[0]
        self.weights = np.ones(n_rows) if weights is None else weights
        self.class_index = range(len(self.attributes))[class_index]
        self.pools = dict(pools or {})
        self.sparse_rows = np.zeros(n_rows, bool) if sparse_rows is None else sparse_rows

    def __len__(self) -> int:
        return int(self.cells.shape[0])

    def __repr__(self) -> str:
        return f"<Dataset {self.relation!r}: {len(self)} rows, {len(self.attributes)} attributes>"

    @property
    def matrix(self) -> Floats:
        """The cells as a dense matrix, the class included."""
        return self.cells if isinstance(self.cells, np.ndarray) else self.cells.toarray()

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.class_index]

    def column(self, index: int) -> Floats:
        if isinstance(self.cells, np.ndarray):
            return self.cells[:, index]
        return np.ravel(self.cells[:, [index]].toarray())

    def replace(self, **changes: Any) -> Dataset:
        """A copy with some of the constructor's arguments changed."""
        return Dataset(**{**vars(self), **changes})

    def take(self, rows: Ints | slice) -> Dataset:
        """The given rows, in the given order."""
        return self.replace(
            cells=self.cells[rows], weights=self.weights[rows], sparse_rows=self.sparse_rows[rows]
        )

    def header(self) -> Dataset:
        """The same attributes and class, with no rows."""
        cells = np.empty((0, len(self.attributes)))
        return Dataset(self.relation, self.attributes, cells, class_index=self.class_index)

    def with_class(self, attribute: str | int) -> Dataset:
        """The same rows with another class attribute, given by name or by index from 0."""
        names = [a.name for a in self.attributes]
        if isinstance(attribute, str):
            if attribute not in names:
                raise DataError(f"there is no attribute '{attribute}'.{did_you_mean(attribute, names)}")
            attribute = names.index(attribute)
        if not -len(names) <= attribute < len(names):
            raise DataError(f"there is no attribute at index {attribute}: the data has {len(names)}")
        return self.replace(class_index=attribute)

    def rows(self) -> list[list[Any]]:
        """Lists of float, str, datetime or None; a relational cell is a list of rows."""
        columns = [self._decoded(index, column) for index, column in enumerate(self.matrix.T)]
        return [list(row) for row in zip(*columns, strict=True)]

    def _decoded(self, index: int, column: Floats) -> list[Any]:
        attribute = self.attributes[index]
        pool: Sequence[Any] = self.pools.get(index, attribute.values)
        decode: Any = {
            "numeric": float,
            "date": lambda cell: _EPOCH + timedelta(milliseconds=cell),
            "relational": lambda cell: pool[int(cell)].rows(),
        }.get(attribute.type, lambda cell: pool[int(cell)])
        return [None if cell != cell else decode(cell) for cell in column.tolist()]

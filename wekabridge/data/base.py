"""The cells, weights and header of a data set."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from numbers import Integral
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.data.attribute import Attribute
from wekabridge.data.origin import Origin
from wekabridge.data.targets import declaring, target_columns
from wekabridge.errors import DataError, did_you_mean

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_EPOCH = datetime(1970, 1, 1)
# For one row, np.ones and a new Origin would each take as long as the rest of the constructor.
_ONE, _NO_ORIGIN = np.ones(1), Origin()


class BaseDataset:
    """What a `Dataset` holds, without its conversions, which are built on this."""

    def __init__(
        self,
        relation: str,
        attributes: Sequence[Attribute],
        cells: Floats | csr_array,
        *,
        weights: Floats | None = None,
        class_index: int = -1,
        pools: Mapping[int, Sequence[Any]] | None = None,
        sparse_rows: Bools | None = None,
        origin: Origin | None = None,
    ) -> None:
        self.relation = relation
        self.attributes = tuple(attributes)
        self.cells = cells.astype(np.float64, copy=False)
        n_rows = cells.shape[0]
        self.weights = _ONE.repeat(n_rows) if weights is None else np.asarray(weights, np.float64)
        self.class_index = range(len(self.attributes))[class_index]
        self.pools = dict(pools or {})
        self.sparse_rows = np.zeros(n_rows, bool) if sparse_rows is None else np.asarray(sparse_rows, bool)
        self.origin = origin or _NO_ORIGIN

    @classmethod
    def from_attributes(cls, relation: str, attributes: Sequence[Attribute], **options: Any) -> Self:
        """A data set with no rows. `options` are the constructor's."""
        return cls(relation, attributes, np.empty((0, len(attributes))), **options)

    def __len__(self) -> int:
        return int(self.cells.shape[0])

    def __repr__(self) -> str:
        return f"<Dataset {self.relation!r}: {len(self)} rows, {len(self.attributes)} attributes>"

    @property
    def matrix(self) -> Floats:
        """The cells as a dense matrix, the class included."""
        cells = self.cells
        if isinstance(cells, np.ndarray):
            return cells
        matrix = np.zeros(cells.shape)  # not toarray(), which drops the sign of -0
        matrix[np.repeat(np.arange(len(self)), np.diff(cells.indptr)), cells.indices] = cells.data
        return matrix

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.class_index]

    @property
    def names(self) -> list[str]:
        """The names of the attributes."""
        return [attribute.name for attribute in self.attributes]

    @property
    def targets(self) -> list[str]:
        """The names of the targets, if the relation's name declares any as MEKA does."""
        return [self.attributes[at].name for at in target_columns(self.relation, len(self.attributes))]

    def index_of(self, attribute: str | int) -> int:
        """The place of an attribute, given by name or by index from 0, or from -1 at the end."""
        width = len(self.attributes)
        if isinstance(attribute, str):
            if attribute not in (names := self.names):
                raise DataError(f"there is no attribute '{attribute}'.{did_you_mean(attribute, names)}")
            return names.index(attribute)
        if not isinstance(attribute, Integral) or isinstance(attribute, bool):
            raise DataError(f"an attribute is given by its name or its index, not by {attribute!r}.")
        if not -width <= attribute < width:
            raise DataError(f"there is no attribute at index {attribute}: the data has {width}")
        return int(attribute) % width

    def column(self, index: int) -> Floats:
        if isinstance(self.cells, np.ndarray):
            return self.cells[:, index]
        return np.ravel(self.cells[:, [index]].toarray())

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        return type(self)(**{**vars(self), **changes})

    def take(self, rows: Ints | slice) -> Self:
        """The given rows, in the given order."""
        return self.replace(
            cells=self.cells[rows], weights=self.weights[rows], sparse_rows=self.sparse_rows[rows]
        )

    def take_columns(self, columns: str | int | Iterable[str | int]) -> Self:
        """The attributes of the given names or indices, in the given order.

        If the class is not among them, it is the first of any other targets, or else the last.
        """
        given = [columns] if isinstance(columns, str) or not isinstance(columns, Iterable) else columns
        place_of = {name: place for place, name in enumerate(self.names)}
        places = [self.index_of(place_of.get(c, c) if isinstance(c, str) else c) for c in given]
        if not places or len(set(places)) < len(places):
            raise DataError("take_columns needs at least one attribute, and each only once.")
        names = [self.attributes[place].name for place in places]
        relation = declaring(self.relation, names, self.targets)
        others = target_columns(relation, len(places)) or [-1]
        return self.replace(
            relation=relation,
            attributes=[self.attributes[place] for place in places],
            cells=self.cells[:, places],
            class_index=places.index(self.class_index) if self.class_index in places else others[0],
            pools={new: self.pools[old] for new, old in enumerate(places) if old in self.pools},
        )

    def without_other_targets(self) -> Self:
        """The class and the inputs, which are all that a learner may see."""
        others = set(target_columns(self.relation, len(self.attributes))) - {self.class_index}
        if not others:
            return self
        return self.take_columns(at for at in range(len(self.attributes)) if at not in others)

    def with_scaled_dates_as_numbers(self) -> Self:
        """As dates, their values would all be the first moment of 1970."""
        if not (scaled := self.origin.scaled_dates):
            return self
        attributes = [
            Attribute(a.name, weight=a.weight) if a.type == "date" and a.name in scaled else a
            for a in self.attributes
        ]
        return self.replace(attributes=attributes, origin=self.origin._replace(scaled_dates=frozenset()))

    def stored_rows(self) -> Iterator[dict[int, float]]:
        """Each row's cells by column, in order. Data that is held sparse gives only the cells it stores."""
        cells = self.cells
        if isinstance(cells, np.ndarray):
            yield from (dict(enumerate(row.tolist())) for row in cells)
            return
        cells = cells if cells.has_sorted_indices else cells.sorted_indices()
        for start, stop in pairwise(cells.indptr.tolist()):
            yield dict(zip(cells.indices[start:stop].tolist(), cells.data[start:stop].tolist(), strict=True))

    def header(self) -> Self:
        """The same attributes and class, with no rows."""
        return self.from_attributes(
            self.relation, self.attributes, class_index=self.class_index, origin=self.origin
        )

    def class_only(self) -> Self:
        """The class and the weights, which are all that scoring needs, without the other attributes."""
        cells = np.array(self.column(self.class_index)).reshape(-1, 1)
        return type(self)(self.relation, [self.class_attribute], cells, weights=self.weights)

    def with_class(self, attribute: str | int) -> Self:
        """The same rows with another class attribute, given by name or by index from 0."""
        return self.replace(
            class_index=self.index_of(attribute), origin=self.origin._replace(dropped_class="")
        )

    def to_numpy(self) -> Floats:
        """A copy of `matrix`: labels are their indices, dates are milliseconds and missing is NaN."""
        return self.matrix.copy()

    def to_scipy(self) -> csr_array:
        """The cells of `to_numpy` in a new CSR array. Sparse data is never made dense on the way."""
        from scipy.sparse import csr_array

        cells = csr_array(self.cells, dtype=float, copy=True)
        cells.eliminate_zeros()
        return cells

    def decoder(self, index: int) -> Callable[[float], Any]:
        """The function from a column's cell, if it is not missing, to its value in `rows`."""
        attribute = self.attributes[index]
        pool: Sequence[Any] = self.pools.get(index, attribute.values)
        decoders: dict[str, Callable[[float], Any]] = {
            "numeric": float,
            "date": lambda cell: _EPOCH + timedelta(milliseconds=cell),
            "relational": lambda cell: pool[int(cell)].rows(),
        }
        return decoders.get(attribute.type, lambda cell: pool[int(cell)])

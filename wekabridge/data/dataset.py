"""A table of weighted rows with a header."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, cast

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.base import BaseDataset
from wekabridge.data.frames.from_frames import Encoded, assemble_columns, from_table
from wekabridge.data.frames.to_frames import to_pandas, to_polars
from wekabridge.data.validation import check_dataset
from wekabridge.display import view

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl


class Dataset(BaseDataset):
    """Rows of doubles, as Weka holds them. Treat it as immutable.

    Most come from `read`, `example` or `Dataset.from_frame`.

    Parameters
    ----------
    relation : str
        The data set's name.
    attributes : sequence of Attribute
        The columns, the class included.
    cells : ndarray or scipy.sparse.csr_array
        A cell is a number, a date in milliseconds since 1970 (UTC), the index of a nominal label,
        or an index into its column's pool. NaN is missing.
    weights : ndarray, optional
        One for each row; 1 by default.
    class_index : int, default=-1
        The place of the class, from 0.
    pools : dict, optional
        By column: the strings or bags of a string or relational attribute.
    sparse_rows : ndarray of bool, optional
        The rows that are written in ARFF's sparse form. Weka's random trees depend on it.
    origin : Origin, optional
        What was decided in reading it, such as the marks of a missing value.

    Examples
    --------
    >>> data = wb.Dataset.from_frame({"size": [1.5, 2.0], "kind": ["a", "b"]}, text="nominal")
    >>> data.rows()
    [[1.5, 'a'], [2.0, 'b']]
    """

    def _repr_html_(self) -> str:
        return str(view("notebook").dataset_html(self))

    def rows(self) -> list[list[Any]]:
        """Lists of float, str, datetime or None; a relational cell is a list of rows."""
        check_dataset(self)
        data = self.with_scaled_dates_as_numbers()
        columns = [data._decode_column(index, column) for index, column in enumerate(self.matrix.T)]
        return [list(row) for row in zip(*columns, strict=True)]

    def _decode_column(self, index: int, column: Floats) -> list[Any]:
        decode = self.decoder(index)
        return [None if cell != cell else decode(cell) for cell in column.tolist()]

    def to_pandas(self) -> pd.DataFrame:
        """Nominal columns are categoricals in declared order. Row weights stay in `weights`."""
        check_dataset(self)
        return to_pandas(self.with_scaled_dates_as_numbers())

    def to_polars(self) -> pl.DataFrame:
        """Nominal columns are Enums in declared order. Row weights stay in `weights`."""
        check_dataset(self)
        return cast("pl.DataFrame", to_polars(self.with_scaled_dates_as_numbers()))

    def to_xy(self) -> tuple[pd.DataFrame, pd.Series]:
        """The inputs and the class, in pandas."""
        frame = self.without_other_targets().to_pandas()
        return frame, frame.pop(self.class_attribute.name)

    @staticmethod
    def from_frame(
        frame: pd.DataFrame | pl.DataFrame,
        *,
        relation: str | None = None,
        class_attribute: str | int | None = None,
        weights: Any = None,
        text: Literal["string", "nominal"] = "string",
    ) -> Dataset:
        """A pandas or Polars frame, a list of dicts or a dict of lists.

        Categoricals and Enums are nominal, in their own order. `text` is the type for columns of plain text.
        """
        return as_dataset(from_table(frame, relation, class_attribute, weights, text))

    @staticmethod
    def from_numpy(
        array: Any,
        attributes: Sequence[str | Attribute] | None = None,
        *,
        relation: str | None = None,
        class_attribute: str | int | None = None,
        weights: Any = None,
    ) -> Dataset:
        """A 2-D array, with a name or a whole Attribute for each column.

        A nominal Attribute takes the indices of its labels, as `to_numpy` gives them.
        """
        return as_dataset(from_table(array, relation, class_attribute, weights, "string", attributes))

    @staticmethod
    def from_scipy(
        matrix: Any,
        attributes: Sequence[str | Attribute] | None = None,
        *,
        y: Any = None,
        relation: str | None = None,
        class_attribute: str | int | None = None,
        weights: Any = None,
    ) -> Dataset:
        """A SciPy sparse matrix, as `from_numpy` takes an array. It stays sparse, and so do its rows in ARFF.

        `y` adds a last attribute, which is nominal if it holds text, truth values or categories.
        """
        from wekabridge.data.frames.from_sparse import from_sparse  # which loads SciPy

        data = as_dataset(from_sparse(matrix, attributes, y, relation, weights))
        return data if class_attribute is None else data.with_class(class_attribute)

    @staticmethod
    def from_columns(relation: str, columns: Sequence[Encoded], **options: Any) -> Dataset:
        return as_dataset(assemble_columns(relation, columns, **options))


def as_dataset(base: BaseDataset) -> Dataset:
    """The same rows as a Dataset, and so too its bags."""
    data = Dataset(**vars(base))
    for at, pool in base.pools.items():
        if data.attributes[at].type == "relational":
            data.pools[at] = list(map(as_dataset, pool))
    return data

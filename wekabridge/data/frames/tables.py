"""The columns of anything that a user may pass as a table: pandas, Polars, NumPy, SciPy, lists, dicts.

None of those libraries is imported here unless the user's table is already one of theirs.
"""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Floats
from wekabridge.data.frames.columns import EXACT_INTEGERS, Column, is_frame, is_instance
from wekabridge.data.origin import ColumnNames
from wekabridge.errors import DataError

_INTEGERS = (int, np.integer)


def default_names(count: int) -> list[str]:
    return [f"x{index}" for index in range(count)]


def is_sparse(table: Any) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(table))


def as_array(values: Any) -> NDArray[Any]:
    """An array in which a list's numbers stay numbers beside its text, and masked cells are None."""
    if is_instance(values, "numpy.ma", "MaskedArray"):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data)
    try:
        array = np.asarray(values)
    except ValueError:
        raise DataError("the rows are not all of the same length.") from None
    return np.array(values, object) if array.dtype.kind in "US" and array is not values else array


def as_table(table: Any) -> Any:
    """A frame if the columns have names, and otherwise a 2-D array or a CSR array."""
    if (type(table) is np.ndarray and table.ndim == 2 and table.dtype.kind in "iufbO") or is_frame(table):
        return table
    if isinstance(table, Mapping) and not is_sparse(table):  # of columns, or else of one row's values
        is_row = all(np.ndim(value) == 0 and not isinstance(value, Mapping) for value in table.values())
        return _frame_of([table] if is_row else table)
    is_list = isinstance(table, list | tuple) and len(table) > 0
    if is_list and all(isinstance(row, Mapping) for row in table):
        return _frame_of(list(table))
    if isinstance(table, np.ndarray) and table.dtype.names:  # as from scipy.io.arff
        return _frame_of({name: table[name] for name in table.dtype.names})
    return as_matrix(table)


def texts_as_column(table: Any) -> Any:
    """A plain list of texts as a table of one column. It gives None for anything else."""
    is_line = isinstance(table, list | tuple) or len(getattr(table, "shape", ())) == 1
    if is_line and not is_sparse(table) and any(isinstance(text, str) for text in table):
        return np.array(list(table), object).reshape(-1, 1)
    return None


def _frame_of(content: Any) -> Any:
    import pandas as pd

    try:
        # As objects, whole numbers keep their digits beside a missing value.
        return pd.DataFrame(content, dtype=object if isinstance(content, list) else None)
    except ValueError as error:
        raise DataError(f"these columns do not make a table: {error}.") from None


def as_matrix(table: Any) -> Any:
    """A table with no column names, as a 2-D array or a CSR array."""
    matrix = table if is_sparse(table) else as_array(table)
    if matrix.ndim != 2:
        raise DataError(
            f"expected a table of rows and columns, not {matrix.ndim} dimension(s). "
            "Reshape your data: one row is written [[1, 2, 3]] or frame.iloc[[0]]. "
            "A list of texts needs StringToWordVector in front."
        )
    if matrix.dtype.kind == "c":
        raise DataError("Complex data not supported: the values must be real numbers.")
    return matrix


def check_integer_matrix(matrix: Any) -> None:
    """Refuse whole numbers that would become one double."""
    if matrix.dtype.kind not in "iu" or not matrix.size:
        return
    stored = matrix.tocsr() if is_sparse(matrix) else matrix
    if max(-int(stored.min()), int(stored.max())) > EXACT_INTEGERS:
        for index, name in enumerate(default_names(matrix.shape[1])):
            values = stored[:, [index]]
            Column(name, values.data if is_sparse(values) else values.ravel()).check_integers_stay_apart()


def names_of(frame: Any) -> list[str]:
    """The names of a frame's columns. The numbers that pandas gives to unnamed ones become x0, x1..."""
    return [f"x{name}" if isinstance(name, _INTEGERS) else str(name) for name in column_labels(frame)]


def column_labels(frame: Any) -> list[Any]:
    """Going through pandas' index one by one takes far longer."""
    labels = frame.columns
    return labels if isinstance(labels, list) else list(labels.tolist())


def column_names_of(table: Any) -> ColumnNames:
    """What kind of names the columns of a frame or an array have."""
    if not is_frame(table):
        return "none"
    return "numbers" if all(isinstance(name, _INTEGERS) for name in column_labels(table)) else "text"


def check_distinct(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        raise DataError(f"two columns are named '{Counter(names).most_common(1)[0][0]}'. Rename one.")


def column_at(table: Any, index: int, name: str) -> Column:
    """One column of a frame or of a 2-D array."""
    return column_of(table.iloc[:, index] if hasattr(table, "iloc") else table[:, index], name)


def columns_of(table: Any) -> list[Column]:
    """The columns of a frame or a matrix."""
    if is_frame(table):
        names = names_of(table)
        check_distinct(names)
    else:
        table = table.toarray() if is_sparse(table) else table
        names = default_names(table.shape[1])
    return [column_at(table, index, name) for index, name in enumerate(names)]


def column_of(values: Any, name: str) -> Column:
    """A series, an array or a list."""
    if is_instance(values, "polars", "Series"):
        return _polars_column(values, name)
    if is_instance(values, "pandas", "Series"):
        return _pandas_column(values, name)
    is_extension = is_instance(values, "pandas.api.extensions", "ExtensionArray")
    if is_extension or is_instance(values, "pandas", "Index"):
        return _pandas_column(sys.modules["pandas"].Series(values), name)
    return Column(name, as_array(values))


def _pandas_column(series: Any, name: str) -> Column:
    import pandas as pd

    dtype = series.dtype
    if isinstance(dtype, np.dtype):
        return Column(name, series.to_numpy())
    if isinstance(dtype, pd.CategoricalDtype):
        return Column(name, series.array.codes, dtype.categories.to_numpy())
    if dtype.kind == "M":
        return Column(name, pd.DatetimeIndex(pd.to_datetime(series, utc=True)).tz_localize(None).to_numpy())
    if dtype.kind == "f":
        return Column(name, series.to_numpy(float, na_value=np.nan))
    return Column(name, series.to_numpy(object, na_value=None), is_text=dtype.type is str)


def _polars_column(series: Any, name: str) -> Column:
    import polars as pl

    declared = isinstance(series.dtype, pl.Enum)  # then even ? is a label
    if series.dtype == pl.Categorical:  # it has no order of its own
        texts = series.cast(pl.String)
        series = texts.cast(pl.Enum(texts.drop_nulls().unique().sort()))
    dtype = series.dtype
    if isinstance(dtype, pl.Enum):
        codes = series.to_physical().cast(pl.Int64).fill_null(-1)
        column = Column(name, codes.to_numpy(), dtype.categories.to_numpy())
        return replace(column, marks=frozenset()) if declared else column
    if isinstance(dtype, pl.List) and isinstance(dtype.inner, pl.Struct):
        bags = [None if bag is None else bag.struct.unnest() for bag in series]
        return Column(name, np.fromiter(bags, object), empty_bag=pl.DataFrame(schema=dtype.inner.to_schema()))
    if dtype.is_nested() or (dtype.is_integer() and series.has_nulls()):
        return Column(name, np.fromiter(series.to_list(), object))
    return Column(name, series.to_numpy(), is_text=dtype == pl.String)


def with_column(matrix: Any, index: int, cells: Floats | float) -> Any:
    """A new float64 matrix, dense or CSR like the one given, with a column inserted."""
    if isinstance(matrix, np.ndarray):
        wider = np.empty((len(matrix), matrix.shape[1] + 1))
        wider[:, index] = cells
        if index == matrix.shape[1]:
            wider[:, :index] = matrix
        else:
            wider[:, :index], wider[:, index + 1 :] = matrix[:, :index], matrix[:, index:]
        return wider
    from scipy.sparse import csr_array, hstack

    matrix, column = csr_array(matrix, dtype=float), np.full(matrix.shape[0], cells)[:, None]
    joined = csr_array(hstack([matrix[:, :index], csr_array(column), matrix[:, index:]], "csr"))
    joined.sum_duplicates()
    return joined


def row_weights(weights: Any, n_rows: int) -> Floats | None:
    if weights is None:
        return None
    if np.isscalar(weights):
        weights = np.full(n_rows, weights)
    cells = column_of(weights, "the weights").numbers()
    if cells.shape != (n_rows,):
        raise DataError(f"expected one weight for each of {n_rows} rows, not weights of shape {cells.shape}.")
    if not np.isfinite(cells).all():
        raise DataError("a row weight is missing or infinite.")
    return cells

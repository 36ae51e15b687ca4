"""Quick ways from a user's table to a matrix, for one row and for very many."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Floats
from wekabridge.data.frames.columns import Column, is_instance
from wekabridge.data.frames.tables import column_at, column_of

PLAIN_NUMBERS = frozenset([float, np.float64, int, type(None)])
PLAIN_VALUES = PLAIN_NUMBERS | {str, bool}

_FEW_ROWS = 16
_BLOCK_CELLS = 1 << 16  # which stay in the processor's cache


def few_rows(table: Any) -> NDArray[Any] | None:
    """A short table in one array. Asking a frame for each of its columns takes far longer."""
    if not 0 < table.shape[0] <= _FEW_ROWS:
        return None
    if is_instance(table, "polars", "DataFrame"):
        nested = any(dtype.is_nested() or is_instance(dtype, "polars", "Object") for dtype in table.dtypes)
        return None if nested else np.array(table.rows(), object)
    values = table if isinstance(table, np.ndarray) else table.to_numpy()
    return values if values.dtype.kind in "iufbOU" and values.ndim == 2 else None


def plain_cells(
    values: Iterable[Any], codes_of_each: Iterable[Mapping[str, int] | None]
) -> list[float] | None:
    """The cells of values that are each just what a numeric attribute holds, or one with those codes."""
    cells = []
    for value, codes in zip(values, codes_of_each, strict=False):
        kind = type(value)
        if kind in PLAIN_NUMBERS and (codes is None or value is None or value != value):
            cells.append(math.nan if value is None else value)
        elif codes is not None and kind in (str, int, bool) and str(value) in codes:
            cells.append(codes[str(value)])
        else:
            return None
    return cells


def plain_array(cells: list[Any] | None) -> Floats | None:
    """Plain cells, or rows of them, as doubles. It gives None if a whole number is too large for that."""
    try:
        return None if cells is None else np.array(cells, float)
    except OverflowError:
        return None


def label_column(table: Any, index: int, name: str) -> Column:
    """As `column_at`, but a frame's own library finds the distinct texts."""
    if is_instance(table, "pandas", "DataFrame"):
        series = table.iloc[:, index]
        if series.dtype.type in (str, np.object_):
            with suppress(TypeError):  # a cell that cannot be hashed, which is reported later
                codes, texts = series.factorize()
                return Column(name, codes, texts.to_numpy(object))
        return column_of(series, name)
    if is_instance(table, "polars", "DataFrame"):
        import polars as pl

        series = table.to_series(index)
        if series.dtype == pl.String:
            texts = series.drop_nulls().unique()
            return Column(name, column_of(series.cast(pl.Enum(texts)), name).values, texts.to_numpy())
        return column_of(series, name)
    return column_at(table, index, name)


def stack_columns(columns: Sequence[Any], n_rows: int) -> Floats:
    """A matrix of doubles, filled a block of rows at a time."""
    matrix = np.empty((n_rows, len(columns)))
    step = max(512, _BLOCK_CELLS // len(columns))
    for start in range(0, n_rows, step):
        block = matrix[start : start + step]
        for at, cells in enumerate(columns):
            block[:, at] = cells[start : start + step]
    return matrix


def sparse_column(cells: Floats) -> Any:
    from scipy.sparse import csc_array

    return csc_array(cells[:, None])


def rearrange_cells(cells: Any, places: list[int], changed: Mapping[int, Any]) -> Any:
    """The columns at `places`, except where there are `changed` ones. CSC and its columns give CSR."""
    if isinstance(cells, np.ndarray):
        cells = cells.take(places, axis=1)
        for at, column in changed.items():
            cells[:, at] = column
        return cells
    from scipy.sparse import csr_array, hstack

    for number, at in enumerate(changed):
        places[at] = cells.shape[1] + number
    return csr_array(hstack([cells, *changed.values()], "csc")[:, places])

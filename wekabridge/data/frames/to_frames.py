"""A Dataset as a pandas or Polars frame. Each library is imported when it is asked for."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Floats, codes_of
from wekabridge.data.attribute import Attribute
from wekabridge.data.base import BaseDataset
from wekabridge.data.frames.attrs import attach_notes


def _objects(cells: Floats, pool: list[Any]) -> NDArray[Any]:
    """The entries of `pool` that the cells point to, and None where they are missing."""
    return np.fromiter([*pool, None], object)[codes_of(cells)]


def datetimes(cells: Floats) -> NDArray[Any]:
    whole = np.floor(cells)
    microseconds = np.rint((cells - whole) * 1000)
    dates = whole.astype("datetime64[ms]")
    return dates + microseconds.astype("timedelta64[us]") if np.any(microseconds > 0) else dates


def to_pandas(data: BaseDataset) -> Any:
    import pandas as pd

    def column(attribute: Attribute, cells: Floats, pool: Any) -> Any:
        if attribute.type == "nominal":
            return pd.Categorical.from_codes(codes_of(cells), list(attribute.values))
        if attribute.type == "string":
            return _objects(cells, pool)
        if attribute.type == "relational":
            return _objects(cells, [to_pandas(bag) for bag in pool])
        return datetimes(cells) if attribute.type == "date" else cells

    matrix = data.matrix
    columns = {i: column(a, matrix[:, i], data.pools.get(i, ())) for i, a in enumerate(data.attributes)}
    frame = pd.DataFrame(columns)
    frame.columns = [a.name for a in data.attributes]
    attach_notes(frame, data)
    return frame


def to_polars(data: BaseDataset) -> Any:
    try:
        import polars as pl
    except ImportError as error:
        raise ImportError("to_polars needs Polars: pip install polars") from error

    def column(attribute: Attribute, cells: Floats, pool: Any) -> Any:
        if attribute.type == "numeric":
            return pl.Series(cells.copy(), nan_to_null=True)
        if attribute.type == "date":
            return pl.Series(datetimes(cells))
        if attribute.type == "nominal":
            return pick_values(pl.Series(attribute.values, dtype=pl.Enum(attribute.values)), cells)
        if attribute.type == "string":
            return pick_values(pl.Series(list(pool), dtype=pl.String), cells)
        empty = BaseDataset.from_attributes(attribute.name, attribute.attributes)
        bags = pl.concat([to_polars(bag).to_struct().implode() for bag in [*pool, empty]])
        # One spare row, because Polars garbles a nested Enum in a gather of nothing but nulls.
        return pick_values(bags, np.append(cells, 0)).head(len(cells))

    def pick_values(choices: Any, cells: Floats) -> Any:
        return choices.gather(pl.Series(cells, nan_to_null=True).cast(pl.UInt32))

    matrix = data.matrix
    return pl.DataFrame(
        {a.name: column(a, matrix[:, i], data.pools.get(i, ())) for i, a in enumerate(data.attributes)}
    )

"""What each attribute of a data set holds."""

from dataclasses import dataclass

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset


@dataclass(frozen=True)
class AttributeSummary:
    """What one attribute holds.

    Rows are counted without their weights. The range is None for text, or if no value is known.
    """

    name: str
    type: str
    missing: int
    distinct: int
    minimum: float | None
    maximum: float | None
    counts: dict[str, int]  # of a nominal attribute, by label


def summarise(data: Dataset) -> list[AttributeSummary]:
    if isinstance(data.cells, np.ndarray):
        columns = list(data.cells.T)
    else:
        by_column = data.to_scipy().tocsc()
        columns = np.split(by_column.data, by_column.indptr[1:-1])
    return [_summary(data, index, stored) for index, stored in enumerate(columns)]


def _summary(data: Dataset, index: int, stored: Floats) -> AttributeSummary:
    """The summary of a column. For sparse data, `stored` leaves out its zeros."""
    attribute = data.attributes[index]
    values, counts = np.unique(stored[~np.isnan(stored)], return_counts=True)
    if zeros := len(data) - len(stored):
        values, counts = np.append(values, 0), np.append(counts, zeros)
    ranged = attribute.type in ("numeric", "date") and len(values)
    by_value = dict(zip(values.tolist(), counts.tolist(), strict=True)) if attribute.values else {}
    pool = data.pools[index] if attribute.type == "string" else None
    return AttributeSummary(
        name=attribute.name,
        type=attribute.type,
        missing=len(data) - int(counts.sum()),
        distinct=len({pool[int(value)] for value in values}) if pool else len(values),
        minimum=float(values.min()) if ranged else None,
        maximum=float(values.max()) if ranged else None,
        counts={label: by_value.get(code, 0) for code, label in enumerate(attribute.values)},
    )

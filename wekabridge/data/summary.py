"""What each attribute of a data set holds."""

from dataclasses import dataclass

import numpy as np

from wekabridge.data.dataset import Dataset


@dataclass(frozen=True)
class AttributeSummary:
    """Rows are counted without their weights. The range is None for text, or if no value is known."""

    name: str
    type: str
    missing: int
    distinct: int
    minimum: float | None
    maximum: float | None
    counts: dict[str, int]  # of a nominal attribute, by label


def summarise(data: Dataset) -> list[AttributeSummary]:
    by_column = data if isinstance(data.cells, np.ndarray) else data.replace(cells=data.cells.tocsc())
    return [_summary(by_column, index) for index in range(len(data.attributes))]


def _summary(data: Dataset, index: int) -> AttributeSummary:
    attribute, column = data.attributes[index], data.column(index)
    values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    ranged = attribute.type in ("numeric", "date") and len(values)
    by_value = dict(zip(values.tolist(), counts.tolist(), strict=True)) if attribute.values else {}
    pool = data.pools[index] if attribute.type == "string" else None
    return AttributeSummary(
        name=attribute.name,
        type=attribute.type,
        missing=len(data) - int(counts.sum()),
        distinct=len({pool[int(value)] for value in values}) if pool else len(values),
        minimum=float(values[0]) if ranged else None,
        maximum=float(values[-1]) if ranged else None,
        counts={label: by_value.get(code, 0) for code, label in enumerate(attribute.values)},
    )

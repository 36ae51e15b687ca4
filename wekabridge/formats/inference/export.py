"""What a plain table of cells can hold of a Dataset."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.dates import iso_pattern
from wekabridge.errors import DataError


def without_bags(data: Dataset) -> Dataset:
    """The data without its relational attributes."""
    kept = [at for at, attribute in enumerate(data.attributes) if attribute.type != "relational"]
    if len(kept) == len(data.attributes):
        return data
    if not kept:
        raise DataError("every attribute is relational, so there is nothing to write.")
    return data.take_columns(kept)


def dense_parts(data: Dataset, n_cells: int = 1 << 23) -> Iterator[Dataset]:
    """At least one run of rows, each of about `n_cells` and held dense."""
    step = 1 + n_cells // len(data.attributes)
    for start in range(0, max(len(data), 1), step):
        part = data.take(slice(start, start + step))
        yield part.replace(cells=part.matrix)


def with_iso_dates(data: Dataset) -> tuple[Attribute, ...]:
    """The attributes, with date patterns that any program reads."""
    return tuple(
        replace(a, date_format=iso_pattern(data.column(at))) if a.type == "date" else a
        for at, a in enumerate(data.attributes)
    )


def first_text(data: Dataset, test: Callable[[str], bool]) -> tuple[str, str] | None:
    """A label or string that some row has and that passes a test, and the name of its attribute."""
    for at, attribute in enumerate(data.attributes):
        if attribute.type in ("nominal", "string"):
            texts = [str(text) for text in data.pools.get(at, attribute.values)]
            for code, text in enumerate(texts):
                if test(text) and np.any(data.column(at) == code):
                    return text, attribute.name
    return None


def table_losses(data: Dataset, reads_as_missing: Callable[[str], bool]) -> dict[str, str]:
    losses = {}
    weighted = [attribute.name for attribute in data.attributes if attribute.weight != 1]
    if np.any(data.weights != 1):
        losses["weights"] = "the weights of the rows"
    elif weighted:
        losses["weights"] = f"the weight of attribute {weighted[0]}"
    if bags := [attribute.name for attribute in data.attributes if attribute.type == "relational"]:
        losses["relational"] = f"the relational attribute {', '.join(bags)}"
    if found := first_text(data, reads_as_missing):
        losses["missing"] = f"the difference between {found[0]!r} and a missing value in {found[1]}"
    return losses

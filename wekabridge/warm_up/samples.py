"""Small made-up data sets, which between them take every path that has a kernel of its own."""

from dataclasses import replace
from functools import cache

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset

_ROWS = 90
_TEXTS = ("red apples", "green pears", "red and green plums")


def sample(classes: int = 3, numbers: int = 3, labels: int = 2) -> Dataset:
    """So many numeric and nominal columns, and a class that follows them. With 0 classes it is a number."""
    random = np.random.default_rng(0)
    cells = np.hstack([random.random((_ROWS, numbers)).round(2), random.integers(3, size=(_ROWS, labels))])
    score = cells.sum(axis=1) + random.random(_ROWS)
    attributes = [Attribute(f"x{i}") for i in range(numbers)]
    attributes += [Attribute(f"n{i}", "nominal", ("p", "q", "r")) for i in range(labels)]
    if not classes:
        return Dataset("sample", [*attributes, Attribute("y")], np.column_stack([cells, score]))
    attributes.append(Attribute("y", "nominal", tuple("abc"[:classes])))
    return Dataset(
        "sample", attributes, np.column_stack([cells, score.argsort().argsort() * classes // _ROWS])
    )


def _with_gaps(data: Dataset) -> Dataset:
    """With missing values and fractional weights."""
    random, cells = np.random.default_rng(1), data.matrix.copy()
    cells[random.random(cells.shape) < 0.1] = np.nan
    return data.replace(cells=cells, weights=random.uniform(0.5, 2, _ROWS))


def _with_a_weighted_column(data: Dataset) -> Dataset:
    return data.replace(attributes=[replace(data.attributes[0], weight=0.5), *data.attributes[1:]])


def _sparse(data: Dataset) -> Dataset:
    from scipy.sparse import csr_array

    cells = data.matrix.copy()
    cells[:, :-1][np.random.default_rng(2).random(cells[:, :-1].shape) < 0.9] = 0
    return data.replace(cells=csr_array(cells), sparse_rows=np.ones(_ROWS, bool))


def _with_text(data: Dataset) -> Dataset:
    cells = np.column_stack([np.arange(_ROWS) % len(_TEXTS), data.matrix])
    return Dataset("sample", [Attribute("text", "string"), *data.attributes], cells, pools={0: _TEXTS})


@cache
def samples() -> list[Dataset]:
    found = [sample(2), sample(numbers=0), _with_text(sample()), _with_a_weighted_column(sample())]
    for classes in (3, 0):
        mixed, numeric = sample(classes), sample(classes, labels=0)
        found += [
            mixed,
            numeric,
            _with_gaps(mixed),
            _sparse(sample(classes, 30, 0)),
            _sparse(_with_gaps(mixed)),
        ]
    return found

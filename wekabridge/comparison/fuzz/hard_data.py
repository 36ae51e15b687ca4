"""Seeded data sets that are hard on tree learners.

Tests name cases by their seeds, so the draws here must keep their order. New kinds go into `distortions`.
"""

from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset

LABELS = ["a", "b", "A", "c d", "x(a)", "it's", "5%", "é", "(1-2]", "?", "e", "f", "g,h", "B", "k", "m"]


def _numbers(rng: np.random.Generator, n: int) -> Floats:
    kind = rng.integers(6)
    if kind == 0:
        return rng.integers(-2, rng.integers(1, 7), n).astype(float)  # many ties
    if kind == 1:
        return np.round(rng.normal(size=n), 1)
    if kind == 2:
        return 1 + rng.integers(0, 40, n) * 4e-6  # neighbours on both sides of J48's least gap
    if kind == 3:
        return rng.normal(size=n) * 10.0 ** rng.integers(-7, 10)
    return rng.normal(size=n)


def _weights(rng: np.random.Generator, n: int) -> Floats:
    kind = rng.integers(7)
    if kind == 0:
        return rng.integers(1, 5, n).astype(float)
    if kind == 1:
        return rng.uniform(0.05, 1.5, n)
    if kind == 2:
        return rng.choice([0.0, 0.1, 0.25, 0.3, 1.0], n, p=[0.05, 0.2, 0.2, 0.2, 0.35])
    return np.ones(n)


def hard_data(seed: int, *, numeric_class: bool = False, missing_classes: bool = True) -> Dataset:
    """Ties, missing values, fractional weights, unused labels, sparse rows, and the class anywhere."""
    rng = np.random.default_rng(seed)
    n = int(rng.choice([12, 30, 80, 250, 600]))
    attributes, columns = [], []
    for j in range(rng.integers(1, 8)):
        if rng.random() < 0.55:
            attributes.append(Attribute(f"x{j}"))
            columns.append(_numbers(rng, n))
        else:
            labels = rng.permutation(LABELS)[: rng.integers(1, 11)].tolist()
            attributes.append(Attribute(f"n {j}", "nominal", labels))
            used = rng.permutation(len(labels))[: max(1, len(labels) - rng.integers(3))]
            columns.append(rng.choice(used, n).astype(float))

    signal: Any = sum(np.sin(3 * (c - c.mean()) / (c.std() or 1) + rng.normal()) for c in columns)
    signal = signal + rng.normal(size=n) * rng.choice([0.05, 0.5, 1.5])
    if numeric_class:
        target, declared = np.round(signal * 10, rng.integers(0, 6)), Attribute("y")
    else:
        k = int(rng.integers(2, 7))
        labels = [f"c{i}" for i in rng.permutation(k + (rng.random() < 0.3))]
        target = rng.permutation(len(labels))[signal.argsort().argsort() * k // n].astype(float)
        declared = Attribute("y", "nominal", tuple(labels))

    if rng.random() < 0.6:
        for column in columns:
            column[rng.random(n) < rng.choice([0, 0.05, 0.2, 0.6])] = np.nan
    if missing_classes and rng.random() < 0.2:
        target[rng.random(n) < 0.1] = np.nan
    at = len(columns) if rng.random() < 0.7 else int(rng.integers(len(columns)))
    attributes.insert(at, declared)
    columns.insert(at, target)
    sparse = rng.random(n) < rng.choice([0, 0, 0, 0.5])
    cells = np.column_stack(columns)
    cells[sparse] += 0.0  # a sparse row cannot hold -0
    return Dataset(
        f"hard{seed}", attributes, cells, weights=_weights(rng, n), class_index=at, sparse_rows=sparse
    )

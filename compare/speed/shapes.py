"""The generated data sets. Each has 20 attributes and 4 classes unless its name says otherwise."""

from collections.abc import Callable
from functools import cache

import numpy as np
from sklearn.datasets import make_classification

import wekabridge as wb


def _numbers(rows: int, seed: int, columns: int = 20, classes: int = 4) -> tuple[np.ndarray, np.ndarray]:
    X, y = make_classification(
        rows, columns, n_informative=10, n_redundant=4, n_classes=classes, flip_y=0.05, random_state=seed
    )
    return X.round(6), y


def _binned(X: np.ndarray, levels: int) -> np.ndarray:
    return (X.argsort(axis=0).argsort(axis=0) * levels // len(X)).astype(float)


def _table(X: np.ndarray, y: np.ndarray, nominal: int = 0, weights: np.ndarray | None = None) -> wb.Dataset:
    """The first `nominal` columns become five labels each."""
    X = np.column_stack([_binned(X[:, :nominal], 5), X[:, nominal:]])
    attributes = [wb.Attribute(f"n{i}", "nominal", tuple("pqrst")) for i in range(nominal)]
    attributes += [wb.Attribute(f"x{i}") for i in range(nominal, X.shape[1])]
    attributes.append(wb.Attribute("y", "nominal", tuple(f"c{c:02}" for c in range(y.max() + 1))))
    return wb.Dataset("generated", attributes, np.column_stack([X, y]), weights=weights)


def _few_valued(rows: int, seed: int) -> wb.Dataset:
    X, y = _numbers(rows, seed, classes=26)
    return _table(_binned(X, 16), y)


def _missing(rows: int, seed: int) -> wb.Dataset:
    X, y = _numbers(rows, seed)
    X[np.random.default_rng(seed).random(X.shape) < 0.1] = np.nan
    return _table(X, y)


def _weighted(rows: int, seed: int) -> wb.Dataset:
    return _table(*_numbers(rows, seed), weights=np.random.default_rng(seed).uniform(0.2, 2, rows))


def _sparse(rows: int, seed: int) -> wb.Dataset:
    X, y = _numbers(rows, seed, columns=500)
    X[np.random.default_rng(seed).random(X.shape) < 0.96] = 0
    return _table(X, y).replace(sparse_rows=np.ones(rows, bool))


SHAPES: dict[str, Callable[[int, int], wb.Dataset]] = {
    "continuous": lambda rows, seed: _table(*_numbers(rows, seed)),
    "nominal": lambda rows, seed: _table(*_numbers(rows, seed), nominal=20),
    "mixed": lambda rows, seed: _table(*_numbers(rows, seed), nominal=10),
    "16 values, 26 classes": _few_valued,
    "10% missing": _missing,
    "weighted": _weighted,
    "2,000 columns": lambda rows, seed: _table(*_numbers(rows, seed, columns=2000)),
    "sparse": _sparse,
}


@cache
def generated(shape: str, rows: int, seed: int) -> wb.Dataset:
    return SHAPES[shape](rows, seed)

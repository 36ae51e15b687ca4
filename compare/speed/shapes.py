"""The generated data sets. Each has 20 attributes and 4 classes unless its name says otherwise."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
from scipy import sparse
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


def _rounded(rows: int, seed: int) -> wb.Dataset:
    X, y = _numbers(rows, seed, columns=40, classes=3)
    return _table(X.round(2), y)


def _texts(rows: int, seed: int) -> wb.Dataset:
    """About 20 words each, of 50,000 whose frequencies fall as a language's do."""
    rng = np.random.default_rng(seed)
    words = np.array(
        ["".join(rng.choice(list("etaoinshrdlucmfw"), rng.integers(2, 10))) for _ in range(50_000)]
    )
    y = rng.integers(3, size=rows)
    texts = [
        " ".join(words[(rng.zipf(1.2, rng.integers(5, 36)) + label) % len(words)]).capitalize() + "."
        for label in y
    ]
    attributes = [wb.Attribute("the text", "string"), wb.Attribute("the class", "nominal", tuple("abc"))]
    return wb.Dataset("generated", attributes, np.column_stack([np.arange(rows), y]), pools={0: texts})


def _missing(rows: int, seed: int, columns: int = 20) -> wb.Dataset:
    X, y = _numbers(rows, seed, columns)
    X[np.random.default_rng(seed).random(X.shape) < 0.1] = np.nan
    return _table(X, y)


def _weighted(rows: int, seed: int) -> wb.Dataset:
    return _table(*_numbers(rows, seed), weights=np.random.default_rng(seed).uniform(0.2, 2, rows))


def _sparse(rows: int, seed: int) -> wb.Dataset:
    X, y = _numbers(rows, seed, columns=500)
    X[np.random.default_rng(seed).random(X.shape) < 0.96] = 0
    return _table(X, y).replace(sparse_rows=np.ones(rows, bool))


def _scattered(rows: int, seed: int, columns: int, density: float) -> wb.Dataset:
    """Small counts at random places. A row's class is the half of the columns in which it has more."""
    rng = np.random.default_rng(seed)
    X = sparse.random_array((rows, columns), density=density, format="csr", random_state=rng)
    X.data = np.ceil(5 * X.data)
    y = X @ np.where(np.arange(columns) < columns // 2, 1.0, -1.0) > 0
    attributes = [*(wb.Attribute(f"x{i}") for i in range(columns)), wb.Attribute("y", "nominal", ("a", "b"))]
    cells = sparse.hstack([X, y[:, None]], format="csr")
    return wb.Dataset("generated", attributes, cells, sparse_rows=np.ones(rows, bool))


def _many_labels(rows: int, seed: int) -> wb.Dataset:
    """Two more columns, such as a customer and a product, have 10,000 labels each."""
    data, labels = _table(*_numbers(rows, seed)), tuple(f"v{i}" for i in range(10_000))
    attributes = [*(wb.Attribute(name, "nominal", labels) for name in "ab"), *data.attributes]
    codes = np.random.default_rng(seed).integers(len(labels), size=(rows, 2))
    return wb.Dataset("generated", attributes, np.column_stack([codes, data.matrix]))


def _counts(rows: int, seed: int) -> wb.Dataset:
    words = wb.StringToWordVector(counts=True).fit_transform(_texts(rows, seed))
    order = np.roll(np.arange(len(words.attributes)), -1)  # the class goes last, as in the other shapes
    return wb.Dataset("generated", [words.attributes[at] for at in order], words.cells[:, order])


def with_two_classes(data: wb.Dataset) -> wb.Dataset:
    """The four classes are merged in pairs."""
    target = replace(data.class_attribute, values=data.class_attribute.values[:2])
    cells = np.column_stack([data.matrix[:, :-1], data.column(-1) // 2])
    return data.replace(attributes=[*data.attributes[:-1], target], cells=cells)


def with_a_numeric_class(data: wb.Dataset, seed: int) -> wb.Dataset:
    """The class becomes a noisy linear function of the attributes, which is another for each half of them."""
    rng, X = np.random.default_rng(seed), np.nan_to_num(data.matrix[:, :-1])
    low, high = rng.normal(size=(2, X.shape[1])) @ X.T
    y = np.where(X[:, -1] < np.median(X[:, -1]), low, high) + rng.normal(size=len(X))
    attributes = [*data.attributes[:-1], wb.Attribute("y")]
    return data.replace(attributes=attributes, cells=np.column_stack([data.matrix[:, :-1], y.round(6)]))


SHAPES: dict[str, Callable[[int, int], wb.Dataset]] = {
    "continuous": lambda rows, seed: _table(*_numbers(rows, seed)),
    "nominal": lambda rows, seed: _table(*_numbers(rows, seed), nominal=20),
    "mixed": lambda rows, seed: _table(*_numbers(rows, seed), nominal=10),
    "16 values, 26 classes": _few_valued,
    "10% missing": _missing,
    "weighted": _weighted,
    "2,000 columns": lambda rows, seed: _table(*_numbers(rows, seed, columns=2000)),
    "sparse": _sparse,
    "5,000 sparse columns": lambda rows, seed: _scattered(rows, seed, 5000, 0.01),
    "20,000 sparse columns": lambda rows, seed: _scattered(rows, seed, 20_000, 0.002),
    "50,000 sparse columns": lambda rows, seed: _scattered(rows, seed, 50_000, 0.001),
    "two columns of 10,000 labels": _many_labels,
    "40 columns": lambda rows, seed: _table(*_numbers(rows, seed, columns=40, classes=3)),
    "40 columns, half nominal": lambda rows, seed: _table(
        *_numbers(rows, seed, columns=40, classes=3), nominal=20
    ),
    "40 columns, 10% missing": lambda rows, seed: _missing(rows, seed, columns=40),
    "40 columns, 2 decimals": _rounded,
    "texts": _texts,
    "counts": _counts,
}


@cache
def generated(shape: str, rows: int, seed: int) -> wb.Dataset:
    return SHAPES[shape](rows, seed)

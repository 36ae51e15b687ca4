"""Seeded data sets: the fuzzer's hard ones, and large ones."""

import numpy as np

from wekabridge.comparison.fuzz.hard_data import hard_data as hard_data
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset


def large_data(n, *, missing=0.0, seed=0):
    """Ten numeric and two nominal attributes, and four noisy classes."""
    rng = np.random.default_rng(seed)
    numbers = np.round(rng.normal(size=(n, 10)), 3)
    numbers[:, :3] = np.round(numbers[:, :3] * 3)
    codes = rng.integers(0, 6, (n, 2))
    signal = (
        numbers[:, :6] @ rng.normal(size=6) + codes[:, 0] + numbers[:, 6] * numbers[:, 7] + rng.normal(size=n)
    )
    cells = np.column_stack([numbers, codes, signal.argsort().argsort() * 4 // n])
    cells[:, :-1][rng.random((n, 12)) < missing] = np.nan
    attributes = [Attribute(f"x{j}") for j in range(10)]
    attributes += [Attribute(name, "nominal", "pqrstu") for name in ("m", "n")]
    return Dataset("large", [*attributes, Attribute("y", "nominal", "abcd")], cells)

"""Random matrices, drawn from Java's generator as Weka's RandomProjection draws them."""

import math

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, next_doubles, next_gaussians

MOST_ENTRIES = 10**8
_BLOCK = 2**16  # draws at a time, which bounds the work arrays; even, as Gaussian ones come in pairs

# The equally likely entries of the distributions that are not Gaussian.
SPARSE = (-math.sqrt(3), math.sqrt(3), 0.0, 0.0, 0.0, 0.0)
SIGNS = (-1.0, 1.0)


def random_matrix(n_rows: int, n_columns: int, seed: int, entries: tuple[float, ...] | None) -> Floats:
    """Drawn a column at a time from `entries`, or from the normal distribution if there are none."""
    random, count = generator(seed), n_rows * n_columns
    if count > MOST_ENTRIES:
        raise DataError(
            f"a random matrix of {n_rows} by {n_columns} is beyond the limit of {MOST_ENTRIES} entries. "
            "Ask for fewer dimensions."
        )
    draws = np.empty(count)
    for start in range(0, count, _BLOCK):
        block = draws[start : start + _BLOCK]
        if entries is None:
            block[:] = next_gaussians(random, len(block))
        else:
            block[:] = np.take(entries, (next_doubles(random, len(block)) * len(entries)).astype(int))
    return draws.reshape(n_columns, n_rows).T

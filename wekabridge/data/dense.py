"""Sparse data for the learners that need every cell."""

import numpy as np

from wekabridge.arrays import Floats, read_only
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError

MOST_DENSE_CELLS = 1_000_000_000
WHO_KEEPS_IT_SPARSE = (
    "RandomTree, RandomForest and J48 keep sparse data sparse. So does REPTree, but only with a nominal "
    "class, whole weights and no missing value."
)


def is_too_large_as_matrix(data: Dataset) -> bool:
    return not isinstance(data.cells, np.ndarray) and len(data) * len(data.attributes) > MOST_DENSE_CELLS


def dense_cells(data: Dataset) -> Floats:
    """The matrix, as compiled code takes it."""
    if is_too_large_as_matrix(data):
        raise DataError(
            f"the learner must make the data dense, and {len(data):,} rows by {len(data.attributes):,} "
            f"attributes are over its limit of {MOST_DENSE_CELLS:,} cells. Keep fewer attributes, or take "
            f"another learner. {WHO_KEEPS_IT_SPARSE}"
        )
    return read_only(data.matrix)

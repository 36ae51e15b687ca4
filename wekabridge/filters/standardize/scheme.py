"""Standardize, which gives each numeric column a mean of 0 and a deviation of 1."""

import numpy as np

from wekabridge.arrays import Floats, read_only
from wekabridge.compiled import kernel
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.tables import is_sparse
from wekabridge.filters.cells import refuse_dense_table, row_blocks
from wekabridge.filters.normalize.scheme import Scaling, scaling_steps
from wekabridge.filters.scheme import NUMBERS, NativeFilterScheme, include_class_option, inputs_of_type
from wekabridge.javalike.serialization.objects import Object


@kernel
def _add_rows(matrix: Floats, weights: Floats, sums: Floats, totals: Floats) -> None:
    for r in range(len(matrix)):
        for k in range(matrix.shape[1]):
            known = not np.isnan(matrix[r, k])
            sums[k] += weights[r] * matrix[r, k] if known else 0.0
            totals[k] += weights[r] if known else 0.0


@kernel
def _add_deviations(matrix: Floats, weights: Floats, means: Floats, squares: Floats, totals: Floats) -> None:
    """A running mean and sum of squares. While the sum is NaN, the next known value starts them afresh."""
    for r in range(len(matrix)):
        w = weights[r]
        for k in range(matrix.shape[1]):
            x, mean, square, total = matrix[r, k], means[k], squares[k], totals[k]
            step = w * (x - mean)
            moved = mean + step / (total + w)
            known, first = x == x, square != square
            means[k] = (x if first else moved) if known else mean
            squares[k] = (0.0 if first else square + step * (x - moved)) if known else square
            totals[k] = (w if first else total + w) if known else total


def means_and_deviations(data: Dataset) -> tuple[Floats, Floats]:
    sums, weights, running_means, running_weights = np.zeros((4, len(data.attributes)))
    squares = np.full(len(sums), np.nan)
    for rows, matrix in row_blocks(data):
        _add_rows(matrix, read_only(data.weights[rows]), sums, weights)
        _add_deviations(matrix, read_only(data.weights[rows]), running_means, squares, running_weights)
    with np.errstate(all="ignore"):
        variances = np.where(running_weights > 1, squares / (running_weights - 1), np.nan)
        return np.where(weights > 0, sums / weights, 0.0), np.sqrt(variances)


class StandardizeScheme(NativeFilterScheme):
    classname = "weka.filters.unsupervised.attribute.Standardize"

    include_class: bool = include_class_option()

    def _steps(self, header: Dataset, means: Floats, deviations: Floats) -> Floats:
        chosen = inputs_of_type(header, NUMBERS, self.include_class)
        return scaling_steps(chosen, means, np.where(deviations > 0, deviations, 1.0))

    def _fit(self, data: Dataset) -> Scaling:
        if is_sparse(data.cells):
            refuse_dense_table(len(data), len(data.attributes), self.name)
        fitted = Scaling(**self._headers(data), steps=self._steps(data, *means_and_deviations(data)))
        fitted.refuse_overflow(data)
        return fitted

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> Scaling:
        steps = self._steps(header, java["m_Means"], java["m_StdDevs"])
        return Scaling(**self._java_headers(java, header), steps=steps)

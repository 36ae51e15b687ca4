"""Columns as numbers that can be correlated: a number is one part, and each label a part of 0 and 1."""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import kernel
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.filters.cells import row_blocks, stored_cells
from wekabridge.filters.projection.kernels import Recipe, encode_row
from wekabridge.filters.replace_missing.fills import fills_of


@kernel
def _add_sums(matrix: Floats, recipe: Recipe, sums: Floats, row: Floats) -> None:
    for i in range(len(matrix)):
        encode_row(matrix[i], recipe, row)
        for j in range(len(row)):
            sums[j] += row[j]


@kernel
def _add_products(
    matrix: Floats, recipe: Recipe, means: Floats, own: Ints, squares: Floats, products: Floats, row: Floats
) -> None:
    for i in range(len(matrix)):
        encode_row(matrix[i], recipe, row)
        for j in range(len(row)):
            row[j] -= means[j]
            squares[j] += row[j] * row[j]
        for at in range(len(own)):
            factor, line = row[own[at]], products[at]
            for j in range(len(row)):
                line[j] += factor * row[j]


class Parts:
    """A missing value is filled in or, with `missing_as_label`, is one more label of a nominal column."""

    def __init__(self, data: Dataset, missing_as_label: bool = False) -> None:
        self._data, sizes = data, label_counts(data)
        self.is_nominal, cells = sizes >= 0, stored_cells(data).values
        has_missing = np.isnan(cells.max(initial=0.0))
        self.fills = fills_of(data, np.ones(len(sizes), bool)) if has_missing else np.zeros(len(sizes))
        if missing_as_label:
            self.fills = np.where(self.is_nominal, sizes, self.fills)
        counts = np.where(self.is_nominal, sizes + missing_as_label, 1)
        self.starts = np.concatenate([[0], np.cumsum(counts)])
        self.sources = np.repeat(np.arange(len(sizes)), counts)
        labels = np.where(
            self.is_nominal[self.sources], np.arange(counts.sum()) - self.starts[self.sources], -1.0
        )
        self._recipe = Recipe(self.sources, labels, self.fills[self.sources])
        self.sums = np.zeros(len(labels))
        for _, matrix in row_blocks(data):
            _add_sums(matrix, self._recipe, self.sums, np.empty(len(labels)))
        if not has_missing:  # a number's fill is its mean
            self.fills[~self.is_nominal] = self.sums[self.starts[:-1][~self.is_nominal]] / len(data)

    def of(self, column: int) -> slice:
        return slice(self.starts[column], self.starts[column + 1])

    def products(self, column: int, means: Floats) -> tuple[Floats, Floats]:
        """The sums of each part's squared deviations, and of their products with a column's own parts'."""
        own = np.arange(self.starts[column], self.starts[column + 1])
        squares, products = np.zeros(len(means)), np.zeros((len(own), len(means)))
        for _, matrix in row_blocks(self._data):
            _add_products(matrix, self._recipe, means, own, squares, products, np.empty(len(means)))
        return squares, products

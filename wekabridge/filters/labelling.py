"""The fitted filters that make a column nominal by looking up the text of each value."""

from functools import cached_property
from itertools import repeat
from typing import ClassVar

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.filters.cells import places_by_column
from wekabridge.filters.column_map import UNFITTING, ColumnMap


class Labelling(ColumnMap):
    """It changes the columns whose type differs between its two headers. A text with no label is missing."""

    input_types: ClassVar[tuple[str, ...]]

    def _texts(self, data: Dataset, column: int, values: Floats) -> list[str]:
        """Of known values of a column."""
        raise NotImplementedError

    @cached_property
    def _codes(self) -> dict[int, dict[str, int]]:
        pairs = enumerate(zip(self.header.attributes, self.output_header.attributes, strict=True))
        return {
            at: dict(zip(made.values, range(len(made.values)), strict=True))
            for at, (given, made) in pairs
            if given.type != made.type
        }

    def _convert(self, values: Floats, columns: Ints, data: Dataset) -> None:
        for column, places in places_by_column(columns):
            if column in self._codes:
                cells = values[:, places]
                known = ~np.isnan(cells)
                bits, inverse = np.unique(cells[known].view(np.int64), return_inverse=True)
                texts = self._texts(data, column, bits.view(np.float64))
                codes = np.fromiter(map(self._codes[column].get, texts, repeat(np.nan)), float)
                cells[known] = codes[inverse]
                values[:, places] = cells

    def _label_counts(self) -> Ints:
        sizes = label_counts(self.header)
        require(len(sizes) == len(self.output_header.attributes), UNFITTING)
        require(all(self.header.attributes[at].type in self.input_types for at in self._codes), UNFITTING)
        sizes[list(self._codes)] = list(map(len, self._codes.values()))
        return sizes

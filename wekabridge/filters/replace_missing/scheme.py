"""ReplaceMissingValues, as a model file holds it."""

from typing import Self

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.files.weka_file import WekaFile, filter_header
from wekabridge.core.fitted import Filter
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.filters.real_weka.scheme import WekaFilterScheme
from wekabridge.javalike.serialization.objects import Object


class Replacement(Filter):
    stored_as = "ReplaceMissingValues"

    fills: Floats  # for each attribute but the class

    def _transform(self, data: Dataset) -> Dataset:
        cells, fills = data.matrix, np.insert(self.fills, data.class_index, np.nan)
        return self._with_cells(np.where(np.isnan(cells), fills, cells), data)

    def validate(self) -> None:
        sizes, fills, made = label_counts(self.header), self.fills, self.output_header
        require(
            np.array_equal(sizes, label_counts(made)) and made.class_index == self.header.class_index,
            "the filter's outputs are not its inputs",
        )
        sizes = np.delete(sizes, made.class_index)
        require(fills.shape == sizes.shape, "the filter's arrays do not fit each other")
        is_label = (fills >= 0) & (fills < sizes) & (fills == np.floor(fills))
        require((sizes < 0) | np.isnan(fills) | is_label, "the filter fills in a label that does not exist")


class ReplaceMissingValuesScheme(WekaFilterScheme):
    @classmethod
    def from_java(cls, java: Object, file: WekaFile) -> Self:
        return cls._with_flags([], java, file)

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> Replacement:
        fills = np.delete(np.array(java["m_ModesAndMeans"], np.float64), header.class_index)
        return Replacement(
            scheme=self, header=header, fills=fills, declared_header=filter_header(java, "m_OutputFormat")
        )

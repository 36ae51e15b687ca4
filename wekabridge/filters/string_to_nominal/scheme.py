"""StringToNominal, which makes a label of each distinct training string."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.options import columns_option
from wekabridge.data.dataset import Dataset
from wekabridge.filters.cells import each_column
from wekabridge.filters.labelling import Labelling
from wekabridge.filters.scheme import (
    NativeFilterScheme,
    columns_in_range,
    inputs_of_type,
    invert_option,
    names_in_range,
)
from wekabridge.javalike.serialization.objects import Object


def _strings(data: Dataset, column: int, values: Floats) -> list[str]:
    pool = data.pools.get(column) or [""]  # a sparse table is asked what its omitted cells become
    return [pool[code] for code in values.astype(np.int64).tolist()]


class StringLabelling(Labelling):
    stored_as = "StringToNominal"
    input_types = ("string",)

    def _texts(self, data: Dataset, column: int, values: Floats) -> list[str]:
        return _strings(data, column, values)


class StringToNominalScheme(NativeFilterScheme):
    classname = "weka.filters.unsupervised.attribute.StringToNominal"

    columns: str = columns_option(
        "last", "Columns to change, if they are strings. That includes the class.", java="m_AttIndices"
    )
    invert: bool = invert_option("m_AttIndices")

    @classmethod
    def _read_flags(cls, words: Sequence[str]) -> dict[str, Any]:
        """Weka wants a word after -V, which it ignores, though it writes none."""
        ignored = {at + 1 for at, word in enumerate(words) if word == "-V"}
        return super()._read_flags(
            [w for at, w in enumerate(words) if at not in ignored or w.startswith("-")]
        )

    @property
    def flags(self) -> list[str]:
        return [*super().flags, "x"] if self.invert else super().flags

    def text_columns(self, header: Dataset) -> set[str]:
        return names_in_range(self.columns, self.invert, header)

    def _fit(self, data: Dataset) -> StringLabelling:
        chosen = inputs_of_type(data, ["string"], with_class=True) & columns_in_range(
            self.columns, self.invert, data
        )
        attributes = list(data.attributes)
        for at, cells in each_column(data, np.flatnonzero(chosen)):
            labels = tuple(dict.fromkeys(_strings(data, at, cells[~np.isnan(cells)])))
            attributes[at] = replace(attributes[at], type="nominal", values=labels)
        return StringLabelling(**self._headers(data, attributes))

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> StringLabelling:
        return StringLabelling(**self._java_headers(java, header))

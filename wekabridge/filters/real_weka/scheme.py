"""Any filter of Weka's, run by Weka itself."""

from typing import Any, Self

import numpy as np

from wekabridge.core.files.weka_file import WekaFile, switches
from wekabridge.core.fitted import Filter
from wekabridge.core.fitting import Filtering, FilterScheme
from wekabridge.core.real_weka import SchemeInWeka
from wekabridge.core.words import join_words
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.javalike.serialization.objects import Object
from wekabridge.javalike.serialization.stream import Stream
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.schemes import weka_for


def _for_weka(data: Dataset, has_class: bool) -> Dataset:
    """A table that has no class lacks the column that stands in for one."""
    return data if has_class else data.take_columns(range(len(data.attributes) - 1))


def _from_weka(rows: Dataset, given: Dataset, has_class: bool) -> Dataset:
    if has_class:
        return rows.replace(origin=given.origin)
    cells = np.column_stack([rows.matrix, np.full(len(rows), np.nan)])
    return rows.replace(
        attributes=[*rows.attributes, given.class_attribute], cells=cells, class_index=-1, origin=given.origin
    )


class FilterInWeka(Filter):
    scheme: "WekaFilterScheme"
    serialized: bytes
    reported_flags: tuple[str, ...]
    fitted_by: str  # Weka's version

    @property
    def version(self) -> str:
        return self.fitted_by

    @property
    def printed_spec(self) -> str:
        return f"{self.scheme.classname} {join_words(self.reported_flags)}"

    def _transform(self, data: Dataset) -> Dataset:
        worker = worker_for(weka_for(self.scheme.classname, self.scheme.words, self.fitted_by))
        has_class = self.header.origin.has_class
        rows = worker.call(".filters:transform", self.serialized, _for_weka(data, has_class), has_class)
        return _from_weka(rows, data, has_class)

    def training_rows(self, data: Dataset) -> Dataset:
        return self.scheme.fit_for_training(data).rows

    def test_rows(self, data: Dataset) -> Dataset:
        """The class is hidden, since some filters would pass it on to the model in another column."""
        cells = data.to_numpy()
        cells[:, data.class_index] = np.nan
        rows = self._transform(data.replace(cells=cells))
        if len(rows) != len(data):
            raise DataError(
                f"{self.scheme.name} turns {len(data)} rows to predict into {len(rows)}. Run it inside "
                "Weka's own FilteredClassifier, which leaves such rows unclassified."
            )
        return rows

    def native(self) -> Any:
        file = WekaFile(Stream(self.serialized))
        return file.read_fitted(next(iter(file.objects)), self.header.header())


class WekaFilterScheme(SchemeInWeka, FilterScheme):
    kind, java_base = "filter", "weka.filters.Filter"

    def _fit(self, data: Dataset) -> Filter:
        return self.fit_for_training(data).fitted

    def fit_for_training(self, data: Dataset) -> Filtering:
        data, weka = self.inputs_of(data), self.weka
        self.check(data)
        has_class = data.origin.has_class
        flags, serialized, rows = worker_for(weka).call(
            ".filters:fit", self.classname, self.flags, _for_weka(data, has_class), has_class
        )
        rows = _from_weka(rows, data, has_class)
        fitted = FilterInWeka(
            scheme=self,
            header=data.header(),
            serialized=serialized,
            reported_flags=flags,
            declared_header=rows.header(),
            fitted_by=weka.version,
        )
        return Filtering(fitted, rows)

    @classmethod
    def _with_flags(cls, flags: list[str], java: Object, file: WekaFile) -> Self:
        """For a filter that is read natively from Weka's file, though only Weka can fit it."""
        unset = switches(java, {"-unset-class-temporarily": "m_IgnoreClass"})
        flags = [*unset, *flags] if file.is_old else [*flags, *unset]
        return cls(classname=java.classname, words=(*flags, *file.common_flags(java)))

    def java_flags(self, java: Object, file: WekaFile) -> list[str]:
        return self.flags

"""Any filter of Weka's, run by Weka itself."""

from typing import Any, cast

import numpy as np

from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.fitted import Filter
from wekabridge.core.fitting import ClassUse, Filtering, FilterScheme
from wekabridge.core.real_weka import SchemeInWeka
from wekabridge.core.words import printed_words
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.javalike.serialization.stream import Stream
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.schemes import weka_for


def _for_weka(data: Dataset) -> tuple[Dataset, bool]:
    """The table, without any column that only stands in for a class; and whether it has a class."""
    rows = data if data.origin.has_class else data.take_columns(range(len(data.attributes) - 1))
    return rows, not data.origin.lacks_class


def _from_weka(rows: Dataset, given: Dataset) -> Dataset:
    origin = given.origin._replace(ignored=frozenset())
    if origin.has_class:
        if given.class_attribute.name not in rows.names:  # no learner may take another column for the class
            origin = origin._replace(dropped_class=origin.dropped_class or given.class_attribute.name)
        return rows.replace(origin=origin)
    cells = np.column_stack([rows.matrix, np.full(len(rows), np.nan)])
    return rows.replace(
        attributes=[*rows.attributes, given.class_attribute], cells=cells, class_index=-1, origin=origin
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
        return f"{self.scheme.classname} {printed_words(self.reported_flags)}"

    def _transform(self, data: Dataset) -> Dataset:
        worker = worker_for(weka_for(self.scheme.classname, self.scheme.words, self.fitted_by))
        data = data.replace(origin=self.header.origin)
        return _from_weka(worker.call(".filters:transform", self.serialized, *_for_weka(data)), data)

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

    @property
    def class_use(self) -> ClassUse:
        if self.twin:
            return cast(ClassUse, self.twin.class_use)
        return "needed" if ".supervised." in self.option_string else "none"

    @property
    def changes_rows(self) -> bool:
        return bool(self.twin.changes_rows if self.twin else ".instance." in self.option_string)

    def preview(self, data: Dataset) -> Dataset | None:
        return cast(Dataset | None, self.twin and self.twin.preview(data))

    def _fit(self, data: Dataset) -> Filter:
        return self._fit_for_training(data).fitted

    def _fit_for_training(self, data: Dataset) -> Filtering:
        weka, flags = self.weka, self.with_column_numbers(data).flags
        flags, serialized, rows = worker_for(weka).call(
            ".filters:fit", self.classname, flags, *_for_weka(data)
        )
        rows = _from_weka(rows, data)
        fitted = FilterInWeka(
            scheme=self,
            header=data.header(),
            serialized=serialized,
            reported_flags=tuple(flags),
            declared_header=rows.header(),
            fitted_by=weka.version,
        )
        return Filtering(fitted, rows)

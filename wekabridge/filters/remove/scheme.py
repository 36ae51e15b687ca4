"""Remove, which drops columns or keeps only some."""

from typing import Self

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.files.weka_headers import items_of
from wekabridge.core.fitted import Filter
from wekabridge.core.fitting import FilterScheme
from wekabridge.core.options import never, option
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.filters.ranges import is_range, listed_columns, range_items
from wekabridge.javalike.serialization.objects import Object


class ColumnChoice(Filter):
    stored_as = "Remove"

    kept: Ints  # the columns of the output, in its order

    def __post_init__(self) -> None:
        self._ignore_columns(np.delete(self.header.names, self.kept).tolist())

    def _transform(self, data: Dataset) -> Dataset:
        rows = data.take_columns(self.kept.tolist())
        suffix = "".join([self.scheme.classname, *self.scheme.flags])
        return rows.replace(
            relation=f"{rows.relation}-{suffix}", origin=data.origin._replace(ignored=frozenset())
        )

    def validate(self) -> None:
        kept = self.kept.tolist()
        require(
            kept and len(set(kept) & set(range(len(self.header.attributes)))) == len(kept),
            "the filter keeps a column that does not exist",
        )


class RemoveScheme(FilterScheme):
    classname = "weka.filters.unsupervised.attribute.Remove"

    invert: bool = option("-V", False, "Keep the columns instead, in the order listed.")
    columns: str = option(
        "-R",
        "",
        "Columns to drop, counted from 1, such as `1,3-5` or `first-2,last`. A Dataset's class counts.",
        allowed=(is_range, "column numbers from 1, such as 1,3-5 or first-2,last"),
        always_shown=never,
        fuzz=("1", "first", "2-1", " 2 ,,1"),
    )

    def _check_together(self) -> None:
        self._set("columns", ",".join(range_items(self.columns)))

    def _kept(self, data: Dataset) -> list[int]:
        width = len(data.attributes) if data.origin.has_class else len(data.attributes) - 1
        listed = listed_columns(self.columns, width)
        kept = listed if self.invert else sorted(set(range(width)) - set(listed))
        if len(kept) == width:  # Weka then moves nothing, whatever the list says
            kept = list(range(width))
        if not kept:
            raise DataError(f"{self.label} leaves no column.")
        if len(set(kept)) < len(kept):
            raise DataError(f"{self.label} would keep a column twice. List each once.")
        return [*kept, *range(width, len(data.attributes))]

    def _fit(self, data: Dataset) -> ColumnChoice:
        return ColumnChoice(scheme=self, header=data.header(), kept=np.array(self._kept(data)))

    def preview(self, data: Dataset) -> Dataset:
        return data.take_columns(self._kept(data))

    @classmethod
    def from_java(cls, java: Object, file: WekaFile) -> Self:
        columns = java["m_SelectCols"]  # those to keep, so it is inverted unless -V is given
        return cls(invert=not columns["m_Invert"], columns=",".join(items_of(columns["m_RangeStrings"])))

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> ColumnChoice:
        return self._fit(header)

"""The supervised and the unsupervised Discretize, as a model file holds them."""

from itertools import pairwise
from typing import Self

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.files.weka_file import WekaFile, filter_header, switches
from wekabridge.core.files.weka_headers import items_of
from wekabridge.core.fitted import Filter
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.filters.real_weka.scheme import WekaFilterScheme
from wekabridge.javalike.numbers import double_text
from wekabridge.javalike.serialization.objects import Object

_SWITCHES = {
    "-D": "m_MakeBinary",
    "-Y": "m_UseBinNumbers",
    "-E": "m_UseBetterEncoding",
    "-K": "m_UseKononenko",
    "-F": "m_UseEqualFrequency",
    "-O": "m_FindNumBins",
}


class Binning(Filter):
    """A binned column becomes the number of its cuts that lie below the value. Others pass through."""

    stored_as = "Discretize"

    sources: Ints  # for each output but the class, the attribute that it comes from
    binned: Ints  # those of them that are binned
    starts: Ints  # for each of those, where its cuts start; and last, the number of cuts
    cuts: Floats

    def _transform(self, data: Dataset) -> Dataset:
        cells = data.matrix[:, self.sources]
        for column, (start, stop) in zip(self.binned.tolist(), pairwise(self.starts.tolist()), strict=True):
            values = cells[:, column]
            # Weka takes the first cut that the value does not pass, even if a later one is lower.
            bins = np.searchsorted(np.fmax.accumulate(self.cuts[start:stop]), values)
            cells[:, column] = np.where(np.isnan(values), np.nan, bins)
        return self._with_cells(
            np.insert(cells, self.output_header.class_index, data.column(data.class_index), axis=1), data
        )

    def validate(self) -> None:
        sources, binned, starts, made = self.sources, self.binned, self.starts, self.output_header
        inputs, fault = (
            np.delete(np.arange(len(self.header.attributes)), self.header.class_index),
            "the filter's arrays do not fit each other",
        )
        require(
            sources.ndim == 1 and np.isin(sources, inputs).all(),
            "the filter reads an attribute that does not exist",
        )
        require(binned.ndim == 1 and starts.shape == (len(binned) + 1,), fault)
        require((binned >= 0) & (binned < len(sources)) & (np.diff(binned, prepend=-1) > 0), fault)
        require((np.diff(starts, prepend=0) >= 0).all() and self.cuts.shape == (starts[-1],), fault)
        sizes = label_counts(self.header)[sources]
        sizes[binned] = np.diff(starts) + 1
        require(
            np.array_equal(sizes, np.delete(label_counts(made), made.class_index)),
            "the filter's outputs are not those that it declares",
        )


class DiscretizeScheme(WekaFilterScheme):
    @classmethod
    def from_java(cls, java: Object, file: WekaFile) -> Self:
        columns = java["m_DiscretizeCols"]
        flags = switches(java, _SWITCHES) + switches(columns, {"-V": "m_Invert"})
        if "m_NumBins" in java:
            flags += [
                "-B",
                str(java["m_NumBins"]),
                "-M",
                double_text(java["m_DesiredWeightOfInstancesPerInterval"]),
            ]
        if chosen := ",".join(items_of(columns["m_RangeStrings"])):
            flags += ["-R", chosen]
        flags += [] if file.is_old else ["-precision", str(java["m_BinRangePrecision"])]
        return cls._with_flags(
            flags + switches(java, {"-spread-attribute-weight": "m_SpreadAttributeWeight"}), java, file
        )

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> Binning:
        columns, points = java["m_DiscretizeCols"], list(java["m_CutPoints"])
        chosen = ((columns["m_SelectFlags"] != 0) != columns["m_Invert"]) & (label_counts(header) < 0)
        sources, binned, cuts = list[int](), list[int](), [np.empty(0)]
        for source in np.delete(np.arange(len(chosen)), header.class_index).tolist():
            if not chosen[source]:
                sources.append(source)
                continue
            own = np.empty(0) if points[source] is None else np.array(points[source], np.float64)
            for part in own[:, None] if java["m_MakeBinary"] and len(own) else [own]:
                binned.append(len(sources))
                sources.append(source)
                cuts.append(part)
        return Binning(
            scheme=self,
            header=header,
            sources=np.array(sources, np.int64),
            binned=np.array(binned, np.int64),
            starts=np.cumsum(list(map(len, cuts))),
            cuts=np.concatenate(cuts),
            declared_header=filter_header(java, "m_OutputFormat"),
        )

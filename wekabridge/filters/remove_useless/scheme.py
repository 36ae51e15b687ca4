"""RemoveUseless, which drops constant columns and nominal ones that nearly name their rows."""

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.compiled import kernel, unsigned
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.options import option
from wekabridge.data.dataset import Dataset
from wekabridge.filters.cells import StoredCells, each_column, omits_cells, stored_cells
from wekabridge.filters.remove.scheme import ColumnChoice, note_no_columns
from wekabridge.filters.scheme import NativeFilterScheme, inputs_of_type
from wekabridge.javalike.serialization.objects import Object


@kernel
def _mark_varying(cells: StoredCells, first: Floats, varies: Bools) -> None:
    """Weka tells values apart by their bits, so 0 and -0 are two."""
    for r in range(len(cells.values)):
        for k in range(len(cells.columns)):
            x, column = cells.values[r, k], unsigned(cells.columns[k])
            if varies[column] or np.isnan(x):
                continue
            if np.isnan(first[column]):
                first[column] = x
            varies[column] = np.float64(x).view(np.int64) != np.float64(first[column]).view(np.int64)


def _distinct_strings(data: Dataset, column: int, cells: Floats) -> int:
    """A pool may hold a string twice."""
    return len({data.pools[column][int(cell)] for cell in np.unique(cells[~np.isnan(cells)]).tolist()})


class RemoveUselessScheme(NativeFilterScheme):
    classname = "weka.filters.unsupervised.attribute.RemoveUseless"
    weka_mixes_up_strings = True
    weka_faults = (("string indices differ", "RemoveUseless meets strings in later rows"),)

    max_distinct_percent: float = option(
        "-M",
        99.0,
        "Drop a nominal column whose distinct values are more than this percentage of its known ones. "
        "As in Weka, it is cut to a whole number.",
        java="m_maxVariancePercentage",
        fuzz=(0.0, 5.9, 30.0, 100.0),
    )

    def _check_together(self) -> None:
        self._set("max_distinct_percent", float(int(self.max_distinct_percent)))

    def _useful(self, data: Dataset) -> Ints:
        cells, useful = stored_cells(data), np.zeros(len(data.attributes), bool)
        _mark_varying(cells, np.where(omits_cells(data, cells), 0.0, np.nan), useful)
        for column, values in each_column(data, np.flatnonzero(useful & inputs_of_type(data, ["nominal"]))):
            counts = np.bincount(values[~np.isnan(values)].astype(np.int64))
            useful[column] = np.count_nonzero(counts) / counts.sum() * 100 <= self.max_distinct_percent
        for column, values in each_column(data, np.flatnonzero(useful & inputs_of_type(data, ["string"]))):
            useful[column] = _distinct_strings(data, column, values) > 1
        useful[data.class_index] |= not data.origin.dropped_class
        return np.flatnonzero(useful)

    def _fit(self, data: Dataset) -> ColumnChoice:
        kept = self._useful(data)
        if len(kept) < (1 if data.origin.dropped_class else 2):
            note_no_columns(self.label, data)
        return ColumnChoice(scheme=self, header=data.header(), kept=kept)

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> ColumnChoice:
        kept = java["m_removeFilter"]["m_SelectedAttributes"].astype(np.int64)
        return ColumnChoice(scheme=self, header=header, kept=kept)

"""The AttributeSelection filter, which keeps the attributes that an evaluator and a search choose."""

from collections.abc import Iterator

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.fitted import Filter
from wekabridge.core.fitting import ClassUse
from wekabridge.core.parsing import in_weka
from wekabridge.damage import NeedsWeka, require
from wekabridge.data.dataset import Dataset
from wekabridge.filters.remove.scheme import ColumnChoice, note_no_columns
from wekabridge.filters.scheme import NativeFilterScheme
from wekabridge.filters.selection.contract import Evaluator, Outcome, Search
from wekabridge.filters.selection.selecting import Selecting, evaluator_option, search_option
from wekabridge.javalike.serialization.objects import Object, text_of_buffer


class ChosenColumns(ColumnChoice):
    """The chosen attributes, in the order of any ranking, and then the class."""

    stored_as = "AttributeSelection"

    report: str
    merits: Floats  # of the chosen ones; NaN where Weka's file does not keep them

    def _findings(self) -> Iterator[str]:
        yield "\n" + self.report.strip("\n")

    def validate(self) -> None:
        super().validate()
        require(self.merits.shape == (len(self.kept) - 1,), "the filter's merits do not fit its columns")


def stored_report(selector: Object | None) -> str:
    """Of Weka's class that runs an evaluator and a search."""
    if selector is None or selector["m_transformer"] is not None:
        raise NeedsWeka("a selection that makes new attributes, or that saw no rows")
    return text_of_buffer(selector["m_selectionResults"])


class AttributeSelectionScheme(Selecting, NativeFilterScheme):
    classname = "weka.filters.supervised.attribute.AttributeSelection"

    evaluator: Evaluator = evaluator_option("m_ASEvaluator")
    search: Search = search_option("m_ASSearch")

    @property
    def class_use(self) -> ClassUse:
        return self.evaluator.class_use

    def check(self, data: Dataset) -> None:
        self.evaluator.check(data)

    def keeping(self, outcome: Outcome, data: Dataset) -> Filter:
        """The fitted filter for an outcome on these rows."""
        if outcome.new_names is not None:
            fitted: Filter = in_weka(self, "filter").fit(data)
            return fitted
        kept = np.append(outcome.columns, data.class_index)
        return ChosenColumns(
            scheme=self, header=data.header(), kept=kept, report=outcome.report, merits=outcome.merits
        )

    def _fit(self, data: Dataset) -> Filter:
        outcome = self.select(data)
        if not len(outcome.columns):
            note_no_columns(self.label, data)
        return self.keeping(outcome, data)

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> ChosenColumns:
        report, kept = stored_report(java["m_trainSelector"]), java["m_SelectedAttributes"].astype(np.int64)
        return ChosenColumns(
            scheme=self, header=header, kept=kept, report=report, merits=np.full(len(kept) - 1, np.nan)
        )

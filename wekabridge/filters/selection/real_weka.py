"""Any evaluator or search of Weka's, run by Weka itself."""

from functools import cached_property

from wekabridge.core.real_weka import SchemeInWeka
from wekabridge.data.dataset import Dataset
from wekabridge.filters.selection.contract import Evaluator, Outcome, Ranking, Search
from wekabridge.jvm.process import worker_for

_PACKAGE = "weka.attributeSelection"


class WekaEvaluatorScheme(SchemeInWeka, Evaluator):
    kind, java_base = "evaluator", f"{_PACKAGE}.ASEvaluation"

    @cached_property
    def scores_subsets(self) -> bool:
        return (
            bool(self.twin.scores_subsets) if self.twin else self._implements(f"{_PACKAGE}.SubsetEvaluator")
        )

    @cached_property
    def makes_attributes(self) -> bool:
        return not self.twin and self._implements(f"{_PACKAGE}.AttributeTransformer")


class WekaSearchScheme(SchemeInWeka, Search):
    kind, java_base = "search", f"{_PACKAGE}.ASSearch"

    @property
    def searches_subsets(self) -> bool:
        return bool(self.twin.searches_subsets) if self.twin else True

    def flags_after_fit(self, data: Dataset) -> list[str]:
        return list(self.twin.flags_after_fit(data)) if self.twin else self.flags


def select_in_weka(evaluator: Evaluator, search: Search, data: Dataset) -> Outcome:
    """Weka runs both, if either needs it."""
    parts = [(part.classname, part.with_column_numbers(data).flags) for part in (evaluator, search)]
    weka = evaluator.weka or search.weka
    assert weka is not None
    found = worker_for(weka).call(".selection:select", *parts, data)
    return Outcome(**found | {"ranking": found["ranking"] and Ranking(*found["ranking"])})

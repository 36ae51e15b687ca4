"""Holding native filters against Weka's, in front of a learner or by themselves."""

from functools import cached_property
from itertools import chain

import numpy as np

from wekabridge.comparison.jobs import Job, weka_twin, why_not_checked
from wekabridge.comparison.oracles import ALL_ROWS, Oracle
from wekabridge.comparison.results import Case
from wekabridge.core.fitted import Filter
from wekabridge.core.fitting import Filtering, FilterScheme
from wekabridge.data.dataset import Dataset
from wekabridge.jvm.installations import weka_holding


class FilterPair:
    """A filter that is fitted natively, and its twin, which Weka fits on the same rows when it is asked."""

    def __init__(
        self, scheme: FilterScheme, inputs: Dataset, fitted: Filter, weka: Oracle, name: str
    ) -> None:
        self._scheme, self._inputs, self._fitted, self._weka, self._name = scheme, inputs, fitted, weka, name
        self.notes = list(filter(None, [why_not_checked(scheme)]))
        self._is_checked = not self.notes
        if self._is_checked and scheme.weka_package and (holder := weka_holding(scheme.classname)):
            self.notes.append(f"{scheme.name} is checked against Weka {holder.version}, which holds it.")
        self._mixes_up_strings = bool(inputs.pools) and any(
            isinstance(part, FilterScheme) and part.weka_mixes_up_strings for part in scheme.walk()
        )
        if self._mixes_up_strings:
            self.notes.append(
                f"Weka's {scheme.name} mixes up the strings of later rows, so those are not compared."
            )

    @cached_property
    def _in_weka(self) -> Filtering:
        return weka_twin(self._scheme).fit_for_training(self._inputs)

    def check_training_rows(self, ours: Dataset) -> None:
        if self._is_checked:
            what = f"the output of {self._name}"
            self._weka.check_table(ours, lambda: self._in_weka.rows, what)

    def later_rows(self, rows: Dataset) -> Dataset:
        """What a model gets of held-out rows, once that is checked."""
        ours = self._fitted.test_rows(rows)
        if self._is_checked:
            asked = without_strings(rows) if self._mixes_up_strings else rows
            checked = ours if asked is rows else self._fitted.test_rows(asked)
            what = f"the held-out rows of {self._name}"
            self._weka.check_table(checked, lambda: self._in_weka.fitted.transform(asked), what)
        return ours


def without_strings(data: Dataset) -> Dataset:
    cells = data.to_numpy()
    cells[:, list(data.pools)] = np.nan
    return data.replace(cells=cells)


def pair_name(scheme: FilterScheme, place: int, rows: str) -> str:
    return f"{scheme.name}{f' (filter {place})' if place > 1 else ''} on {rows}"


def run_filter_job(job: Job, weka: Oracle) -> Case:
    """Each filter of a chain on all the rows, and then on each fold's training rows and held-out rows."""
    protocol, notes = job.protocol, dict[str, None]()
    folds = ((f"fold {number}", fold.train, fold.test) for number, fold in enumerate(protocol, 1))
    for name, rows, held_out in chain([(ALL_ROWS, protocol.data, None)], folds):
        for place, scheme in enumerate(job.match.filters, 1):
            filtering = scheme.fit_for_training(rows)
            pair = FilterPair(scheme, rows, filtering.fitted, weka, pair_name(scheme, place, name))
            pair.check_training_rows(rows := filtering.rows)
            held_out = None if held_out is None else pair.later_rows(held_out)
            notes |= dict.fromkeys(pair.notes)
    weka.finish_without_figures()
    return job.case(weka_version=weka.version, filter_difference=weka.filter_difference, notes=tuple(notes))

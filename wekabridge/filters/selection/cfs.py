"""CFS, which favours a subset whose attributes are like the class and unlike each other."""

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel
from wekabridge.core.options import option
from wekabridge.core.scheme import USE_WEKA, NotNativeError
from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import rows_with_a_class
from wekabridge.errors import WekaWouldHangError
from wekabridge.filters.selection.contract import (
    Evaluator,
    Scores,
    input_columns,
)
from wekabridge.filters.selection.pair_measures import Correlation, PairMeasure, Uncertainty
from wekabridge.filters.selection.subsets import threads_option

_NO_CHANGE = -1
_WIDEST = 1e150  # deviation of a column, whose square must not overflow in a merit

Singles = NDArray[np.float32]


@inlined
def _changed_subset(members: Ints, change: int, subset: Ints) -> int:
    """Write the members with one put in or taken out, in ascending order, and give their number."""
    size, to_add = 0, change != _NO_CHANGE
    for member in members:
        if to_add and change < member:
            subset[size], size = change, size + 1
        to_add &= change > member
        if member != change:
            subset[size], size = member, size + 1
    subset[size] = change
    return size + to_add


@kernel
def _merits(
    members: Ints,
    changes: Ints,
    lines: Ints,
    table: Singles,
    relevance: Singles,
    spreads: Floats,
    subset: Ints,
    merits: Floats,
) -> None:
    """Each is summed afresh: the searches compare exactly, and updating a sum would change its last bits."""
    for at in range(len(changes)):
        numerator = denominator = 0.0
        for place in range(_changed_subset(members, changes[at], subset)):
            i = subset[place]
            numerator += spreads[i] * relevance[i]
            denominator += spreads[i] * spreads[i]
            for j in subset[:place]:
                likeness = table[lines[j], i] if i == changes[at] else table[lines[i], j]
                denominator += 2.0 * spreads[i] * spreads[j] * likeness
        merits[at] = abs(numerator / np.sqrt(abs(denominator))) if denominator else 0.0


class _Scorer:
    """The likeness of a pair is found when it is first needed, and kept as a float32, as in Weka.

    A column that has been in a subset has a line of the table. NaN marks a pair that is yet to be measured.
    """

    def __init__(self, measure: PairMeasure, data: Dataset, adds_predictive: bool) -> None:
        self._measure, self._inputs, self._adds_predictive = measure, input_columns(data), adds_predictive
        width = len(data.attributes)
        self._lines, self._table = np.full(width, -1), np.empty((0, width), np.float32)
        self._finished = set[int]()  # columns whose line is full
        self._relevance = np.zeros(width, np.float32)
        self._relevance[self._inputs] = measure.between(
            data.class_index, self._inputs, np.zeros(width - 1, bool)
        )

    def _line(self, column: int) -> Floats:
        if self._lines[column] < 0:
            having = np.flatnonzero(self._lines >= 0)
            if len(having) == len(self._table):
                self._table = np.concatenate(
                    [self._table, np.full((len(having) + 8, len(self._lines)), np.nan, np.float32)]
                )
            self._lines[column] = len(having)
            self._table[len(having), having] = self._table[self._lines[having], column]
            self._table[len(having), column] = 1.0
        line: Floats = self._table[self._lines[column]]
        return line

    def _keep(self, column: int, others: Ints, found: Floats) -> None:
        self._line(column)[others] = found
        having = self._lines[others] >= 0
        self._table[self._lines[others[having]], column] = found[having]

    def measure_pairs(self, column: int, others: Ints) -> None:
        """The higher column leads."""
        if len(new := others[np.isnan(self._line(column)[others])]):
            self._keep(column, new, self._measure.between(column, new, new < column))

    def _score(self, members: Ints, changes: Ints) -> Floats:
        merits, subset = np.empty(len(changes)), np.empty(len(members) + 2, np.int64)
        _merits(
            members, changes, self._lines, self._table, self._relevance, self._measure.spreads, subset, merits
        )
        return merits

    def merit(self, members: Ints) -> float:
        for member in members.tolist():
            self.measure_pairs(member, members)
        return float(self._score(members, np.array([_NO_CHANGE]))[0])

    def merits_with(self, members: Ints, changes: Ints) -> Floats:
        """A search either tries every other column, or takes members from a subset that it has scored."""
        if len(changes) and changes[0] not in members:
            for member in set(members.tolist()) - self._finished:
                self.measure_pairs(member, self._inputs)
                self._finished.add(member)
        for member in members[self._lines[members] < 0].tolist():  # the last that there was to add
            self._line(member)
        return self._score(members, changes)

    def _likeness_as_member(self, member: int, others: Ints) -> Floats:
        """Its line, with the pairs that are not kept measured with the member leading."""
        line = self._line(member).copy()
        if len(new := others[np.isnan(line[others])]):
            line[new] = self._measure.between(member, new, np.ones(len(new), bool))
        return line

    def completed(self, members: Ints) -> Ints:
        """Add each attribute that is more like the class than like any member."""
        if not self._adds_predictive:
            return members
        outside = np.setdiff1d(self._inputs, members)
        waiting = outside[np.argsort(-self._relevance[outside], kind="stable")]
        lines = {member: self._likeness_as_member(member, waiting) for member in members.tolist()}
        for place, column in enumerate(waiting.tolist()):
            for member in sorted(lines):
                if np.isnan(self._line(member)[column]):  # a ranking that goes on will meet this pair again
                    self._keep(member, np.array([column]), lines[member][[column]])
                if lines[member][column] > self._relevance[column]:
                    break
            else:
                lines[column] = self._likeness_as_member(column, waiting[place + 1 :])
        return np.array(sorted(lines), np.int64)


class CfsSubsetEvalScheme(Evaluator):
    classname = "weka.attributeSelection.CfsSubsetEval"

    missing_as_value: bool = option(
        "-M", False, "Treat missing as a value of its own, and do not share it out.", java="m_missingSeparate"
    )
    locally_predictive: bool = option(
        "-L",
        True,
        "After the search, add attributes that are more like the class than like any member.",
        java="m_locallyPredictive",
    )
    precompute: bool = option(
        "-Z", False, "Measure all pairs before the search.", java="m_preComputeCorrelationMatrix"
    )
    pool_size: int = threads_option("-P", "m_poolSize")
    n_threads: int = threads_option("-E", "m_numThreads")

    @property
    def scores_subsets(self) -> bool:
        return True

    def _check_together(self) -> None:
        if self.precompute and self.pool_size > 1:
            raise NotNativeError(f"-Z with -P above 1 is not native. Leave one out, or run it in {USE_WEKA}.")

    def score(self, data: Dataset) -> Scores:
        data, by_entropy = rows_with_a_class(data), data.class_attribute.type == "nominal"
        measure = (
            Uncertainty(data, self.missing_as_value)
            if by_entropy
            else Correlation(data, self.missing_as_value)
        )
        if len(too_wide := np.flatnonzero(~(measure.spreads < _WIDEST))):
            raise WekaWouldHangError(
                f"{self.name} cannot score '{data.attributes[too_wide[0]].name}': it holds infinity, or "
                "numbers too large to square. Make them missing, or rescale it.",
                "its ranking of subsets never ends if a merit is NaN",
                certain=False,
            )
        scorer, inputs = _Scorer(measure, data, self.locally_predictive), input_columns(data)
        for column in inputs.tolist() if self.precompute else ():
            scorer.measure_pairs(column, inputs)
        lines = ["CFS Subset Evaluator"]
        if self.missing_as_value:
            lines.append("Treating missing values as a separate value")
        if self.locally_predictive:
            lines.append("Including locally predictive attributes")
        return Scores("".join(f"\t{line}\n" for line in lines), subsets=scorer)

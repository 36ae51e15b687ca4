"""What Bagging shares with RandomForest: options, bags, out-of-bag figures and text."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.files.weka_file import switches
from wekabridge.core.fitted import Model
from wekabridge.core.options import at_least, option
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.data.resampling import alias_table, draw_counts, draw_rows
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, next_int32, wrap32
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.meta.bagging.votes import Votes
from wekabridge.metrics.figures import Metrics, measure, pooled_metrics
from wekabridge.metrics.tally import SUMS
from wekabridge.metrics.text import summary_text

_SUMS = {
    "total": "m_WithClass",
    "ignored": "m_MissingClass",
    "unclassified": "m_Unclassified",
    "correct": "m_Correct",
    "incorrect": "m_Incorrect",
    "absolute": "m_SumAbsErr",
    "squared": "m_SumSqrErr",
    "prior_absolute": "m_SumPriorAbsErr",
    "prior_squared": "m_SumPriorSqrErr",
    "x": "m_SumClass",
    "y": "m_SumPredicted",
    "xx": "m_SumSqrClass",
    "yy": "m_SumSqrPredicted",
    "xy": "m_SumClassPredicted",
}


def bag_percent_option() -> int:
    allowed = (lambda percent: 0 < percent <= 100, "from 1 to 100")
    help = "Size of each bag, in percent of the rows."
    return option("-P", 100, help, allowed=allowed, java="m_BagSizePercent", fuzz=(1, 10, 60, 99))


def members_option(default: int, help: str) -> int:
    return option("-I", default, help, allowed=at_least(1), java="m_NumIterations", fuzz=(1, 2, 3, 5, 12))


def threads_option() -> int:
    help = "Threads; 0 or -1 is all cores. The result does not depend on it."
    return option(
        "-num-slots",
        1,
        help,
        allowed=at_least(-1),
        floor=0,
        java="m_numExecutionSlots",
        fuzz=(2,),
        role="threads",
    )


class Bags:
    """For each member, its sample of the rows and its seed."""

    def __init__(self, data: Dataset, scheme: Any) -> None:
        if not data.weights.any():
            raise DataError(f"{scheme.name} needs a training row whose weight is above zero")
        self._table, self._percent = alias_table(data.weights), scheme.bag_percent
        self._bag_seeds = [wrap32(scheme.random_state + member) for member in range(scheme.n_estimators)]
        seeder = generator(scheme.random_state)
        self.member_seeds = [next_int32(seeder) for _ in range(scheme.n_estimators)]

    def rows(self, member: int) -> Ints:
        """In the order drawn, with repeats."""
        return draw_rows(self._table, self._bag_seeds[member], self._percent)

    def counts(self, member: int) -> Floats:
        """How many times each row is drawn."""
        return draw_counts(self._table, self._bag_seeds[member], self._percent)

    def left_out(self, member: int) -> Ints:
        return np.flatnonzero(self.counts(member) == 0)


def out_of_bag_figures(data: Dataset, votes: Votes) -> Metrics:
    """From the votes of the members that did not see each training row."""
    answers = votes.result(least=math.ulp(0.0))
    answered = np.flatnonzero(~np.isnan(answers[:, 0]) if votes.is_numeric else answers.any(axis=1))
    return measure([(data, data.take(answered), answers[answered])])


def read_out_of_bag(java: Object, header: Dataset) -> Metrics | None:
    """Weka's file has the sums, but not the answers that the figures by class would need."""
    if not (java["m_CalcOutOfBag"] and (evaluation := java.get("m_OutOfBagEvaluationObject"))):
        return None
    labels = header.class_attribute.values
    sums = np.zeros(1, SUMS)
    for name, field in _SUMS.items():
        sums[name] = evaluation[field]
    confusion = evaluation["m_ConfusionMatrix"].table(len(labels)) if labels else np.zeros((0, 0))
    require(len(confusion) == len(labels), "the out-of-bag figures do not fit the class")
    no_rows = np.empty(0), np.empty(0), np.empty((0, len(labels)))
    return replace(pooled_metrics(labels, sums, confusion, [no_rows]), by_class=None, weighted=None)


def with_out_of_bag_switches(flags: list[str], java: Object, out_of_bag: bool) -> list[str]:
    """The flags, with two that only Weka has. It lists them after -P and -O."""
    fields = {
        "-store-out-of-bag-predictions": "m_StoreOutOfBagPredictions",
        "-output-out-of-bag-complexity-statistics": "m_OutputOutOfBagComplexityStatistics",
    }
    at = 3 if out_of_bag else 2
    return [*flags[:at], *switches(java, fields), *flags[at:]]


def bagging_text(n_members: int, spec: str, printed: Sequence[Model], out_of_bag: Metrics | None) -> str:
    text = f"Bagging with {n_members} iterations and base learner\n\n{spec}"
    if printed:
        text += "All the base classifiers: \n\n" + "".join(f"{member.text()}\n\n" for member in printed)
    if out_of_bag:
        text += f"\n\n*** Out-of-bag estimates ***\n\n{summary_text(out_of_bag)}"
    return text

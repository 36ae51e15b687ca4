"""The figures that set each class against the rest."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.compiled import kernel
from wekabridge.metrics.areas import fill_areas
from wekabridge.metrics.tally import margins

Value = TypeVar("Value", float, Floats)


@dataclass(frozen=True)
class ClassFigures(Generic[Value]):
    """The columns of the per-class table: arrays by class, or their weighted averages. NaN is undefined."""

    tp_rate: Value
    fp_rate: Value
    precision: Value
    recall: Value
    f_measure: Value
    mcc: Value
    roc_area: Value
    prc_area: Value


def class_figures(
    confusion: Floats, answered: float, actual: Floats, weights: Floats, distributions: Floats
) -> tuple[ClassFigures[Floats], ClassFigures[float]]:
    """`answered` is the weight of the rows in the matrix; the other arguments cover all test rows."""
    table, averages = np.empty((8, len(confusion))), np.zeros(8)
    fill_areas(actual, weights, distributions, roc=table[6], prc=table[7])
    _fill_rates(confusion, answered, table, averages)
    return ClassFigures(*table), ClassFigures(*averages.tolist())


@kernel
def _fill_rates(confusion: Floats, answered: float, table: Floats, averages: Floats) -> None:
    """The averages cover the classes that occur. One undefined figure among them leaves it undefined."""
    for c in range(len(confusion)):
        tp = confusion[c, c]
        positives, predicted = margins(confusion, c)
        # Found by subtraction, as in Weka, where fractional weights can leave a trace of an empty count.
        negatives, fn, fp = answered - positives, positives - tp, predicted - tp
        tn = negatives - fp
        recall, precision = tp / positives, tp / predicted
        f_measure = 0.0 if precision + recall == 0 else 2 * precision * recall / (precision + recall)
        mcc = (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
        for k, figure in enumerate((recall, fp / negatives, precision, recall, f_measure, mcc)):
            table[k, c] = figure
        if positives > 0:
            for k in range(len(table)):
                averages[k] += table[k, c] * positives
    for k in range(len(table)):
        averages[k] /= answered

"""The figures that set each class against the rest."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.javalike.sums import ordered_sum
from wekabridge.metrics.areas import areas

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
    confusion: Floats, answered: Floats, actual: Floats, weights: Floats, distributions: Floats
) -> ClassFigures[Floats]:
    """`answered` is the weight of the rows in the matrix; the other arguments cover all test rows."""
    tp, positives, predicted = confusion.diagonal(), ordered_sum(confusion), ordered_sum(confusion.T)
    # Found by subtraction, as in Weka, where fractional weights can leave a trace of an empty count.
    negatives, fn, fp = answered - positives, positives - tp, predicted - tp
    tn = negatives - fp
    recall, precision = tp / positives, tp / predicted
    # Weka counts a row with a missing class as a negative of every class, in the areas only.
    roc, prc = np.transpose([areas(scores, actual == c, weights) for c, scores in enumerate(distributions.T)])
    return ClassFigures(
        tp_rate=recall,
        fp_rate=fp / negatives,
        precision=precision,
        recall=recall,
        f_measure=np.where(precision + recall == 0, 0, 2 * precision * recall / (precision + recall)),
        mcc=(tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
        roc_area=roc,
        prc_area=prc,
    )


def weighted_averages(
    by_class: ClassFigures[Floats], confusion: Floats, answered: Floats
) -> ClassFigures[float]:
    """Averages over the classes that occur. One undefined figure among them leaves the average undefined."""
    sizes = ordered_sum(confusion)
    return ClassFigures(
        *(float(ordered_sum((column * sizes)[sizes > 0]) / answered) for column in vars(by_class).values())
    )

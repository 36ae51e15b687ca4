"""Evaluation figures as real Weka computes them, to check our own against."""

from collections.abc import Iterable
from typing import cast

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.jvm.process import call_weka


def weka_figures(folds: Iterable[tuple[Dataset, Dataset, Floats]]) -> dict[str, float]:
    """Pool each fold's (training rows, test rows, distributions) in Weka's own `Evaluation` class.

    The keys are those of `wekabridge.metrics.figures`. Any model may have made the distributions.
    """
    classes = [(train.class_only(), test.class_only(), answers) for train, test, answers in folds]
    return cast(dict[str, float], call_weka(".scoring:figures", classes))

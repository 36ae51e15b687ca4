"""The pooled predictions of an evaluation, and their ROC curves."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats


class Predictions(NamedTuple):
    """For each test row, fold after fold. A class is the index of its label, or a number."""

    actual: Floats
    weights: Floats
    distributions: Floats


class RocCurve(NamedTuple):
    """The rates when every row that scores at least the threshold counts as positive. It starts at (0, 0)."""

    fp_rate: Floats
    tp_rate: Floats
    thresholds: Floats


def roc_curve(predictions: Predictions, label: int) -> RocCurve:
    """One label against the rest. As in Weka's area, a row with no class is a negative."""
    actual, weights, distributions = predictions
    scores, places = np.unique(-distributions[:, label], return_inverse=True)

    def rates(counted: Floats) -> Floats:
        sums = np.append(0, np.bincount(places, counted).cumsum())
        with np.errstate(invalid="ignore"):
            return np.asarray(sums / sums[-1])

    return RocCurve(
        rates(weights * (actual != label)), rates(weights * (actual == label)), np.append(np.inf, -scores)
    )

"""Means, deviations and Nadeau and Bengio's corrected resampled t-test. Undefined values are left out."""

import math

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.javalike.sums import ordered_sum


@np.errstate(all="ignore")
def mean_of(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(ordered_sum(known) / len(known))


@np.errstate(all="ignore")
def deviation_of(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(known.std(ddof=1)) if len(known) > 1 else math.nan


def corrected_p_value(differences: Floats, test_to_train: float) -> float:
    """The two-sided chance of so large a mean difference, given that the training sets overlap."""
    from scipy.special import stdtr

    count, deviation = len(differences), deviation_of(differences)
    if not deviation > 0:
        return 0.0 if differences.any() else 1.0
    t = mean_of(differences) / (deviation * math.sqrt(1 / count + test_to_train))
    return float(2 * stdtr(count - 1, -abs(t)))

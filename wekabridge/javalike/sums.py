"""Sums in Weka's order."""

import numpy as np

from wekabridge.arrays import Floats


def ordered_sum(values: Floats) -> Floats:
    """The sum along the last axis, from left to right.

    NumPy adds in pairs. That can differ in the last bit, which decides ties and how a half is printed.
    """
    if not values.shape[-1]:
        return np.zeros(values.shape[:-1])
    return np.cumsum(values, axis=-1)[..., -1] + 0.0  # a sum that starts from 0 is never -0

"""J48's options, in the form that compiled code takes."""

from typing import NamedTuple


class Settings(NamedTuple):
    min_weight: float
    binary_splits: bool
    mdl_correction: bool
    actual_split_points: bool
    collapse: bool
    prune: bool  # by estimated errors
    subtree_raising: bool
    confidence: float
    z: float  # the normal quantile of 1 - confidence

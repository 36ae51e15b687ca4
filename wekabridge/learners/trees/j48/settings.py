"""J48's options, in the form that compiled code takes."""

from typing import NamedTuple


class Settings(NamedTuple):
    min_weight: float
    binary_splits: bool
    mdl_correction: bool
    actual_split_points: bool
    collapse: bool = False
    prune: bool = False  # by estimated errors
    subtree_raising: bool = False
    confidence: float = 0.0
    z: float = 0.0  # the normal quantile of 1 - confidence

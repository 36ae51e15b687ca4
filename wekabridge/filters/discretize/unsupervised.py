"""Cuts that are found without the class: of equal width, or of equal frequency."""

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.compiled import kernel
from wekabridge.errors import DataError
from wekabridge.javalike.logarithm import logarithms
from wekabridge.javalike.sorting import weka_argsort
from wekabridge.javalike.sums import ordered_sum

MOST_BINS = 1_000_000
_LARGEST = np.finfo(np.float64).max


def equal_width_cuts(low: float, high: float, n_bins: int) -> Floats:
    width = (high - low) / n_bins
    return low + width * np.arange(1.0, n_bins) if width > 0 else np.empty(0)


def best_bin_count(values: Floats, weights: Floats, most: int) -> int:
    """The number of equal bins, up to `most`, with the least entropy when each row is left out in turn."""
    known = ~np.isnan(values)
    values, weights = values[known], weights[known]
    low, high, best, least = values.min(initial=np.inf), values.max(initial=-np.inf), 1, float(_LARGEST)
    for count in range(1, min(most, int(min(weights.sum(), most * 2) / 2) + 1) + 1):
        width = (high - low) / count
        # Rounding may leave the last edge below the greatest value, which then counts in no bin.
        bins = np.searchsorted(low + np.arange(1.0, count + 1) * width, values)
        filled = np.bincount(bins, weights, count + 1)[:count]
        if (filled >= 2).all() and (score := ordered_sum(-filled * logarithms((filled - 1) / width))) < least:
            best, least = count, float(score)
    return best


@kernel
def _walk(values: Floats, weights: Floats, remaining: float, target: float, cuts: Floats) -> int:
    """Write the cuts of sorted known values. Gives their number, or one more if they do not fit."""
    found, filled, reserve, reserve_weight = 0, 0.0, -1, 0.0
    for i in range(len(values) - 1):
        filled += weights[i]
        remaining -= weights[i]
        if not values[i] < values[i + 1]:
            continue
        if filled < target:
            reserve, reserve_weight = i, filled
            continue
        if found == len(cuts):
            return found + 1
        if reserve >= 0 and target - reserve_weight < filled - target:
            cuts[found] = (values[reserve] + values[reserve + 1]) / 2
            filled -= reserve_weight
            reserve, reserve_weight = i, filled
        else:
            cuts[found] = (values[i] + values[i + 1]) / 2
            filled, reserve = 0.0, -1
        found += 1
        target = (remaining + filled) / (len(cuts) + 1 - found)
    if reserve >= 0 and found < len(cuts):
        cuts[found] = (values[reserve] + values[reserve + 1]) / 2
        found += 1
    return found


def _sorted_known(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """With equal weights the order among equal values cannot matter, so any sort will do."""
    known = ~np.isnan(values)
    if not len(weights) or weights.min() == weights.max():
        return np.sort(values[known]), weights[known]
    order = weka_argsort(np.where(known, values, _LARGEST))
    order = order[known[order]]
    return values[order], weights[order]


def equal_frequency_cuts(
    values: Floats, weights: Floats, n_bins: int, bin_weight: float, name: str
) -> Floats:
    """Cuts for `n_bins` bins of equal weight or, if `bin_weight` is above 0, for bins of that weight."""
    values, weights = _sorted_known(values, weights)
    total = float(ordered_sum(weights))
    if bin_weight > 0 and total / bin_weight > MOST_BINS:
        raise DataError(
            f"Discretize makes at most {MOST_BINS:,} bins, and -M asks for more in '{name}'. Raise it."
        )
    cuts = np.empty(int(total / bin_weight) if bin_weight > 0 else n_bins - 1)
    found = _walk(values, weights, total, bin_weight if bin_weight > 0 else total / n_bins, cuts)
    if found > len(cuts):
        raise DataError(
            f"Discretize finds too many cuts in '{name}', as rows of no weight can cause. Remove those."
        )
    return cuts[:found]

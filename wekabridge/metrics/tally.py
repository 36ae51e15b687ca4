"""The running sums from which the figures come. Each is added to in the order of the test rows."""

from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Records
from wekabridge.compiled import inlined, kernel

SUMS = np.dtype(
    [
        (name, np.float64)
        for name in (
            *("total", "ignored", "unclassified", "correct", "incorrect"),
            *("absolute", "squared", "prior_absolute", "prior_squared"),
            *("x", "y", "xx", "yy", "xy"),  # for a numeric class: x is the actual value, y the predicted
        )
    ]
)


@kernel
def fill_prior(classes: Floats, weights: Floats, n_labels: int, prior: Floats) -> None:
    """The mean of a numeric class, or the shares of the labels with one row of each added."""
    weight = float(n_labels)
    for c in range(len(prior)):
        prior[c] = 1.0 if n_labels else 0.0
    for row in range(len(classes)):
        if not np.isnan(classes[row]):
            weight += weights[row]
            if n_labels:
                prior[int(classes[row])] += weights[row]
            else:
                prior[0] += classes[row] * weights[row]
    for c in range(len(prior)):
        prior[c] /= weight


@inlined
def _errors(answer: Floats, actual: float, weight: float, nominal: bool) -> tuple[float, float]:
    """A row's absolute and squared error, each averaged over the labels."""
    absolute = squared = 0.0
    for c in range(len(answer)):
        gap = answer[c] - (1.0 * (actual == c) if nominal else actual)
        absolute += abs(gap)
        squared += gap * gap
    return weight * absolute / len(answer), weight * squared / len(answer)


@inlined
def _add_moments(sums: Any, x: float, y: float, weight: float) -> None:
    sums.x += weight * x
    sums.y += weight * y
    sums.xx += weight * x * x
    sums.yy += weight * y * y
    sums.xy += weight * x * y


@kernel
def add_rows(
    actual: Floats,
    weights: Floats,
    distributions: Floats,
    predicted: Floats,
    prior: Floats,
    confusion: Floats,
    record: Records,
) -> None:
    """Add a fold's test rows to the one `record` of sums, and to the matrix if the class is nominal."""
    sums, nominal = record[0], len(confusion) > 0
    for row in range(len(actual)):
        weight = weights[row]
        if np.isnan(actual[row]):
            sums.ignored += weight
            continue
        sums.total += weight
        if np.isnan(predicted[row]):
            sums.unclassified += weight
            continue
        absolute, squared = _errors(distributions[row], actual[row], weight, nominal)
        sums.absolute += absolute
        sums.squared += squared
        absolute, squared = _errors(prior, actual[row], weight, nominal)
        sums.prior_absolute += absolute
        sums.prior_squared += squared
        if nominal:
            confusion[int(actual[row]), int(predicted[row])] += weight
            sums.correct += weight * (actual[row] == predicted[row])
            sums.incorrect += weight * (actual[row] != predicted[row])
        else:
            _add_moments(sums, actual[row], predicted[row], weight)


@inlined
def margins(confusion: Floats, label: int) -> tuple[float, float]:
    """The weight of the rows that have a label, and of those that were given it."""
    actual = predicted = 0.0
    for other in range(len(confusion)):
        actual += confusion[label, other]
        predicted += confusion[other, label]
    return actual, predicted

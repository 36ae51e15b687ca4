"""Weka's evaluation figures, from the pooled predictions of all folds. Every count is a sum of weights."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Floats
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.javalike.sums import ordered_sum
from wekabridge.metrics.by_class import ClassFigures, class_figures, weighted_averages


@dataclass(frozen=True, eq=False, kw_only=True)
class Metrics:
    """The figures of an evaluation. NaN is undefined, as is a figure meant for the other type of class.

    `total` is the weight of the test rows with a known class, and `ignored` that of the others. The
    relative errors are percentages. `confusion` has a row for each actual label, in declared order.
    """

    labels: tuple[str, ...]
    total: float
    unclassified: float
    percent_unclassified: float
    ignored: float
    mean_absolute_error: float
    root_mean_squared_error: float
    relative_absolute_error: float
    root_relative_squared_error: float

    correlation: float = np.nan

    correct: float = np.nan
    incorrect: float = np.nan
    percent_correct: float = np.nan
    percent_incorrect: float = np.nan
    kappa: float = np.nan
    confusion: Floats
    by_class: ClassFigures[Floats] | None = None
    weighted: ClassFigures[float] | None = None

    def figures(self) -> dict[str, float]:
        """Every figure by name, as in `kappa`, `recall[0]`, `weighted_recall` and `confusion[0,1]`."""
        result = {name: getattr(self, name) for name in _ALWAYS + (_NOMINAL if self.labels else _NUMERIC)}
        if self.by_class and self.weighted:
            for name, column in vars(self.by_class).items():
                result |= {f"{name}[{c}]": value for c, value in enumerate(column.tolist())}
                result[f"weighted_{name}"] = getattr(self.weighted, name)
        return result | {
            f"confusion[{i},{j}]": float(cell) for (i, j), cell in np.ndenumerate(self.confusion)
        }


_ALWAYS = (
    "total",
    "unclassified",
    "percent_unclassified",
    "ignored",
    "mean_absolute_error",
    "root_mean_squared_error",
    "relative_absolute_error",
    "root_relative_squared_error",
)
_NUMERIC: tuple[str, ...] = ("correlation",)
_NOMINAL: tuple[str, ...] = ("correct", "incorrect", "percent_correct", "percent_incorrect", "kappa")


class _Rows(NamedTuple):
    """Test rows. `priors` is what would be predicted from the training classes of each row's own fold."""

    actual: Floats
    weights: Floats
    distributions: Floats
    priors: Floats


def measure(folds: Iterable[tuple[Dataset, Dataset, Floats]]) -> Metrics:
    """Pool each fold's (training rows, test rows, distributions). No fold's data is kept past its turn."""
    parts, labels = [], tuple[str, ...]()
    for train, test, distributions in folds:
        labels = train.class_attribute.values
        parts.append(_test_rows(train, test, distributions))
    return _pooled(_Rows(*map(np.concatenate, zip(*parts, strict=True))), labels)


def predicted_classes(distributions: Floats) -> Floats:
    """The index of each row's first exact maximum, or NaN if no probability is above 0."""
    positive = np.fmax(distributions, 0)  # NaN counts as 0
    return np.where(positive.any(axis=1), positive.argmax(axis=1), np.nan)


def _test_rows(train: Dataset, test: Dataset, distributions: Floats) -> _Rows:
    prior = _prior(train)
    shape = (len(test), len(prior))
    if np.shape(distributions) != shape:
        raise DataError(f"the model's answers have the shape {np.shape(distributions)}, not {shape}")
    actual = np.array(test.column(train.class_index))
    return _Rows(actual, test.weights, np.asarray(distributions, np.float64), np.broadcast_to(prior, shape))


@np.errstate(all="ignore")
def _prior(train: Dataset) -> Floats:
    """The mean of a numeric class, or the shares of the labels with one row of each added."""
    classes, n_labels = train.column(train.class_index), len(train.class_attribute.values)
    known = ~np.isnan(classes)
    classes, weights = classes[known], train.weights[known]
    if not n_labels:
        return np.array([ordered_sum(classes * weights) / ordered_sum(weights)])
    classes = np.concatenate([np.arange(n_labels), classes.astype(int)])
    weights = np.concatenate([np.ones(n_labels), weights])
    return np.bincount(classes, weights) / ordered_sum(weights)


@np.errstate(all="ignore")
def _pooled(rows: _Rows, labels: tuple[str, ...]) -> Metrics:
    predicted = predicted_classes(rows.distributions) if labels else rows.distributions[:, 0]
    known = ~np.isnan(rows.actual)
    scored = known & ~np.isnan(predicted)
    weight, unclassified = ordered_sum(rows.weights[known]), ordered_sum(rows.weights[known & ~scored])
    answered = weight - unclassified
    actual, predicted, weights = rows.actual[scored], predicted[scored], rows.weights[scored]
    confusion = _confusion(actual, predicted, weights, len(labels))
    figures = _error_figures(rows, scored, labels, weight, answered) | {
        "total": weight,
        "unclassified": unclassified,
        "percent_unclassified": 100 * unclassified / weight,
        "ignored": ordered_sum(rows.weights[~known]),
    }
    by_class = weighted = None
    if labels:
        figures |= _accuracy_figures(actual == predicted, weights, weight) | {"kappa": _kappa(confusion)}
        by_class = class_figures(confusion, answered, rows.actual, rows.weights, rows.distributions)
        weighted = weighted_averages(by_class, confusion, answered)
    else:
        figures["correlation"] = _correlation(actual, predicted, weights, answered)
    plain = {name: float(value) for name, value in figures.items()}
    return Metrics(labels=labels, confusion=confusion, by_class=by_class, weighted=weighted, **plain)


def _accuracy_figures(right: Bools, weights: Floats, weight: Floats) -> dict[str, Floats]:
    counts = {"correct": ordered_sum(weights[right]), "incorrect": ordered_sum(weights[~right])}
    return counts | {f"percent_{name}": 100 * count / weight for name, count in counts.items()}


def _error_figures(
    rows: _Rows, scored: Bools, labels: tuple[str, ...], weight: Floats, answered: Floats
) -> dict[str, Floats]:
    absolute, squared = _errors(rows.distributions, rows, scored, labels)
    prior_absolute, prior_squared = _errors(rows.priors, rows, scored, labels)
    mean_error, root_error = absolute / answered, np.sqrt(squared / answered)
    return {
        "mean_absolute_error": mean_error,
        "root_mean_squared_error": root_error,
        # Weka leaves the unclassified rows out of the priors' errors, but not out of their divisor.
        "relative_absolute_error": 100 * mean_error / (prior_absolute / weight),
        "root_relative_squared_error": 100 * root_error / np.sqrt(prior_squared / weight),
    }


def _errors(answers: Floats, rows: _Rows, scored: Bools, labels: tuple[str, ...]) -> tuple[Floats, Floats]:
    """The summed absolute and squared errors, each averaged over the labels."""
    actual, weights = rows.actual[scored, None], rows.weights[scored]
    gaps = answers[scored] - (actual == np.arange(len(labels)) if labels else actual)
    width = gaps.shape[1]
    return ordered_sum(weights * ordered_sum(np.abs(gaps)) / width), ordered_sum(
        weights * ordered_sum(gaps * gaps) / width
    )


def _confusion(actual: Floats, predicted: Floats, weights: Floats, n_labels: int) -> Floats:
    matrix = np.zeros((n_labels, n_labels))
    if n_labels:
        np.add.at(matrix, (actual.astype(int), predicted.astype(int)), weights)
    return matrix


def _kappa(confusion: Floats) -> Floats:
    weight = ordered_sum(confusion.ravel())
    observed = ordered_sum(confusion.diagonal()) / weight
    expected = ordered_sum(ordered_sum(confusion) * ordered_sum(confusion.T)) / (weight * weight)
    return np.where(expected < 1, (observed - expected) / (1 - expected), 1)


def _correlation(actual: Floats, predicted: Floats, weights: Floats, weight: Floats) -> Floats:
    # From raw sums, as in Weka: for a constant prediction, their rounding error is the whole answer.
    def spread(x: Floats, y: Floats) -> Floats:
        return ordered_sum(weights * x * y) - ordered_sum(weights * x) * ordered_sum(weights * y) / weight

    scale = spread(actual, actual) * spread(predicted, predicted)
    return np.where(scale <= 0, 0, spread(actual, predicted) / np.sqrt(scale))

"""Fitting a user's estimator on a Dataset, and its answers in the declared order of the labels."""

import inspect
import time
from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.columns import label_text
from wekabridge.data.requirements import rows_with_a_class
from wekabridge.estimators.foreign.inputs import inputs_for
from wekabridge.estimators.foreign.making import EstimatorError, blaming_estimator


class Fit(NamedTuple):
    """A fitted estimator. `inputs` is the form of its X, or "" if it takes a Dataset."""

    estimator: Any
    inputs: str
    labels: tuple[str, ...]
    seconds: float = 0.0
    numbered: tuple[str, ...] = ()  # the label of each number, if it got its classes as 0, 1 and so on

    @property
    def gives_probabilities(self) -> bool:
        return not self.labels or hasattr(self.estimator, "predict_proba")

    def _table(self, data: Dataset) -> Any:
        return inputs_for(data, self.inputs) if self.inputs else data

    def predictions(self, data: Dataset) -> Floats:
        """Each row's number, or the index of its label; NaN if it gets none."""
        with blaming_estimator("prediction"):
            predicted = np.asarray(self.estimator.predict(self._table(data)), object).reshape(len(data))
            return np.array(self._places(predicted)) if self.labels else predicted.astype(float)

    def choices(self, data: Dataset) -> Floats:
        """1 for the predicted label and 0 for the others, or a column of the predicted numbers."""
        predicted = self.predictions(data)[:, None]
        return np.asarray(predicted == np.arange(len(self.labels)), float) if self.labels else predicted

    def distributions(self, data: Dataset) -> Floats:
        if not (self.labels and self.gives_probabilities):
            return self.choices(data)
        with blaming_estimator("prediction"):
            given = np.asarray(self.estimator.predict_proba(self._table(data)), float)
            places = np.array(self._places(self.estimator.classes_), int)
            if given.shape != (shape := (len(data), len(places))):
                raise EstimatorError(f"predict_proba gave the shape {given.shape}, not {shape}.")
        distributions = np.zeros((len(data), len(self.labels)))
        distributions[:, places] = given
        return distributions

    def _places(self, given: Any) -> list[float]:
        """Where the header declares each of the given labels. None is no label."""
        places: dict[str | None, float] = {label: float(place) for place, label in enumerate(self.labels)}
        places[None] = np.nan
        names = [None if label is None else label_text(label) for label in given]
        if self.numbered:
            by_number: dict[str | None, str] = {str(at): label for at, label in enumerate(self.numbered)}
            names = [by_number.get(name, name) for name in names]
        if unknown := [name for name in names if name not in places]:
            raise EstimatorError(
                f"the headers differ: the estimator has the class '{unknown[0]}', but the data declares "
                f"{{{', '.join(self.labels)}}}. It must answer with the labels that y holds."
            )
        return [places[name] for name in names]


def weight_keyword(estimator: Any) -> str | None:
    """The name under which `fit` takes the rows' weights. A pipeline hands them to its last step."""
    if steps := getattr(estimator, "steps", None):
        name, last = steps[-1]
        return (inner := weight_keyword(last)) and f"{name}__{inner}"
    parameters = inspect.signature(estimator.fit).parameters.values()
    takes = any(p.name == "sample_weight" or p.kind is p.VAR_KEYWORD for p in parameters)
    return "sample_weight" if takes else None


def fit_on(estimator: Any, data: Dataset, inputs: str, needs_numbers: bool = False) -> Fit:
    """Rows with no class are left out, unless the estimator takes the Dataset itself.

    `needs_numbers` says that it is known to refuse labels in y.
    """
    labels, started = data.class_attribute.values, time.perf_counter()
    if not inputs:
        with blaming_estimator("fit"):
            estimator.fit(data)
        return Fit(estimator, inputs, labels, time.perf_counter() - started)
    rows = rows_with_a_class(data)
    table, classes = inputs_for(rows, inputs), rows.class_only().to_xy()[1]
    is_weighted = (rows.weights != 1).any()
    weights = {weight_keyword(estimator) or "sample_weight": rows.weights.copy()} if is_weighted else {}
    started = time.perf_counter()
    with blaming_estimator("fit"):
        if needs_numbers:
            numbered = _fit_on_numbers(estimator, table, classes, weights)
        else:
            numbered = _fit_on_labels_or_numbers(estimator, table, classes, labels, weights)
    return Fit(estimator, inputs, labels, time.perf_counter() - started, numbered)


def _fit_on_numbers(estimator: Any, table: Any, classes: Any, weights: dict[str, Floats]) -> tuple[str, ...]:
    """It gets the labels' numbers in sorted order, and this gives those labels."""
    present, numbers = np.unique(np.asarray(classes, object), return_inverse=True)
    estimator.fit(table, numbers, **weights)
    return tuple(map(label_text, present))


def _fit_on_labels_or_numbers(
    estimator: Any, table: Any, classes: Any, labels: tuple[str, ...], weights: dict[str, Floats]
) -> tuple[str, ...]:
    """If it refuses a label by name, it is fitted on numbers."""
    try:
        estimator.fit(table, classes, **weights)
        return ()
    except ValueError as refusal:
        if not any(repr(label) in str(refusal) for label in labels):
            raise
        try:
            return _fit_on_numbers(estimator, table, classes, weights)
        except (ValueError, TypeError):
            raise refusal from None

"""Finding out, once for all its folds, in what form a user's estimator takes the data."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import rows_with_a_class
from wekabridge.estimators.foreign.fitting import Fit, fit_on
from wekabridge.estimators.foreign.making import EstimatorError

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_TRIAL_ROWS = 20  # of each class
_FALLBACK_NOTE = (
    "{name} refused a frame with nominal or date columns, so it got numbers, with a column of 0 and 1 for "
    "each label. Set inputs to choose another form."
)


def _may_be_about_the_form(refusal: EstimatorError) -> bool:
    return isinstance(refusal.__cause__, ValueError | TypeError)


def _refuses_a_frame(make: Callable[[], Any], data: Dataset) -> bool:
    try:
        fit_on(make(), data, "frame")
    except EstimatorError as refusal:
        return _may_be_about_the_form(refusal)
    return False


def _few_rows(data: Dataset) -> Dataset:
    data = rows_with_a_class(data)
    labels, classes = data.class_attribute.values, data.column(data.class_index)
    groups = [np.flatnonzero(classes == label) for label in range(len(labels))] or [np.arange(len(data))]
    return data.take(np.sort(np.concatenate([rows[:_TRIAL_ROWS] for rows in groups])))


def _takes_labels_for_numbers(make: Callable[[], Any], data: Dataset) -> bool:
    """Labels such as 1, 2 and 3 are not refused, but cast. So it is tried with words in their place."""
    nominal = {a for a in data.attributes if a.values and a is not data.class_attribute}
    if not nominal or not all(_NUMBER.fullmatch(label) for a in nominal for label in a.values):
        return False
    in_words = {a: replace(a, values=tuple(f"label {label}" for label in a.values)) for a in nominal}
    trial = data.replace(attributes=[in_words.get(a, a) for a in data.attributes])
    # A fit that succeeds takes time, so a few rows go first. But those may be refused just for being few.
    return _refuses_a_frame(make, _few_rows(trial)) and _refuses_a_frame(make, trial)


def _fit_in_a_form_that_it_takes(make: Callable[[], Any], data: Dataset) -> Fit:
    """Fit on a frame; or on one-hot columns, if the estimator can only use a frame that is all numbers."""
    texts = [a.name for a in data.attributes if a.type in ("string", "relational")]
    if texts or all(a.type == "numeric" or a is data.class_attribute for a in data.attributes):
        forms = ["frame"]
    else:
        forms = ["one-hot", "frame"] if _takes_labels_for_numbers(make, data) else ["frame", "one-hot"]
    refusals = {}
    for form in forms:
        try:
            return fit_on(make(), data, form)
        except EstimatorError as refusal:
            if form == "frame" and not _may_be_about_the_form(refusal):
                raise
            refusals[form] = refusal
    message = str(refusals["frame"])
    if texts:
        advice = "Drop it, or put a filter such as StringToWordVector in front."
        message += f"\n'{texts[0]}' has no one-hot form. {advice}"
    elif (again := str(refusals.get("one-hot", message))) != message:
        message += f"\nWith one-hot columns, {again}"
    raise EstimatorError(message) from refusals["frame"].__cause__


@dataclass
class Feeder:
    """It makes all the fits of one estimator under one header. A later fit that fails gets no other form."""

    name: str
    inputs: str | None = None  # as the user chose, or as the first fit found
    needs_numbers: bool = False  # for its classes

    def fit(self, make: Callable[[], Any], data: Dataset) -> tuple[Fit, list[str]]:
        """The fit of a new estimator, and a note if it was this one that settled on one-hot columns."""
        if self.inputs is None:
            fit = _fit_in_a_form_that_it_takes(make, data)
            notes = [] if fit.inputs == "frame" else [_FALLBACK_NOTE.format(name=self.name)]
        else:
            fit, notes = fit_on(make(), data, self.inputs, self.needs_numbers), []
        self.inputs, self.needs_numbers = fit.inputs, bool(fit.numbered)
        return fit, notes

"""Training a scheme on the chosen backend."""

import time
from typing import Any

from wekabridge.data.dataset import Dataset, check_is_dataset
from wekabridge.errors import OptionError
from wekabridge.jvm import classifier
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.filtered_scheme import FilteredScheme
from wekabridge.models.learners import LEARNERS
from wekabridge.models.native import NativeModel
from wekabridge.models.options import Options
from wekabridge.models.schemes import Backend, Scheme, check_backend

Model = NativeModel[Any] | classifier.WekaModel | FilteredModel


def check(scheme: Scheme, data: Dataset) -> None:
    """Refuse data that a learner cannot use, in the same words for either backend."""
    check_is_dataset(data)
    if isinstance(scheme, FilteredScheme):
        check(scheme.inner, scheme.checked_output(data))
    elif isinstance(scheme, Options):
        LEARNERS[scheme.learner].check(data)


def train(scheme: Scheme, data: Dataset, backend: Backend = "native", *, keep: bool = True) -> Model:
    """With `keep=False`, Weka's model is quicker to make but does not outlive its worker process."""
    check_backend(backend)
    check(scheme, data)
    if isinstance(scheme, FilteredScheme):
        return _train_filtered(scheme, data, backend, keep)
    if backend == "weka":
        return classifier.train(scheme.classname, scheme.flags, data, keep=keep)
    if not isinstance(scheme, Options):
        raise OptionError(f"only the weka backend runs {scheme.scheme}")
    model_type = scheme.other_model or LEARNERS[scheme.learner]
    # The model keeps a copy of the options, which later changes to an estimator do not reach.
    return model_type(model_type.options_type(**scheme.option_values()), data)


def _train_filtered(scheme: FilteredScheme, data: Dataset, backend: Backend, keep: bool) -> FilteredModel:
    started = time.perf_counter()
    (fitted, rows, judge), inner = scheme.prepare(data, backend)
    seconds = time.perf_counter() - started
    if judge and backend == "native" and isinstance(inner, Options) and inner.scheme == judge.options.scheme:
        return FilteredModel(fitted, judge, inner.scheme, seconds)
    model = train(inner, rows, backend, keep=keep)
    return FilteredModel(fitted, model, inner.scheme, seconds + model.fit_seconds)

"""Training a scheme on the chosen backend."""

import time
from typing import Any

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import check_dataset
from wekabridge.errors import DataError, OptionError
from wekabridge.jvm import classifier
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.filtered_scheme import FilteredScheme
from wekabridge.models.inputs import inputs_for
from wekabridge.models.learners import LEARNERS
from wekabridge.models.native import NativeModel
from wekabridge.models.options import Options
from wekabridge.models.schemes import Backend, Scheme, check_backend

_LIGHTEST_SPLIT = 4  # under default options

Model = NativeModel[Any] | classifier.WekaModel | FilteredModel


def check(scheme: Scheme, data: Dataset) -> None:
    """Refuse data that a learner cannot use, in the same words for either backend."""
    check_dataset(data)
    _check_suits(scheme, data.without_other_targets())


def _check_suits(scheme: Scheme, data: Dataset) -> None:
    if isinstance(scheme, FilteredScheme):
        _check_suits(scheme.inner, scheme.checked_output(data))
    elif isinstance(scheme, Options):
        LEARNERS[scheme.learner].check(data)


def train(scheme: Scheme, data: Dataset, backend: Backend = "native", *, keep: bool = True) -> Model:
    """With `keep=False`, Weka's model is quicker to make but does not outlive its worker process."""
    check_backend(backend)
    data = inputs_for(scheme, data)
    _check_suits(scheme, data)
    if isinstance(scheme, FilteredScheme):
        return _train_filtered(scheme, data, backend, keep)
    if backend == "weka":
        return classifier.train(scheme.classname, scheme.flags, data, keep=keep)
    if not isinstance(scheme, Options):
        raise OptionError(f"only the weka backend runs {scheme.scheme}")
    model_type = scheme.other_model or LEARNERS[scheme.learner]
    # The model keeps a copy of the options, which later changes to an estimator do not reach.
    return model_type(model_type.options_type(**scheme.option_values()), data)


def refuse_weights_of_one_row(model: Model, data: Dataset) -> None:
    """Weka counts weights as rows, so weights that add up to 1 or so are too light for any split."""
    if not 0 < data.weights.sum() < min(_LIGHTEST_SPLIT, len(data) / 2) or model.tree_size != 1:
        return
    if len(np.unique(data.column(data.class_index)[data.weights > 0])) > 1:
        raise DataError(
            f"the weights of all {len(data)} rows add up to {data.weights.sum():.3g}, which leaves the "
            f"tree a lone leaf: Weka counts weights as rows. Multiply them by {len(data)}, to average 1."
        )


def _train_filtered(scheme: FilteredScheme, data: Dataset, backend: Backend, keep: bool) -> FilteredModel:
    started = time.perf_counter()
    (fitted, rows, judge), inner = scheme.prepare(data, backend)
    seconds = time.perf_counter() - started
    if judge and backend == "native" and isinstance(inner, Options) and inner.scheme == judge.options.scheme:
        return FilteredModel(fitted, judge, inner.scheme, seconds)
    model = train(inner, rows, backend, keep=keep)
    return FilteredModel(fitted, model, inner.scheme, seconds + model.fit_seconds)

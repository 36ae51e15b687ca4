"""Saving a fitted estimator, and opening a model file as one."""

from typing import Any, NoReturn

import numpy as np

from wekabridge.errors import OptionError
from wekabridge.estimators import learners
from wekabridge.estimators.base import Estimator
from wekabridge.estimators.filters import FilteredClassifier
from wekabridge.estimators.transformers import BY_FILTER, Transformer
from wekabridge.formats.files import File, path_of
from wekabridge.jvm.classifier import WekaModel
from wekabridge.models.files import Saved, read_saved, write_saved
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.filtered_scheme import WEKA_CLASS
from wekabridge.models.filters import read_filter
from wekabridge.models.training import Model
from wekabridge.models.words import joined, words_of

_REGRESSORS = {
    regressor.learner: regressor
    for regressor in (learners.RandomTreeRegressor, learners.RandomForestRegressor, learners.REPTreeRegressor)
}


def save(estimator: Estimator, path: File, *, overwrite: bool = False) -> None:
    """Write a fitted estimator as our own .wbm, or for Weka as .model or .model.gz, by the file's name.

    Only with `overwrite` does it replace a read-only file.
    """
    if not isinstance(estimator, Estimator):
        raise OptionError(f"expected a fitted wekabridge classifier or regressor, not {estimator!r}")
    write_saved(Saved(estimator._model(), estimator._labels, estimator._classes), path, overwrite=overwrite)


def load(path: File, trust: bool = False) -> Estimator:
    """The fitted estimator in a .wbm file or in Weka's .model file. That needs no Java and runs no code.

    With `trust`, a .model file that has no native form is loaded by real Weka, which can run code from it.
    """
    model, labels, classes = read_saved(path, trust=trust)
    if labels is None and (declared := model.header.class_attribute.values):
        labels = np.array(declared, object)
    estimator = part = _unfitted(model)._adopt(model, labels, classes)
    while isinstance(part, FilteredClassifier):
        part.loaded_from_ = part.filter_.loaded_from_ = str(path_of(path))
        part = part.classifier_
    part.loaded_from_ = str(path_of(path))
    return estimator


class OpenedFilter(Transformer):
    """A filter from Weka's model file. It can be applied, but only Weka can fit it."""

    def __init__(self, scheme: str) -> None:
        self.scheme = scheme

    def fit(self, X: Any, y: Any = None) -> NoReturn:
        raise OptionError(f"only Weka can fit {self.scheme}. Use it inside a wb.WekaClassifier.")


class OpenedFilteredClassifier(FilteredClassifier):
    """A FilteredClassifier with an `OpenedFilter`."""

    @property
    def scheme(self) -> str:
        classname, *flags = words_of(self.classifier.scheme, "scheme", ())
        return joined([WEKA_CLASS, "-F", self.filter.scheme, "-W", classname, *["--"] * bool(flags), *flags])

    def fit(self, X: Any, y: Any = None) -> NoReturn:  # type: ignore[override]
        raise OptionError(f"only Weka can fit this filter. Use wb.WekaClassifier({self.scheme!r}).")


def _unfitted(model: Model) -> Estimator:
    if isinstance(model, WekaModel):
        kind = learners.WekaClassifier if model.header.class_attribute.values else learners.WekaRegressor
        return kind(joined([model.classname, *model.options]))
    if not isinstance(model, FilteredModel):
        kinds = learners.BY_LEARNER if model.header.class_attribute.values else _REGRESSORS
        return kinds[model.options.learner](**model.options.option_values())
    inner = _unfitted(model.model)
    try:
        options = read_filter(model.filter.scheme)
    except OptionError:
        return OpenedFilteredClassifier(OpenedFilter(model.filter.scheme), inner)
    joining = type(inner) if isinstance(inner, FilteredClassifier) else FilteredClassifier
    return joining(BY_FILTER[options.owner()](**options.option_values()), inner)

"""The classifier that joins a filter to a learner, and the filters that it takes."""

from collections.abc import Callable
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone, is_classifier
from sklearn.dummy import DummyClassifier
from sklearn.utils import get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from wekabridge.arrays import Floats, Ints
from wekabridge.data.dataset import Dataset
from wekabridge.data.matching import conform
from wekabridge.errors import DataError, OptionError, warn
from wekabridge.estimators.base import Classifier, Estimator, Labels, classes_in, trained
from wekabridge.estimators.transformers import RMPOD, PrincipalComponents, RandomProjection, Transformer
from wekabridge.filters.fitted import FittedFilter
from wekabridge.models.backend import Backend
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.filtered_scheme import FilteredScheme
from wekabridge.models.filters import fit_filter, read_filter
from wekabridge.models.schemes import read_scheme
from wekabridge.models.training import Model

__all__ = ["RMPOD", "FilteredClassifier", "PrincipalComponents", "RandomProjection"]


def _if_the_classifier_has(method: str) -> Callable[[Any], Any]:
    return cast(Callable[[Any], Any], available_if(lambda self: hasattr(self.classifier, method)))


def _is_ours(classifier: Any) -> bool:
    """Whether a scheme says all there is to say about it."""
    if isinstance(classifier, FilteredClassifier):
        return _is_ours(classifier.classifier)
    return isinstance(classifier, Estimator)


class FilteredClassifier(Classifier):
    """Fits `filter` on the training rows, and `classifier`, which may be any, on what it makes of them.

    With a `weka_seed` it draws the seeds of both from that, as Weka's FilteredClassifier does from its -S.
    """

    def __init__(self, filter: Any, classifier: Any, *, weka_seed: int | None = None) -> None:
        self.filter = filter
        self.classifier = classifier
        self.weka_seed = weka_seed

    @property
    def backend(self) -> Backend:
        return getattr(self.classifier, "backend", "native")

    @property
    def scheme(self) -> str:
        if not _is_ours(self.classifier):
            raise AttributeError(f"{type(self.classifier).__name__} has no Weka option string")
        return self._scheme().scheme

    def _scheme(self) -> FilteredScheme:
        backend = getattr(self.filter, "backend", self.backend)
        nested = isinstance(self.classifier, FilteredClassifier)
        inner = self.classifier._scheme() if nested else read_scheme(self.classifier.scheme, self.backend)
        other = None if backend == self.backend else backend
        return FilteredScheme(read_filter(self.filter), inner, self.weka_seed, other)

    def fit(self, X: Any, y: Any = None) -> Self:  # type: ignore[override]
        """Train on a `Dataset`, or on a frame or array with the classes `y`."""
        if not isinstance(self.filter, Transformer):
            raise OptionError(f"the filter must be wekabridge's, such as wb.RMPOD(), not {self.filter!r}")
        data, labels = self._training_data(X, y, None)
        if _is_ours(self.classifier):
            self._adopt(trained(self._scheme(), data, self.backend), labels, classes_in(X, data, labels))
        else:
            self._fit_foreign(data, labels, classes_in(X, data, labels))
        if self.filter_.filter_.lost_labels:
            warn(self.filter_.filter_.removal)
        return self

    def _adopt(self, model: Model, labels: Labels, classes: Ints | None) -> Self:
        assert isinstance(model, FilteredModel)
        self._adopt_filter(model.filter)
        self.classifier_ = clone(self.classifier)._adopt(model.model, labels, classes)
        return super()._adopt(model, labels, classes)

    def _adopt_filter(self, fitted: FittedFilter) -> None:
        self.filter_ = clone(self.filter)._adopt(fitted)

    def _fit_foreign(self, data: Dataset, labels: Labels, held: Ints | None) -> None:
        if not (hasattr(self.classifier, "__sklearn_tags__") and is_classifier(self.classifier)):
            raise OptionError(f"expected a classifier, such as wb.J48(), not {self.classifier!r}")
        if self.weka_seed is not None:
            raise OptionError("weka_seed needs one of wekabridge's classifiers. Leave it out.")
        if labels is None:
            raise DataError(
                f"{self.classifier!r} needs a nominal class, and '{data.class_attribute.name}' is not."
            )
        fitted, rows = fit_filter(self.filter, data, getattr(self.filter, "backend", "native"))
        rows = rows.take(np.flatnonzero(~np.isnan(rows.column(-1))))
        weights = {"sample_weight": rows.weights} if (rows.weights != 1).any() else {}
        classes = np.array(labels.tolist(), object if isinstance(labels[0], str) else None)
        codes = rows.column(-1).astype(int)
        # Many classifiers refuse a single class, which is all that removing outliers may leave.
        one_left = fitted.lost_labels and len(set(codes.tolist())) == 1
        classifier = DummyClassifier() if one_left else clone(self.classifier)
        self.classifier_ = classifier.fit(rows.matrix[:, :-1], classes[codes], **weights)
        self.__dict__.pop("model_", None)
        self._adopt_filter(fitted)
        self._note_features(fitted.header)
        self._note_labels(labels, held)

    def _is_numeric(self, y: Any) -> bool:
        ours = isinstance(self.classifier, Estimator)
        return bool(ours and self.classifier._is_numeric(y))

    def _header(self) -> Dataset:
        return cast(Dataset, self.filter_.filter_.header)

    def _filtered(self, X: Any) -> Floats:
        check_is_fitted(self)
        fitted: FittedFilter = self.filter_.filter_
        return fitted.values(conform(X, fitted.header))

    def predict(self, X: Any) -> NDArray[Any]:
        """A prediction for every row: no row is an outlier here."""
        if hasattr(self, "model_"):
            return super().predict(X)
        rows = self._filtered(X)
        return np.asarray(self.classifier_.predict(rows))

    @_if_the_classifier_has("predict_proba")
    def predict_proba(self, X: Any) -> Floats:
        """A column for each of `classes_`, even one of which no training row was left."""
        if hasattr(self, "model_"):
            return super().predict_proba(X)
        rows = self._filtered(X)
        return self._for_all_classes(self.classifier_.predict_proba(rows), 0.0)

    @_if_the_classifier_has("decision_function")
    def decision_function(self, X: Any) -> Floats:
        """The classifier's scores. A class with no training row gets the lowest number that there is."""
        rows, left = self._filtered(X), self.classifier_.classes_
        scores: Floats = (
            self.classifier_.decision_function(rows) if len(left) > 1 else np.zeros((len(rows), 1))
        )
        if len(left) == len(self.classes_):
            return scores
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        wide = self._for_all_classes(scores, float(np.finfo(float).min))
        return wide[:, 1] - wide[:, 0] if len(self.classes_) == 2 else wide

    def _for_all_classes(self, columns: Floats, absent: float) -> Floats:
        wide = np.full((len(columns), len(self.classes_)), absent)
        wide[:, np.searchsorted(self.classes_, self.classifier_.classes_)] = columns
        return wide

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if hasattr(self.classifier, "__sklearn_tags__"):
            inner = get_tags(self.classifier)
            if inner.regressor_tags:
                tags.estimator_type, tags.classifier_tags = "regressor", None
                tags.regressor_tags = inner.regressor_tags
            elif inner.classifier_tags:
                tags.classifier_tags.multi_class = inner.classifier_tags.multi_class
                tags.classifier_tags.poor_score = inner.classifier_tags.poor_score
        return tags

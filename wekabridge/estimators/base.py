"""What the scikit-learn faces share: converting input at the edge, and ordering the classes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self
from warnings import catch_warnings

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_regressor
from sklearn.metrics import r2_score
from sklearn.utils import get_tags
from sklearn.utils.validation import column_or_1d

from wekabridge.arrays import Floats, Ints
from wekabridge.core import registry
from wekabridge.core.fitted import Model
from wekabridge.core.fitting import Learner, refuse_weights_of_one_row
from wekabridge.core.predicting import answers_for
from wekabridge.core.used_columns import rows_for
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.attrs import is_declared_numeric_class
from wekabridge.data.frames.columns import Column
from wekabridge.data.frames.from_xy import class_column, from_xy
from wekabridge.data.frames.tables import row_weights, texts_as_column
from wekabridge.data.matching import class_codes, dataset_column
from wekabridge.data.origin import Origin
from wekabridge.data.validation import check_dataset
from wekabridge.errors import DataError, DataWarning, WekaBridgeError, WekaError, WekaUnavailableError
from wekabridge.estimators.parameters import HasScheme
from wekabridge.estimators.views import Views
from wekabridge.metrics.figures import likeliest

Labels = NDArray[Any] | None  # the user's own value for each label of the class, or None if it is numeric

_ONE_TEXT = Dataset.from_attributes(
    "", [Attribute("x0", "nominal"), Attribute("class")], origin=Origin(plain_text=frozenset(["x0"]))
)


class AnyTable(HasScheme):
    """An estimator that takes a Dataset, a frame or an array, with text and missing values."""

    def _with_texts_as_column(self, X: Any) -> Any:
        """A scheme that learns from text also takes a plain list of it."""
        if (column := texts_as_column(X)) is None:
            return X
        return column if self.to_scheme().text_columns(_ONE_TEXT) else X

    def _note_features(self, header: Dataset) -> None:
        self.n_features_in_ = len(header.attributes) - 1
        self.__dict__.pop("feature_names_in_", None)  # of an earlier fit
        if header.origin.column_names == "text":
            names = np.array([a.name for a in header.attributes], object)
            self.feature_names_in_ = np.delete(names, header.class_index)

    def _note_file(self, path: str) -> None:
        """Until it is fitted again, it is the model of that file."""
        self.loaded_from_ = path

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        return tags


def _fit_model(learner: Learner, data: Dataset) -> Model:
    """If training fails on data that has nothing to learn from, the error says so on either backend."""
    try:
        model = learner.fit(data)
    except (DataError, WekaError) as error:
        classes = data.column(data.class_index)
        if isinstance(error, WekaUnavailableError) or not len(data):
            raise
        if len(data) == 1:
            raise DataError(f"there is only one sample to train on: {error}") from None
        unexplained = isinstance(error, WekaError) or not data.weights.all()
        if unexplained and len(np.unique(classes[data.weights > 0])) == 1:
            raise DataError(f"only one class has rows of any weight: {error}") from None
        raise
    refuse_weights_of_one_row(model, data)
    return model


def _classes_in(X: Any, data: Dataset, labels: Labels) -> Ints | None:
    """The labels that `y` holds, by index, if it lacks some. A Dataset's classes are all that it declares."""
    if labels is None or isinstance(X, Dataset):
        return None
    cells = data.column(data.class_index)
    held = np.flatnonzero(np.bincount(cells[~np.isnan(cells)].astype(np.int64)))
    return held if len(held) < len(labels) else None


class WeightsIfTaken:
    """A `fit` whose signature has `sample_weight` only if the scheme takes weights.

    scikit-learn's ensembles go by the signature: they hand over weights if they can, and otherwise a sample.
    """

    def __init__(self, fit: Any) -> None:
        self._fit = fit

    def __get__(self, estimator: Any, owner: Any = None) -> Any:
        def fit(X: Any, y: Any = None, **others: Any) -> Any:
            """Train on a `Dataset`, or on a frame or array with the classes `y`."""
            if others.get("sample_weight") is not None:
                raise DataError(
                    f"{estimator.to_scheme().label} takes no sample_weight, as it cannot use weights."
                )
            return self._fit(estimator, X, y, **others)

        with suppress(WekaBridgeError):  # only the fit itself complains of a parameter
            if estimator is not None and not estimator.to_scheme().takes_weights:
                return fit
        return self._fit.__get__(estimator, owner)


class Estimator(Views, AnyTable, BaseEstimator):  # type: ignore[misc]
    """The base of our classifiers and regressors."""

    kind = "learner"

    model_: Model
    _in_order = False  # whether `classes_` is known to be all the labels, as they are declared

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Train on a `Dataset`, or on a frame or array with the classes `y`.

        `sample_weight` multiplies a Dataset's own weights.
        """
        data, labels = self._training_data(X, y, sample_weight)
        return self._adopt(_fit_model(self.to_scheme(), data), labels, _classes_in(X, data, labels))

    @property
    def scheme(self) -> str:
        """The class and its options, as Weka writes them. Once fitted, labels are given by their places."""
        scheme = self.to_scheme()
        if "model_" in vars(self):
            with catch_warnings(action="ignore", category=DataWarning), suppress(DataError):
                scheme = scheme.for_labels(self.model_.header)
        return str(scheme.option_string)

    def _training_data(self, X: Any, y: Any, sample_weight: Any) -> tuple[Dataset, Labels]:
        if isinstance(X, Dataset):
            if y is not None:
                raise DataError(
                    "a Dataset holds its own class, so leave out y. To change it, use with_class."
                )
            check_dataset(X)
            factors = row_weights(sample_weight, len(X))
            data = X if factors is None else X.replace(weights=X.weights * factors)
            labels = np.array(X.class_attribute.values, object) if X.class_attribute.values else None
        else:
            data, labels = from_xy(
                self._with_texts_as_column(X), y, sample_weight, numeric_class=self._is_numeric(y)
            )
            if labels is not None:
                data.origin = data.origin._replace(class_values=tuple(labels.tolist()))
            if len(getattr(y, "shape", ())) == 2:
                column_or_1d(np.empty(y.shape), warn=True)  # scikit-learn's usual warning about a column
            if not data.weights.any():
                raise DataError(f"none of the {len(data)} rows of X has a weight above zero to train on")
            if np.isnan(data.column(-1)).all():
                raise DataError("every value of y is missing, so there is nothing to train on")
        self._check_class(data, labels)
        return data, labels

    def _adopt(self, model: Model, labels: Labels, classes: Ints | None) -> Self:
        """Become the fitted estimator of a trained model."""
        self.model_ = model
        self.__dict__.pop("loaded_from_", None)
        self._note_features(model.header)
        self._note_labels(labels, classes)
        return self

    def _note_labels(self, labels: Labels, classes: Ints | None) -> None:
        self._labels, self._classes = labels, classes
        self.__dict__.pop("classes_", None)  # of an earlier fit
        if labels is not None:
            held = np.arange(len(labels)) if classes is None else classes
            self._sorted = held[np.argsort(labels[held])]
            self.classes_ = labels[self._sorted]
            self._in_order = np.array_equal(self._sorted, np.arange(len(labels)))

    @staticmethod
    def _class_column(data: Dataset, header: Dataset) -> Column:
        """The column of the class's name, or else the data's own class if the model has no such input."""
        own = header.class_attribute.name not in data.names and data.class_attribute.name not in header.names
        return dataset_column(data, data.class_index if own else data.index_of(header.class_attribute.name))

    def _is_numeric(self, y: Any) -> bool:
        raise NotImplementedError

    def _check_class(self, data: Dataset, labels: Labels) -> None:
        raise NotImplementedError

    def _answers(self, answer: Callable[[Dataset], Floats], X: Any) -> Floats:
        answers = answers_for(answer, rows_for(self.model_, X))
        if (
            self._classes is None
            or not (unused := np.delete(answers, self._classes, axis=1).any(axis=1)).any()
        ):
            return answers
        # Smoothing gives a little to labels that y lacked. Those of y share it, so that they add up to 1.
        held = answers[unused] * np.isin(np.arange(answers.shape[1]), self._classes)
        answers[unused] = held / np.maximum(held.sum(axis=1, keepdims=True), np.finfo(float).tiny)
        return answers

    def predict(self, X: Any) -> NDArray[Any]:
        """The likeliest label, the first declared winning a tie; or the value of a numeric class.

        A row that the model leaves unclassified gets None, or NaN.
        """
        answers = self._answers(self._model().choices, X)
        if self._labels is None:
            return answers[:, 0]
        chosen = likeliest(answers)
        labels: NDArray[Any] = self._labels
        if len(chosen) and chosen[chosen.argmin()] < 0:  # for one row, much quicker than min
            labels = np.array([*labels.tolist(), None])
        return labels.take(chosen)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Accuracy, or R² for a numeric class. A Dataset brings its own classes and weights.

        As in Weka, a row with no class does not count, and an unclassified one is wrong.
        """
        predicted = self.predict(X)
        if isinstance(X, Dataset) and y is None:
            given = self._class_column(X, self.model_.header)
            sample_weight = X.weights if sample_weight is None else X.weights * sample_weight
        else:
            given = class_column(y, (), len(predicted))
        if self._labels is None:
            actual = given.numbers()
        else:
            actual = class_codes(given, self._labels)
            predicted = class_codes(Column("y", predicted), self._labels)
        known, weights = ~np.isnan(actual), row_weights(sample_weight, len(actual))
        actual, predicted = actual[known], predicted[known]
        weights = None if weights is None else weights[known]
        if not len(actual):
            raise DataError("there is no row with a class to score")
        if self._labels is None:
            return float(r2_score(actual, predicted, sample_weight=weights))
        return float(np.average(actual == predicted, weights=weights))


class Baseline:
    """A mixin that tells scikit-learn's checks not to expect a good score."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        (tags.classifier_tags or tags.regressor_tags).poor_score = True
        return tags


class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    """`y` holds labels. Only a Dataset, or the `y` of its `to_xy`, can declare a numeric class."""

    score = Estimator.score

    def _is_numeric(self, y: Any) -> bool:
        return is_declared_numeric_class(y)

    def _check_class(self, data: Dataset, labels: Labels) -> None:
        if labels is None:
            return
        if len({isinstance(label, str) for label in labels}) > 1:
            raise DataError("y mixes text and numbers, which cannot be sorted. Make all its labels text.")
        if labels.dtype.kind == "f" and not (np.isfinite(labels) & (labels == labels.round())).all():
            names = registry.estimator_entry_of(self.to_scheme()).estimator_names
            raise DataError(
                "Unknown label type: continuous. For a numeric class use a regressor, such as "
                f"{names[1] if names[1:] else 'RandomForestRegressor'};"
                " if these numbers are labels, make them text."
            )

    def predict_proba(self, X: Any) -> Floats:
        """A column for each of `classes_`."""
        answers = self._answers(self._model().distributions, X)
        if self._labels is None:
            raise DataError("the class is numeric, so it has no probabilities. Use predict.")
        return answers if self._in_order else answers.take(self._sorted, axis=1)


class WrapsClassifier(Classifier):
    """It is a regressor if its `classifier` is one."""

    classifier: Any

    def _is_numeric(self, y: Any) -> bool:
        if isinstance(self.classifier, Estimator):
            return self.classifier._is_numeric(y)
        return hasattr(self.classifier, "__sklearn_tags__") and is_regressor(self.classifier)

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


class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    score = Estimator.score

    def _is_numeric(self, y: Any) -> bool:
        return True

    def _check_class(self, data: Dataset, labels: Labels) -> None:
        if data.class_attribute.type != "numeric":
            target = data.class_attribute
            raise DataError(
                f"{type(self).__name__} needs a numeric class, but '{target.name}' is {target.type}"
            )

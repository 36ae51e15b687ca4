"""The base classes of the filters' estimators. Each filter's own can be imported from here too."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from wekabridge.core import registry
from wekabridge.core.fitted import Filter
from wekabridge.core.fitting import Filtering, FilterScheme
from wekabridge.data.column_matching import input_places
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.attrs import attach_notes, is_declared_numeric_class
from wekabridge.data.frames.columns import is_frame
from wekabridge.data.frames.from_xy import class_column, from_xy
from wekabridge.data.frames.tables import as_table, column_names_of, names_of
from wekabridge.data.matching import checked_rows, conform
from wekabridge.errors import DataError, OptionError
from wekabridge.estimators.base import AnyTable


def __getattr__(name: str) -> Any:
    if name not in registry.BY_NAME or not registry.BY_NAME[name].public:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return registry.BY_NAME[name].estimator_types[0]


def features_of(data: Dataset, columns: list[int], sparse: bool = True) -> Any:
    """A matrix if these columns are all numbers, and otherwise a frame with categories, text or dates.

    The matrix is sparse if the data is, unless `sparse` is False.
    """
    data = data.with_scaled_dates_as_numbers()
    if any(data.attributes[at].type != "numeric" for at in columns):
        return data.take_columns(columns).to_pandas()
    if isinstance(data.cells, np.ndarray) or not sparse:
        return data.matrix.take(columns, axis=1)
    from scipy.sparse import csr_array

    cells = data.cells[:, columns]
    # Much of scikit-learn takes no indices of 64 bits, and SciPy picks the smallest type for a new array.
    parts = (
        cells.data,
        *(np.asarray(a, np.int32 if cells.nnz < 2**31 else None) for a in (cells.indices, cells.indptr)),
    )
    return csr_array(parts, shape=cells.shape)


def _is_numeric_class(y: Any, n_rows: int) -> bool:
    values = class_column(y, (), n_rows).values
    return is_declared_numeric_class(y) or (values.dtype.kind == "f" and bool((values % 1 > 0).any()))


@contextmanager
def _naming_a_lone_row(data: Dataset) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        if len(data) != 1:
            raise
        raise DataError(f"there is only one sample to learn from: {error}") from None


def _with_labels_as_numbers(features: Dataset) -> Any:
    """A frame of numbers. Its `attrs` tell our estimators which columns stand for labels."""
    import pandas as pd

    numbered = [replace(a, values=tuple(map(str, range(len(a.values))))) for a in features.attributes]
    frame = pd.DataFrame(features.matrix, columns=features.names)
    attach_notes(frame, features.replace(attributes=numbered), labels_as_numbers=True)
    return frame


class FilterEstimator(AnyTable, BaseEstimator):  # type: ignore[misc]
    """The base of our transformers and samplers."""

    kind = "filter"

    filter_: Filter

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from a `Dataset`, or from a frame or array. Only a filter that uses the class reads `y`."""
        scheme = self.to_scheme()
        with _naming_a_lone_row(data := self._training_data(scheme, X, y)):
            return self._adopt(scheme.fit(data))

    def _fit_for_training(self, X: Any, y: Any) -> tuple[Dataset, Filtering]:
        scheme = self.to_scheme()
        with _naming_a_lone_row(data := self._training_data(scheme, X, y)):
            filtering = scheme.fit_for_training(data)
        self._adopt(filtering.fitted)
        return data, filtering

    def _training_data(self, scheme: FilterScheme, X: Any, y: Any) -> Dataset:
        name = type(self).__name__
        if isinstance(X, Dataset):
            if y is not None and scheme.class_use != "none":
                raise DataError(
                    "a Dataset holds its own class, so leave out y. To change it, use with_class."
                )
            return X
        X = self._with_texts_as_column(X)
        n_rows, has_class = as_table(X).shape[0], y is not None and scheme.class_use != "none"
        if y is None and scheme.class_use in ("needed", "nominal"):
            raise DataError(
                f"{name} learns from the class, so it requires y to be passed, but the target y is None. "
                "Give y, or a Dataset."
            )
        y = y if has_class else np.zeros(n_rows)
        data, _ = from_xy(X, y, numeric_class=has_class and _is_numeric_class(y, n_rows))
        if not len(data):
            raise DataError(f"{name} has no rows to learn from.")
        return data.replace(origin=data.origin._replace(has_class=has_class, class_apart=True))

    def _adopt(self, fitted: Filter) -> Self:
        self.filter_ = fitted
        self.__dict__.pop("loaded_from_", None)
        self._note_features(fitted.header)
        return self

    def _fitted_filter(self) -> Any:
        check_is_fitted(self)
        return self.filter_

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        """The outputs' names, which are made from `input_features` if the columns had no names."""
        header = self._fitted_filter().header
        names = header.names
        if input_features is not None:
            names = list(input_features)
            if names != list(getattr(self, "feature_names_in_", names)):
                raise DataError("input_features is not equal to feature_names_in_")
            if len(names) != self.n_features_in_:
                raise DataError(f"input_features should have length equal to {self.n_features_in_}")
            names.insert(header.class_index, header.class_attribute.name)
        return np.array(self.filter_.output_names(names), object)[self.filter_.feature_columns]

    def to_text(self) -> str:
        """What the filter does, and what it found."""
        return str(self._fitted_filter().text())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        with suppress(OptionError):  # only a fit complains of a parameter
            tags.target_tags.required = self.to_scheme().class_use in ("needed", "nominal")
        return tags


class Transformer(TransformerMixin, FilterEstimator):  # type: ignore[misc]
    """The base of the filters that change columns."""

    _may_make_labels = False

    def _training_data(self, scheme: FilterScheme, X: Any, y: Any) -> Dataset:
        if not isinstance(X, Dataset) and scheme.changes_rows and not scheme.drops_rows_only_for_learners:
            raise DataError(
                f"{scheme.label} filters rows, and y could not follow. Give it a Dataset, use it in a "
                "FilteredClassifier, or make a native sampler a step of imbalanced-learn's pipeline."
            )
        return super()._training_data(scheme, X, y)

    def _output(self, rows: Dataset, X: Any) -> Any:
        columns = self.filter_.feature_columns
        if self._numbers_its_labels() and any(rows.attributes[at].type == "nominal" for at in columns):
            return _with_labels_as_numbers(rows.take_columns(columns))
        table = features_of(rows, columns, sparse=self._has_default_output())
        if is_frame(table) and hasattr(X, "iloc"):  # by which a ColumnTransformer joins its parts
            table.index = X.index
        return table

    def _numbers_its_labels(self) -> bool:
        """What comes of an array of numbers must pass for numbers in any step that follows."""
        header = self.filter_.header
        inputs = (a for at, a in enumerate(header.attributes) if at != header.class_index)
        return (
            self._may_make_labels
            and header.origin.column_names == "none"
            and all(a.type == "numeric" for a in inputs)
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if self._may_make_labels:
            tags.transformer_tags.preserves_dtype = []
        return tags

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """What the filter makes of the training rows. For a `Dataset` they may be more or fewer."""
        if self.to_scheme().drops_rows_only_for_learners:
            return self.fit(X, y).transform(X)
        rows = self._fit_for_training(X, y)[1].rows
        return rows if isinstance(X, Dataset) and self._has_default_output() else self._output(rows, X)

    def transform(self, X: Any) -> Any:
        """Every row of `X`: as a matrix if the outputs are all numbers, and otherwise as a frame.

        A Dataset gives a Dataset, unless `set_output` asks for a frame.
        """
        fitted = self._fitted_filter()
        if isinstance(X, Dataset) and self._has_default_output():
            return fitted.transform(checked_rows(X, fitted.header))
        return self._output(fitted.test_rows(conform(X, fitted.header)), X)

    def _has_default_output(self) -> bool:
        chosen = getattr(self, "_sklearn_output_config", {}).get(
            "transform", get_config()["transform_output"]
        )
        return bool(chosen == "default")


class ColumnSelector(Transformer):
    """The base of the filters that keep some of the columns as they are."""

    def _places_in(self, frame: Any) -> list[int] | None:
        header = self._fitted_filter().header
        inputs = [name for at, name in enumerate(header.names) if at != header.class_index]
        place_of = dict(
            zip(inputs, input_places(names_of(frame), column_names_of(frame), header), strict=True)
        )
        names = self.get_feature_names_out().tolist()
        return [place_of[name] for name in names] if set(names) <= set(inputs) else None

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """The columns that are kept, of the training rows."""
        return self.fit(X, y).transform(X) if is_frame(X) else super().fit_transform(X, y)

    def transform(self, X: Any) -> Any:
        """The columns that are kept. A frame gives a frame of them, just as they were."""
        if is_frame(X) and (places := self._places_in(X)) is not None:
            return X[[X.columns[place] for place in places]]
        return super().transform(X)

    def get_support(self, indices: bool = False) -> NDArray[Any]:
        """A mask of the input columns that are kept, or their indices. The output may have another order."""
        header = self._fitted_filter().header
        mask = np.delete(np.isin(header.names, self.get_feature_names_out()), header.class_index)
        return np.flatnonzero(mask) if indices else mask

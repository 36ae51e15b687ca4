"""The base class of the transformers. Each filter's own can be imported from here too."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from wekabridge.core import registry
from wekabridge.core.fitted import Filter
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.from_xy import from_xy
from wekabridge.data.frames.tables import as_table
from wekabridge.data.matching import checked_rows, conform
from wekabridge.errors import DataError
from wekabridge.estimators.base import AnyTable


def __getattr__(name: str) -> Any:
    if name not in registry.BY_NAME or not registry.BY_NAME[name].public:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return registry.BY_NAME[name].estimator_types[0]


def features_of(data: Dataset, columns: list[int]) -> Any:
    """A matrix if these columns are all numbers, and otherwise a frame with categories, text or dates."""
    if all(data.attributes[at].type == "numeric" for at in columns):
        return data.matrix.take(columns, axis=1)
    return data.take_columns(columns).to_pandas()


class Transformer(TransformerMixin, AnyTable, BaseEstimator):  # type: ignore[misc]
    """The base of our filters."""

    kind = "filter"

    filter_: Filter

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from a `Dataset`, or from a frame or array."""
        return self._adopt(self.to_scheme().fit(self._training_data(X, y)))

    def _training_data(self, X: Any, y: Any) -> Dataset:
        if isinstance(X, Dataset):
            return X
        data, _ = from_xy(X, np.zeros(as_table(X).shape[0]), numeric_class=False)
        if not len(data):
            raise DataError(f"{type(self).__name__} has no rows to learn from.")
        return data.replace(origin=data.origin._replace(has_class=False))

    def _adopt(self, fitted: Filter) -> Self:
        self.filter_ = fitted
        self.__dict__.pop("loaded_from_", None)
        self._note_features(fitted.header)
        return self

    def _fitted_filter(self) -> Any:
        check_is_fitted(self)
        return self.filter_

    def _noting_class(self, rows: Dataset) -> Dataset:
        """No learner may take another column for a class that is gone."""
        dropped = (
            self.filter_.header.class_attribute.name
            if self.filter_.drops_class
            else rows.origin.dropped_class
        )
        return rows.replace(origin=rows.origin._replace(dropped_class=dropped))

    def transform(self, X: Any) -> Any:
        """Every row of `X`: as an array if the outputs are all numbers, and otherwise as a frame.

        A Dataset gives a Dataset, unless `set_output` asks for a frame.
        """
        fitted = self._fitted_filter()
        if isinstance(X, Dataset) and self._gives_datasets():
            return self._noting_class(fitted.transform(checked_rows(X, fitted.header)))
        return features_of(fitted.test_rows(conform(X, fitted.header)), self.filter_.feature_columns)

    def _gives_datasets(self) -> bool:
        chosen = getattr(self, "_sklearn_output_config", {}).get(
            "transform", get_config()["transform_output"]
        )
        return bool(chosen == "default")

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

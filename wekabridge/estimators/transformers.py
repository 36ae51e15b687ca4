"""The filters as scikit-learn transformers. Each inherits its parameters from its filter's options."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.data.matching import checked_rows, conform
from wekabridge.data.tables import as_table
from wekabridge.data.training import from_xy
from wekabridge.errors import DataError
from wekabridge.estimators.base import AnyTable
from wekabridge.filters.fitted import FittedFilter
from wekabridge.filters.pca import FittedPCA
from wekabridge.models.backend import Backend
from wekabridge.models.filters import read_filter
from wekabridge.models.pca import PCAOptions
from wekabridge.models.random_projection import RandomProjectionOptions
from wekabridge.models.rmpod import RMPODOptions


class Transformer(TransformerMixin, AnyTable, BaseEstimator):  # type: ignore[misc]
    filter_: FittedFilter

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from a `Dataset`, whose class takes no part, or from a frame or array. `y` is not used."""
        data = X
        if not isinstance(X, Dataset):
            n_rows = as_table(X).shape[0]
            data, _ = from_xy(X, np.zeros(n_rows), numeric_class=False)
        fitted = read_filter(self).learn(data, getattr(self, "backend", "native"))
        return self._adopt(fitted)

    def _adopt(self, fitted: FittedFilter) -> Self:
        self.filter_ = fitted
        self.__dict__.pop("loaded_from_", None)
        self._note_features(fitted.header)
        return self

    def transform(self, X: Any) -> Any:
        """An array with every row of `X`. A Dataset gives a Dataset, unless `set_output` asks for a frame."""
        check_is_fitted(self)
        if not isinstance(X, Dataset):
            return self.filter_.values(conform(X, self.filter_.header))
        X = checked_rows(X, self.filter_.header)
        wanted = getattr(self, "_sklearn_output_config", {}).get(
            "transform", get_config()["transform_output"]
        )
        return self.filter_.transform(X) if wanted == "default" else self.filter_.values(X)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        """The outputs' names, which are made from `input_features` if the columns had no names."""
        check_is_fitted(self)
        fitted = self.filter_
        if input_features is not None:
            names = list(input_features)
            if names != list(getattr(self, "feature_names_in_", names)):
                raise DataError("input_features is not equal to feature_names_in_")
            if len(names) != self.n_features_in_:
                raise DataError(f"input_features should have length equal to {self.n_features_in_}")
            fitted = fitted.renamed(names)
        return np.array([attribute.name for attribute in fitted.outputs], object)


@dataclass(kw_only=True, eq=False, repr=False)
class PrincipalComponents(Transformer, PCAOptions):
    """Weka's PCA. The native backend gives Weka's values up to each component's sign."""

    backend: Backend = "native"

    def _pca(self) -> FittedPCA:
        check_is_fitted(self)
        assert isinstance(self.filter_, FittedPCA)
        return self.filter_

    @property
    def components_(self) -> Floats:
        """The loadings: a row for each component, and a column for each of `columns_`."""
        return self._pca().loadings.T

    @property
    def columns_(self) -> list[str]:
        """The encoded columns: one for each number and label that varied."""
        return self._pca().columns

    @property
    def n_components_(self) -> int:
        return len(self.components_)

    @property
    def explained_variance_(self) -> Floats:
        """The eigenvalues of the components that are kept."""
        return self._pca().eigenvalues[: self.n_components_]

    @property
    def explained_variance_ratio_(self) -> Floats:
        return self._pca().shares

    def to_text(self) -> str:
        """The eigenvalues and the loadings, as tables."""
        return self._pca().text()


@dataclass(kw_only=True, eq=False, repr=False)
class RMPOD(Transformer, RMPODOptions):
    """Random matrix projection. Its outliers are removed only inside a FilteredClassifier."""


@dataclass(kw_only=True, eq=False, repr=False)
class RandomProjection(Transformer, RandomProjectionOptions):
    """Weka's RandomProjection."""


BY_FILTER = {
    transformer.owner(): transformer for transformer in (PrincipalComponents, RMPOD, RandomProjection)
}

"""PrincipalComponents as a scikit-learn estimator."""

from wekabridge.arrays import Floats
from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.pca.fitted import FittedPCA
from wekabridge.filters.pca.scheme import PrincipalComponentsScheme


@estimator_of(PrincipalComponentsScheme)
class PrincipalComponents(Transformer):
    """Weka's PCA. The native backend gives Weka's values up to each component's sign.

    Attributes
    ----------
    components_ : ndarray
        The loadings: a row for each component, and a column for each of `columns_`.
    columns_ : list of str
        The encoded columns: one for each number and label that varied.
    n_components_ : int
        How many components are kept.
    explained_variance_, explained_variance_ratio_ : ndarray
        Their eigenvalues, and their shares of the variance.

    Examples
    --------
    >>> pca = wb.PrincipalComponents(variance=0.9).fit(wb.example("iris"))
    >>> pca.explained_variance_ratio_.round(3)
    array([0.728, 0.23 ])
    """

    @property
    def components_(self) -> Floats:
        return self._pca().loadings.T

    @property
    def columns_(self) -> list[str]:
        return self._pca().columns

    @property
    def n_components_(self) -> int:
        return len(self.components_)

    @property
    def explained_variance_(self) -> Floats:
        return self._pca().eigenvalues[: self.n_components_]

    @property
    def explained_variance_ratio_(self) -> Floats:
        return self._pca().shares

    def _pca(self) -> FittedPCA:
        fitted: FittedPCA = self._fitted_filter()
        return fitted

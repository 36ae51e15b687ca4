"""Standardize as a scikit-learn transformer."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.standardize.scheme import StandardizeScheme


@estimator_of(StandardizeScheme)
class Standardize(Transformer):
    """Gives each numeric column a mean of 0 and a deviation of 1, whose divisor is n - 1.

    Examples
    --------
    >>> wb.Standardize().fit_transform([[1.0], [2.0], [3.0]]).ravel().tolist()
    [-1.0, 0.0, 1.0]
    """

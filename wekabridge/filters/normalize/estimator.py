"""Normalize as a scikit-learn transformer."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.normalize.scheme import NormalizeScheme


@estimator_of(NormalizeScheme)
class Normalize(Transformer):
    """Maps each numeric column's training range onto 0 to 1. Later values are not clipped.

    Examples
    --------
    >>> wb.Normalize().fit_transform([[1.0], [2.0], [5.0]]).ravel().tolist()
    [0.0, 0.25, 1.0]
    """

"""RMPOD as a scikit-learn estimator."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.rmpod.scheme import RMPODScheme


@estimator_of(RMPODScheme)
class RMPOD(Transformer):
    """Random matrix projection. Its outliers are removed only inside a FilteredClassifier.

    Examples
    --------
    >>> X, y = wb.example("ionosphere").to_xy()
    >>> wb.RMPOD(projection="sparse").fit_transform(X).shape
    (351, 33)
    """

"""J48 as a scikit-learn estimator."""

from wekabridge.estimators.base import Classifier
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.trees.j48.scheme import J48Scheme


@estimator_of(J48Scheme)
class J48(Classifier):
    """C4.5 release 8, as Weka builds it.

    Examples
    --------
    >>> data = wb.example("iris")
    >>> round(wb.J48(confidence=0.1).fit(data).score(data), 3)
    0.973
    """

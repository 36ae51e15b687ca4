"""ZeroR as a scikit-learn estimator."""

from wekabridge.estimators.base import Baseline, Classifier, Regressor
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.rules.zero_r.scheme import ZeroRScheme


@estimator_of(ZeroRScheme)
class ZeroR(Baseline, Classifier):
    """The baseline that ignores the attributes, and predicts the commonest class.

    Examples
    --------
    >>> wb.ZeroR().fit(wb.example("labor")).to_text()
    'ZeroR predicts class value: good'
    """


@estimator_of(ZeroRScheme)
class ZeroRRegressor(Baseline, Regressor):
    """ZeroR for a numeric class, which predicts its mean.

    Examples
    --------
    >>> wb.ZeroRRegressor().fit([[1], [2]], [10, 20]).predict([[5]])
    array([15.])
    """

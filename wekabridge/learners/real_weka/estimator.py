"""Any of Weka's classifiers as a scikit-learn estimator."""

from wekabridge.estimators.base import Baseline, Classifier, Regressor
from wekabridge.estimators.real_weka import TakesOptionString


class _AnyLearner(Baseline, TakesOptionString):
    def __init__(self, scheme: str = "weka.classifiers.rules.ZeroR") -> None:
        self.scheme = scheme


class WekaClassifier(_AnyLearner, Classifier):
    """Any classifier in real Weka. It needs Java.

    Parameters
    ----------
    scheme : str
        Its class, in full or by a short name, and its options.

    Examples
    --------
    >>> data = wb.example("iris")
    >>> round(wb.WekaClassifier("functions.SMO -C 2").fit(data).score(data), 3)
    0.98
    """


class WekaRegressor(_AnyLearner, Regressor):
    """Any scheme in real Weka for a numeric class. It needs Java.

    Parameters
    ----------
    scheme : str
        Its class, in full or by a short name, and its options.

    Examples
    --------
    >>> X, y = wb.example("cpu").to_xy()
    >>> round(wb.WekaRegressor("lazy.IBk -K 3").fit(X, y).score(X, y), 3)
    0.931
    """

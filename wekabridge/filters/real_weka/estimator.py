"""Any of Weka's filters as a scikit-learn transformer."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.real_weka import TakesOptionString


class WekaFilter(TakesOptionString, Transformer):
    """Any filter in real Weka. It needs Java.

    A filter of rows, such as Resample, takes a `Dataset`, and changes the training rows in
    `fit_transform`. A supervised filter needs a `Dataset` or `y`.

    Parameters
    ----------
    scheme : str
        Its class, in full or by a short name, and its options.

    Examples
    --------
    >>> doubling = wb.WekaFilter("MathExpression -E A*2")
    >>> doubling.fit_transform(wb.example("iris")).rows()[0]
    [10.2, 7.0, 2.8, 0.4, 'Iris-setosa']
    """

    def __init__(self, scheme: str = "weka.filters.AllFilter") -> None:
        self.scheme = scheme

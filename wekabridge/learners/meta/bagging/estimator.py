"""Bagging as a scikit-learn estimator."""

from typing import Any

from sklearn.base import RegressorMixin

from wekabridge.errors import OptionError
from wekabridge.estimators.base import Classifier, Regressor
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.meta.bagging.scheme import BaggingScheme


class OutOfBag:
    @property
    def oob_score_(self: Any) -> float:
        if (figures := getattr(self.model_, "out_of_bag", None)) is None:
            raise AttributeError("oob_score_ needs oob_score=True and the native backend; see also to_text()")
        relative_error = figures.root_relative_squared_error / 100
        return float(figures.percent_correct / 100 if figures.labels else 1 - relative_error**2)


@estimator_of(BaggingScheme)
class Bagging(OutOfBag, Classifier):
    """Copies of any learner, each fitted on its own sample of the rows, whose answers are averaged.

    The learner may be one of wekabridge's, on either backend, or one of scikit-learn's.

    Attributes
    ----------
    oob_score_ : float
        With `oob_score`, and natively: the accuracy on rows left out of the bags, or for
        a numeric class the share of the variance that is explained.

    Examples
    --------
    >>> data = wb.example("iris")
    >>> round(wb.Bagging(wb.J48(confidence=0.1), n_estimators=20).fit(data).score(data), 3)
    0.98
    """

    def _is_numeric(self: Any, y: Any) -> bool:
        is_numeric = super()._is_numeric(y)
        if isinstance(self.estimator, RegressorMixin) and not is_numeric:
            raise OptionError(
                f"Bagging takes y as labels, but {self.estimator!r} is a regressor. Use BaggingRegressor."
            )
        return is_numeric


@estimator_of(BaggingScheme)
class BaggingRegressor(OutOfBag, Regressor):
    """Bagging for a numeric class, which averages its members' answers.

    Attributes
    ----------
    oob_score_ : float
        With `oob_score`, and natively: the accuracy on rows left out of the bags, or for
        a numeric class the share of the variance that is explained.

    Examples
    --------
    >>> X, y = wb.example("cpu").to_xy()
    >>> round(wb.BaggingRegressor(n_estimators=20).fit(X, y).score(X, y), 3)
    0.903
    """

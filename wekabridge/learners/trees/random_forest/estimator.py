"""RandomForest as a scikit-learn estimator."""

from wekabridge.estimators.base import Classifier, Regressor
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.meta.bagging.estimator import OutOfBag
from wekabridge.learners.trees.random_forest.scheme import RandomForestScheme


@estimator_of(RandomForestScheme)
class RandomForest(OutOfBag, Classifier):
    """Random trees, each grown on its own sample of the rows.

    Attributes
    ----------
    oob_score_ : float
        With `oob_score`, and natively: the accuracy on rows left out of the bags, or for
        a numeric class the share of the variance that is explained.

    Examples
    --------
    >>> forest = wb.RandomForest(n_estimators=20, oob_score=True)
    >>> round(forest.fit(wb.example("iris")).oob_score_, 3)
    0.926
    """


@estimator_of(RandomForestScheme)
class RandomForestRegressor(OutOfBag, Regressor):
    """RandomForest for a numeric class.

    Attributes
    ----------
    oob_score_ : float
        With `oob_score`, and natively: the accuracy on rows left out of the bags, or for
        a numeric class the share of the variance that is explained.

    Examples
    --------
    >>> X, y = wb.example("cpu").to_xy()
    >>> round(wb.RandomForestRegressor(n_estimators=20).fit(X, y).score(X, y), 3)
    0.977
    """

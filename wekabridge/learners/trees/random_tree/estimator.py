"""RandomTree as a scikit-learn estimator."""

from wekabridge.estimators.base import Classifier, Regressor
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.trees.random_tree.scheme import RandomTreeScheme


@estimator_of(RandomTreeScheme)
class RandomTree(Classifier):
    """An unpruned tree that tries a few random attributes at each node.

    Examples
    --------
    >>> data = wb.example("iris")
    >>> round(wb.RandomTree(max_depth=2).fit(data).score(data), 3)
    0.96
    """


@estimator_of(RandomTreeScheme)
class RandomTreeRegressor(Regressor):
    """RandomTree for a numeric class.

    Examples
    --------
    >>> X, y = wb.example("cpu").to_xy()
    >>> round(wb.RandomTreeRegressor(max_depth=2).fit(X, y).score(X, y), 3)
    0.813
    """

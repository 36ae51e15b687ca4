"""REPTree as a scikit-learn estimator."""

from wekabridge.estimators.base import Classifier, Regressor
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.trees.reptree.scheme import REPTreeScheme


@estimator_of(REPTreeScheme)
class REPTree(Classifier):
    """A tree that is grown on part of the rows and pruned against the rest.

    Examples
    --------
    >>> data = wb.example("iris")
    >>> round(wb.REPTree(max_depth=3).fit(data).score(data), 3)
    0.96
    """


@estimator_of(REPTreeScheme)
class REPTreeRegressor(Regressor):
    """REPTree for a numeric class.

    Examples
    --------
    >>> X, y = wb.example("cpu").to_xy()
    >>> round(wb.REPTreeRegressor(unpruned=True).fit(X, y).score(X, y), 3)
    0.948
    """

"""NBTree as a scikit-learn estimator."""

from wekabridge.estimators.base import Classifier
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.trees.nbtree.scheme import NBTreeScheme


@estimator_of(NBTreeScheme)
class NBTree(Classifier):
    """A tree with a naive Bayes model in each leaf.

    Examples
    --------
    >>> data = wb.example("iris")
    >>> round(wb.NBTree().fit(data).score(data), 3)
    0.967
    """

"""SimpleCart as a scikit-learn estimator."""

from wekabridge.estimators.base import Classifier
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.trees.simple_cart.scheme import SimpleCartScheme


@estimator_of(SimpleCartScheme)
class SimpleCart(Classifier):
    """A binary Gini tree, pruned by cost-complexity.

    Examples
    --------
    >>> data = wb.example("iris")
    >>> round(wb.SimpleCart(one_standard_error=True).fit(data).score(data), 3)
    0.96
    """

"""AttributeSelectedClassifier as a scikit-learn estimator."""

from typing import Any, Self

from wekabridge.estimators.base import WrapsClassifier
from wekabridge.estimators.parameters import estimator_of
from wekabridge.learners.meta.attribute_selected.scheme import AttributeSelectedClassifierScheme


@estimator_of(AttributeSelectedClassifierScheme)
class AttributeSelectedClassifier(WrapsClassifier):
    """A learner that is trained on the attributes that an evaluator and a search choose from its rows.

    New rows need not have the other attributes.

    Examples
    --------
    >>> data = wb.example("iris")
    >>> wb.AttributeSelectedClassifier("InfoGain", "Ranker -N 2", wb.J48()).fit(data).score(data)
    0.98
    """

    def fit(self, X: Any, y: Any = None) -> Self:  # type: ignore[override]
        """Train on a `Dataset`, or on a frame or array with the classes `y`. It takes no weights."""
        return super().fit(X, y)

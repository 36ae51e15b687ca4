"""ReplaceMissingValues as a scikit-learn transformer."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.replace_missing.scheme import ReplaceMissingValuesScheme


@estimator_of(ReplaceMissingValuesScheme)
class ReplaceMissingValues(Transformer):
    """Fills in each column's mean, or its commonest label, from the training rows.

    Examples
    --------
    >>> wb.ReplaceMissingValues().fit_transform(wb.example("labor")).rows()[0][:3]
    [1.0, 5.0, 3.971739130434783]
    """

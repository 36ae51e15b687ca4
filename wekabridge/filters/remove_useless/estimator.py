"""RemoveUseless as a scikit-learn transformer."""

from wekabridge.estimators.filters import ColumnSelector
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.remove_useless.scheme import RemoveUselessScheme


@estimator_of(RemoveUselessScheme)
class RemoveUseless(ColumnSelector):
    """Drops constant columns, and nominal ones with nearly a label for each row.

    Examples
    --------
    >>> wb.RemoveUseless().fit_transform(wb.example("ionosphere")).names[:3]
    ['a01', 'a03', 'a04']
    """

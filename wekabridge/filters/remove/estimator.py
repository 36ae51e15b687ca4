"""Remove as a scikit-learn transformer."""

from wekabridge.estimators.filters import ColumnSelector
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.remove.scheme import RemoveScheme


@estimator_of(RemoveScheme)
class Remove(ColumnSelector):
    """Drops columns, or keeps only some. New rows need not have those that it drops.

    In a `Dataset` the class is one of the columns. In a frame or an array, `last` is its last.

    Examples
    --------
    >>> wb.Remove(columns="1,sepalwidth").fit_transform(wb.example("iris")).names
    ['petallength', 'petalwidth', 'class']
    """

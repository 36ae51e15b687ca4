"""RandomProjection as a scikit-learn estimator."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.random_projection.scheme import RandomProjectionScheme


@estimator_of(RandomProjectionScheme)
class RandomProjection(Transformer):
    """Weka's RandomProjection: each output is a random sum of the columns.

    Examples
    --------
    >>> wb.RandomProjection(n_components=2).fit_transform(wb.example("iris")).names
    ['K1', 'K2', 'class']
    """

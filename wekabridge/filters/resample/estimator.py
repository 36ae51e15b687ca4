"""Resample as a sampler."""

from wekabridge.estimators.parameters import estimator_of
from wekabridge.estimators.samplers import Sampler
from wekabridge.filters.resample.scheme import ResampleScheme


@estimator_of(ResampleScheme)
class Resample(Sampler):
    """Draws a sample of each class, which can move the classes towards equal sizes.

    Examples
    --------
    >>> X, y = wb.Resample(bias=1).fit_resample(*wb.example("diabetes").to_xy())
    >>> y.value_counts().tolist()
    [384, 384]
    """

"""SpreadSubsample as a sampler."""

from wekabridge.estimators.parameters import estimator_of
from wekabridge.estimators.samplers import Sampler
from wekabridge.filters.spread_subsample.scheme import SpreadSubsampleScheme


@estimator_of(SpreadSubsampleScheme)
class SpreadSubsample(Sampler):
    """Draws fewer rows of the larger classes, with no repeats.

    Examples
    --------
    >>> len(wb.SpreadSubsample(max_ratio=1).fit_resample(wb.example("diabetes")))
    536
    """

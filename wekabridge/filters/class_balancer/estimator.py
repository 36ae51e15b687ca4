"""ClassBalancer as a sampler."""

from wekabridge.estimators.parameters import estimator_of
from wekabridge.estimators.samplers import Sampler
from wekabridge.filters.class_balancer.scheme import ClassBalancerScheme


@estimator_of(ClassBalancerScheme)
class ClassBalancer(Sampler):
    """Reweighs the rows so that every class has the same total weight.

    Examples
    --------
    >>> wb.ClassBalancer().fit_resample(wb.example("diabetes")).weights[:2].round(3).tolist()
    [1.433, 0.768]
    """

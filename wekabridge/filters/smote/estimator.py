"""SMOTE as a sampler."""

from wekabridge.estimators.parameters import estimator_of
from wekabridge.estimators.samplers import Sampler
from wekabridge.filters.smote.scheme import SMOTEScheme


@estimator_of(SMOTEScheme)
class SMOTE(Sampler):
    """Adds rows to the smallest class, each between one of its rows and a near neighbour.

    By default it doubles that class, whatever the others' sizes. Distances are not scaled.

    Examples
    --------
    >>> len(wb.SMOTE().fit_resample(wb.example("diabetes")))
    1036
    """

    _makes_rows = True

"""NominalToBinary and SupervisedNominalToBinary as scikit-learn transformers."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.nominal_to_binary.scheme import NominalToBinaryScheme, SupervisedNominalToBinaryScheme


@estimator_of(NominalToBinaryScheme)
class NominalToBinary(Transformer):
    """Gives each label a column of 0 and 1. An attribute of two labels gets one, for the second.

    Examples
    --------
    >>> wb.NominalToBinary().fit_transform(wb.example("weather.numeric")).names[:3]
    ['outlook=sunny', 'outlook=overcast', 'outlook=rainy']
    """


@estimator_of(SupervisedNominalToBinaryScheme)
class SupervisedNominalToBinary(Transformer):
    """NominalToBinary that, for a numeric class, orders the labels by their mean class.

    Each column then marks the labels from one place of that order on.

    Examples
    --------
    >>> data = wb.example("weather.numeric").with_class("temperature")
    >>> wb.SupervisedNominalToBinary().fit_transform(data).names[:2]
    ['outlook=overcast,sunny', 'outlook=sunny']
    """

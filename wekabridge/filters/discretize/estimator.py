"""Discretize and SupervisedDiscretize as scikit-learn transformers."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.discretize.scheme import DiscretizeScheme, SupervisedDiscretizeScheme


@estimator_of(DiscretizeScheme)
class Discretize(Transformer):
    """Cuts each numeric column into bins of equal width, or of equal frequency.

    Examples
    --------
    >>> wb.Discretize(n_bins=3).fit_transform(wb.example("iris")).attributes[0].values
    ("'(-inf-5.5]'", "'(5.5-6.7]'", "'(6.7-inf)'")
    """

    _may_make_labels = True


@estimator_of(SupervisedDiscretizeScheme)
class SupervisedDiscretize(Transformer):
    """Cuts each numeric column where the class changes, by Fayyad and Irani's description length.

    Examples
    --------
    >>> binned = wb.SupervisedDiscretize().fit_transform(wb.example("glass"))
    >>> [len(attribute.values) for attribute in binned.attributes[:-1]]
    [3, 2, 2, 3, 1, 4, 4, 2, 1]
    """

    _may_make_labels = True

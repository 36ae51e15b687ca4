"""NumericToNominal as a scikit-learn transformer."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.numeric_to_nominal.scheme import NumericToNominalScheme


@estimator_of(NumericToNominalScheme)
class NumericToNominal(Transformer):
    """Makes a label of each training value, to six decimals. A later value with no label is missing.

    Examples
    --------
    >>> labelled = wb.NumericToNominal(columns="temperature").fit_transform(wb.example("weather.numeric"))
    >>> labelled.attributes[1].values[:3]
    ('64', '65', '68')
    """

    _may_make_labels = True

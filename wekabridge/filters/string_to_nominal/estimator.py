"""StringToNominal as a scikit-learn transformer."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.string_to_nominal.scheme import StringToNominalScheme


@estimator_of(StringToNominalScheme)
class StringToNominal(Transformer):
    """Makes a label of each training string, in order of appearance. A later string with none is missing.

    Examples
    --------
    >>> data = wb.Dataset.from_frame({"size": ["small", "large", "small"]})
    >>> wb.StringToNominal().fit_transform(data).attributes[0].values
    ('small', 'large')
    """

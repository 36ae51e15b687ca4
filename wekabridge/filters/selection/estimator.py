"""AttributeSelection as a scikit-learn transformer."""

from wekabridge.arrays import Floats
from wekabridge.estimators.filters import ColumnSelector
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.selection.scheme import AttributeSelectionScheme


@estimator_of(AttributeSelectionScheme)
class AttributeSelection(ColumnSelector):
    """Keeps the attributes that an evaluator and a search choose, in the order of any ranking.

    Attributes
    ----------
    merits_ : ndarray
        One for each of `get_feature_names_out()`, as `select` gives them.

    Examples
    --------
    >>> wb.AttributeSelection("InfoGain", "Ranker -N 2").fit_transform(wb.example("iris")).names
    ['petallength', 'petalwidth', 'class']
    """

    @property
    def merits_(self) -> Floats:
        merits: Floats = self.filter_.merits  # type: ignore[attr-defined]
        return merits

"""Remove as a scikit-learn estimator."""

from typing import Any

from wekabridge.data.column_matching import input_places
from wekabridge.data.frames.columns import is_frame
from wekabridge.data.frames.tables import column_names_of, names_of
from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.remove.scheme import RemoveScheme


@estimator_of(RemoveScheme)
class Remove(Transformer):
    """Drops columns, or keeps only some. New rows need not have those that it drops.

    In a `Dataset` the class is one of the columns. In a frame or an array, `last` is its last.

    Examples
    --------
    >>> wb.Remove(columns="1-2").fit_transform(wb.example("iris")).names
    ['petallength', 'petalwidth', 'class']
    """

    def transform(self, X: Any) -> Any:
        """The columns that are kept. A frame gives a frame of them, just as they were."""
        if not is_frame(X):
            return super().transform(X)
        header = self._fitted_filter().header
        inputs = [name for at, name in enumerate(header.names) if at != header.class_index]
        place_of = dict(zip(inputs, input_places(names_of(X), column_names_of(X), header), strict=True))
        return X[[X.columns[place_of[name]] for name in self.get_feature_names_out()]]

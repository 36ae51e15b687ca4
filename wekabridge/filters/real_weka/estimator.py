"""Any of Weka's filters as a scikit-learn transformer."""

from typing import Any

from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.from_xy import class_column, from_xy
from wekabridge.data.frames.tables import as_table
from wekabridge.errors import DataError
from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.real_weka import TakesOptionString


class WekaFilter(TakesOptionString, Transformer):
    """Any filter in real Weka. It needs Java.

    A filter of rows, such as Resample, takes a `Dataset`, and changes the training rows in
    `fit_transform`. A supervised filter needs a `Dataset` or `y`.

    Parameters
    ----------
    scheme : str
        Its class, in full or by a short name, and its options.

    Examples
    --------
    >>> doubling = wb.WekaFilter("MathExpression -E A*2")
    >>> doubling.fit_transform(wb.example("iris")).rows()[0]
    [10.2, 7.0, 2.8, 0.4, 'Iris-setosa']
    """

    def __init__(self, scheme: str = "weka.filters.AllFilter") -> None:
        self.scheme = scheme

    def _training_data(self, X: Any, y: Any) -> Dataset:
        if isinstance(X, Dataset):
            return X
        text = self.to_scheme().option_string
        if ".instance." in text:
            raise DataError(
                f"{self.scheme} filters rows, and y could not follow. "
                "Give it a Dataset, or use it in a FilteredClassifier."
            )
        if ".supervised." not in text:
            return super()._training_data(X, y)
        if y is None:
            raise DataError(f"{self.scheme} learns from the class. Give y, or a Dataset.")
        values = class_column(y, (), as_table(X).shape[0]).values
        return from_xy(X, y, numeric_class=values.dtype.kind == "f" and bool((values % 1 > 0).any()))[0]

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """For a `Dataset`, what Weka makes of the training rows, which may be more or fewer."""
        if not (isinstance(X, Dataset) and self._gives_datasets()):
            return self.fit(X, y).transform(X)
        fitted, rows, _ = self.to_scheme().fit_for_training(X)
        return self._adopt(fitted)._noting_class(rows)

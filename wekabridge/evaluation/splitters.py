"""Weka's folds and percentage split, for any scikit-learn estimator."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import BaseCrossValidator

from wekabridge.arrays import Ints
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.attrs import is_declared_numeric_class
from wekabridge.data.frames.from_xy import from_xy
from wekabridge.errors import DataError
from wekabridge.evaluation.protocols import plan


def _rows_without_class(X: Any) -> Dataset:
    n_rows = X.shape[0] if hasattr(X, "shape") else len(X)
    return Dataset("rows", [Attribute("class")], np.zeros((n_rows, 1)))


class WekaFolds(BaseCrossValidator):  # type: ignore[misc]
    """The folds of Weka's cross-validation, with the training rows of each in Weka's order.

    Weka stratifies a nominal class, and not a numeric one. `y` counts as numeric if its data set
    declares that, or if it holds fractions.

    Parameters
    ----------
    n_splits : int, default=10
        The number of folds.
    random_state : int, default=1
        Weka's seed.
    stratify : bool, default=True
        Give False for whole numbers that are no labels.

    Examples
    --------
    >>> from sklearn.model_selection import cross_val_score
    >>> X, y = wb.example("iris").to_xy()
    >>> print(cross_val_score(wb.J48(), X, y, cv=wb.WekaFolds()).mean().round(3))
    0.96
    """

    def __init__(self, n_splits: int = 10, *, random_state: int = 1, stratify: bool = True) -> None:
        self.n_splits = n_splits
        self.random_state = random_state
        self.stratify = stratify

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Ints, Ints]]:
        """The training rows and the test rows of each fold. A Dataset needs no `y`."""
        return plan(self._classes(X, y), folds=self.n_splits, seed=self.random_state).row_orders()

    def _classes(self, X: Any, y: Any) -> Dataset:
        rows = _rows_without_class(X)
        if not self.stratify or is_declared_numeric_class(y):
            return rows
        if y is None:
            if isinstance(X, Dataset):
                return X
            raise DataError("Weka's folds depend on the class. Give y, or stratify=False.")
        data, labels = from_xy(rows.matrix, y, numeric_class=False)
        assert labels is not None
        return rows if labels.dtype.kind == "f" and (labels % 1).any() else data


class WekaSplit(BaseCrossValidator):  # type: ignore[misc]
    """Weka's percentage split, which is never stratified.

    Parameters
    ----------
    percent : float, default=66
        The share of the rows that train.
    random_state : int, default=1
        Weka's seed.
    shuffle : bool, default=True
        False keeps the rows in order.

    Examples
    --------
    >>> from sklearn.model_selection import cross_val_score
    >>> X, y = wb.example("iris").to_xy()
    >>> print(cross_val_score(wb.J48(), X, y, cv=wb.WekaSplit(66)).mean().round(3))
    0.961
    """

    def __init__(self, percent: float = 66, *, random_state: int = 1, shuffle: bool = True) -> None:
        self.percent = percent
        self.random_state = random_state
        self.shuffle = shuffle

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return 1

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Ints, Ints]]:
        """The training rows and the test rows, once."""
        rows, ordered = _rows_without_class(X), not self.shuffle
        return plan(rows, split=self.percent, seed=self.random_state, preserve_order=ordered).row_orders()

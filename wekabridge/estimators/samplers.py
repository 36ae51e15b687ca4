"""The base class of the filters that change rows, with the interface of imbalanced-learn's samplers."""

from typing import Any, NoReturn

import numpy as np
from sklearn.utils import _safe_indexing

from wekabridge.arrays import Ints, codes_of
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.columns import is_frame
from wekabridge.data.frames.tables import is_sparse
from wekabridge.data.resampling import draw_by_weight
from wekabridge.errors import warn
from wekabridge.estimators.filters import FilterEstimator, features_of
from wekabridge.javalike.random import generator


def _rows_of(table: Any, rows: Ints) -> Any:
    """In the table's own type. A pandas index would hold repeats, so it starts afresh."""
    taken = _safe_indexing(table.tocsr() if is_sparse(table) else table, rows)
    return taken.reset_index(drop=True) if hasattr(taken, "reset_index") else taken


def _in_users_types(X: Any, data: Dataset, rows: Dataset) -> Any:
    """New rows as a table like `X`. A label becomes the very value that stands for it there."""
    inputs = list(range(len(rows.attributes) - 1))
    made = features_of(rows, inputs)
    if not is_frame(made) and not is_frame(X):
        return made
    import pandas as pd

    given = X.to_pandas() if hasattr(X, "to_pandas") else pd.DataFrame(X)
    frame = pd.DataFrame(made)
    for at in (at for at in inputs if rows.attributes[at].type == "nominal"):
        column, codes = given.iloc[:, at], codes_of(rows.column(at))
        if not isinstance(column.dtype, pd.CategoricalDtype):
            present, first_rows = np.unique(codes_of(data.column(at)), return_index=True)
            frame.isetitem(at, column.iloc[first_rows[np.searchsorted(present, codes)]].array)
        else:
            frame.isetitem(at, pd.Categorical.from_codes(codes, dtype=column.dtype))
    frame.columns, frame.attrs = given.columns, given.attrs
    if not is_frame(X):
        return frame.to_numpy()
    return frame if isinstance(X, pd.DataFrame) else type(X)(frame)


class Sampler(FilterEstimator):
    """It has no `transform`, since later rows are never sampled."""

    _makes_rows = False  # or else each of its rows is one of the input's

    def fit_resample(self, X: Any, y: Any = None) -> Any:
        """The new training rows: a `Dataset` for a `Dataset`, and otherwise `X` and `y` in their own types.

        `sample_indices_` then has the row of `X` that each is, or was made from.
        """
        data, (_, rows, _, sources) = self._fit_for_training(X, y)
        assert sources is not None
        self.sample_indices_ = sources
        if isinstance(X, Dataset):
            return rows
        if (rows.weights != rows.weights[0]).any():
            warn(
                f"X and y cannot carry the weights that {type(self).__name__} gives, so rows are drawn by "
                "them, as Weka does for a learner that takes none. To keep them, use wb.FilteredClassifier."
            )
            self.sample_indices_ = sources = sources[draw_by_weight(rows.weights, generator(1))]
        table = _in_users_types(X, data, rows) if self._makes_rows else _rows_of(X, sources)
        return table, _rows_of(y, sources)

    @property
    def fit_transform(self) -> NoReturn:
        """imbalanced-learn's pipeline would call this in place of `fit_resample`, so it must not exist."""
        raise AttributeError(
            f"{type(self).__name__} changes rows, so call fit_resample, and not fit_transform."
        )

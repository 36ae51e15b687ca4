"""The slip of weights that are shares, where Weka wants counts of rows."""

import numpy as np

from wekabridge.core.fitted import Model
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError

_LIGHTEST_SPLIT = 4  # under default options


def refuse_weights_of_one_row(model: Model, data: Dataset) -> None:
    """Weka counts weights as rows, so weights that add up to 1 or so are too light for any split."""
    if not 0 < data.weights.sum() < min(_LIGHTEST_SPLIT, len(data) / 2) or model.tree_size != 1:
        return
    if len(np.unique(data.column(data.class_index)[data.weights > 0])) > 1:
        raise DataError(
            f"the weights of all {len(data)} rows add up to {data.weights.sum():.3g}, which leaves the "
            f"tree a lone leaf: Weka counts weights as rows. Multiply them by {len(data)}, to average 1."
        )

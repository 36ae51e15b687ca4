"""Outliers as Weka's RemoveMisclassified finds them with J48."""

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.metrics.figures import predicted_classes
from wekabridge.models.j48 import J48Model, J48Options


def without_misclassified(data: Dataset) -> tuple[Dataset, J48Model]:
    """Remove the rows that a default J48 gets wrong until it gets none wrong. That last tree comes too."""
    J48Model.check(data)
    while len(data):
        tree = J48Model(J48Options(), data)
        right = predicted_classes(tree.distributions(data)) == data.column(data.class_index)
        if right.all():
            return data, tree
        data = data.take(np.flatnonzero(right))
    raise DataError("removing the outliers leaves no row to train on. Add -outliers none.")


def lost_labels(before: Dataset, after: Dataset) -> tuple[str, ...]:
    """The classes that had rows, and have none left."""
    lost = np.setdiff1d(before.column(before.class_index), after.column(after.class_index))
    return tuple(before.class_attribute.values[int(code)] for code in lost[~np.isnan(lost)])

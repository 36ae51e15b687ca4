"""Outliers as Weka's RemoveMisclassified finds them with J48."""

import numpy as np

from wekabridge.core.fitted import Model
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.learners.trees.j48.scheme import J48Scheme
from wekabridge.metrics.figures import predicted_classes


def without_misclassified(data: Dataset) -> tuple[Dataset, Model]:
    """Remove the rows that a default J48 gets wrong until it gets none wrong. That last tree comes too."""
    while len(data):
        tree = J48Scheme().fit(data)
        right = predicted_classes(tree.distributions(data)) == data.column(data.class_index)
        if right.all():
            return data, tree
        data = data.take(np.flatnonzero(right))
    raise DataError("removing the outliers leaves no row to train on. Add -outliers none.")


def lost_labels(before: Dataset, after: Dataset) -> tuple[str, ...]:
    """The classes that had rows, and have none left."""
    lost = np.setdiff1d(before.column(before.class_index), after.column(after.class_index))
    return tuple(before.class_attribute.values[int(code)] for code in lost[~np.isnan(lost)])

"""What data a learner can be trained on."""

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError


def check_trainable(
    data: Dataset, learner: str, *, numeric_class: bool = False, dates: bool = True, unlabelled: bool = True
) -> None:
    """Raise a DataError unless `learner` can use the data's attributes, class and weights."""
    target = data.class_attribute
    if target.type != "nominal" and not (numeric_class and target.type == "numeric"):
        remedy = "Name a nominal attribute as the class"
        remedy += ", or use RandomForest or RandomTree." if target.type == "numeric" else "."
        raise DataError(f"{learner} cannot predict the {target.type} attribute '{target.name}'. {remedy}")
    if target.type == "nominal" and len(target.values) < 2:
        raise DataError(
            f"{learner} needs two class labels or more, but '{target.name}' has one class or none"
        )
    usable = ("numeric", "nominal", "date") if dates else ("numeric", "nominal")
    for attribute in data.attributes:
        if attribute.type not in usable:
            raise DataError(
                f"{learner} cannot use the {attribute.type} attribute '{attribute.name}'. "
                "Remove it, or make it nominal or numeric."
            )
    if not unlabelled and len(rows := np.flatnonzero(np.isnan(data.column(data.class_index)))):
        raise DataError(f"{learner} needs a class in every row, but row {rows[0] + 1} has none. Remove it.")
    bad = np.flatnonzero(~((data.weights >= 0) & (data.weights < np.inf)))
    if len(bad):
        raise DataError(
            f"row {bad[0] + 1} has weight {data.weights[bad[0]]}; weights must be finite and not negative"
        )

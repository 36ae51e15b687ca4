"""The forms in which a user's estimator can be given the attributes."""

from typing import Any

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError, did_you_mean

INPUTS = ("frame", "codes", "one-hot")


def check_inputs(inputs: str | None) -> None:
    if inputs is not None and inputs not in INPUTS:
        advice = did_you_mean(str(inputs), INPUTS)
        raise OptionError(f"inputs must be {' or '.join(INPUTS)}, not '{inputs}'.{advice}")


def inputs_for(data: Dataset, form: str) -> Any:
    """A pandas frame without the class. In the forms that hold only numbers, missing is NaN.

    In the form "matrix", columns that are all numeric make an array instead, which is sparse if they are.
    """
    import pandas as pd

    if form == "matrix":
        from wekabridge.estimators.filters import features_of

        return features_of(data, [at for at in range(len(data.attributes)) if at != data.class_index])
    if form == "frame":
        return data.to_xy()[0]
    names, columns = [], []
    for index, (attribute, cells) in enumerate(zip(data.attributes, data.matrix.T, strict=True)):
        if index == data.class_index:
            continue
        if form == "one-hot" and attribute.values:
            names += [f"{attribute.name}={label}" for label in attribute.values]
            marks = cells == np.arange(len(attribute.values))[:, None]
            columns += list(np.where(np.isnan(cells), np.nan, marks))
        else:
            names.append(attribute.name)
            columns.append(cells)
    return pd.DataFrame(np.reshape(columns, (len(names), len(data))).T, columns=names)

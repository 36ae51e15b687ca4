"""What data a learner can be trained on. Weka refuses the same, or fails or gives nonsense."""

from typing import NamedTuple, NoReturn

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, WekaWouldHangError
from wekabridge.phrases import count_text


class Accepts(NamedTuple):
    numeric_class: bool = False
    missing_class: bool = True
    dates: bool = True
    attribute_weights: bool = False
    attributes_without_labels: bool = True
    strings: bool = False  # and relational attributes
    date_class: bool = False
    nominal_class: bool = True
    only_counts: bool = False  # numbers, of which the learner itself refuses missing and negative ones


def _class_fault(target: Attribute, accepts: Accepts) -> str | None:
    if target.type == "nominal" and accepts.nominal_class:
        if len(target.values) > 1:
            return None
        return f"needs two labels or more, but '{target.name}' has one class or none"
    if (target.type == "numeric" and accepts.numeric_class) or (target.type == "date" and accepts.date_class):
        return None
    if not accepts.nominal_class:
        other = ", or use a classifier such as J48" if target.type == "nominal" else ""
        return f"cannot predict the {target.type} attribute '{target.name}'. Name a numeric class{other}"
    other = ", or use RandomForest or REPTree" if target.type == "numeric" else ""
    return f"cannot predict the {target.type} attribute '{target.name}'. Name a nominal class{other}"


def _remedy(attribute: Attribute, accepts: Accepts) -> str:
    """For an attribute of a type that the learner does not take."""
    ways = ["Remove it"] if accepts.only_counts else ["Remove it", "make it nominal"]
    if attribute.type in ("string", "nominal"):
        ways.append("put StringToWordVector in front")
    return ", or ".join(ways) + (" (for labels, NominalToBinary)" if attribute.type == "nominal" else "")


def _attribute_fault(attribute: Attribute, accepts: Accepts) -> str | None:
    usable = {"string": accepts.strings, "relational": accepts.strings, "date": accepts.dates}
    if accepts.only_counts and attribute.type != "numeric":
        remedy = _remedy(attribute, accepts)
        return f"takes only counts, and not the {attribute.type} attribute '{attribute.name}'. {remedy}"
    if not usable.get(attribute.type, True):
        return f"cannot use the {attribute.type} attribute '{attribute.name}'. {_remedy(attribute, accepts)}"
    if attribute.weight != 1 and not accepts.attribute_weights:
        return f"cannot use the weight of attribute '{attribute.name}'. Remove the weight"
    if attribute.type == "nominal" and not attribute.values and not accepts.attributes_without_labels:
        return f"cannot use attribute '{attribute.name}', which has no labels. Remove it"
    return None


def _infinite_class_fault(data: Dataset) -> str | None:
    if len(rows := np.flatnonzero(np.isinf(data.column(data.class_index)))):
        return f"cannot predict infinity, the class of row {rows[0] + 1}. Make it missing"
    return None


def row_fault(data: Dataset, takes_missing_class: bool) -> str | None:
    if not takes_missing_class and len(rows := np.flatnonzero(np.isnan(data.column(data.class_index)))):
        others = f", and the {count_text(len(rows) - 1, 'other')} like it" if len(rows) > 1 else ""
        return f"needs a class in every row, but row {rows[0] + 1} has none. Remove it{others}"
    if len(rows := np.flatnonzero(~((data.weights >= 0) & (data.weights < np.inf)))):
        return f"needs finite weights of 0 or more, but row {rows[0] + 1} has {data.weights[rows[0]]}"
    return None


def rows_with_a_class(data: Dataset) -> Dataset:
    missing = np.isnan(data.column(data.class_index))
    return data.take(np.flatnonzero(~missing)) if missing.any() else data


def refuse_row_weights(data: Dataset, scheme: str) -> None:
    if len(rows := np.flatnonzero(data.weights != 1)):
        raise DataError(
            f"{scheme} cannot use row weights, but row {rows[0] + 1} has {data.weights[rows[0]]}. "
            "Remove them or, if a filter gave them, put that one later."
        )


def refuse_attribute_weights(data: Dataset, scheme: str) -> None:
    if weighted := next((attribute for attribute in data.attributes if attribute.weight != 1), None):
        raise DataError(f"{scheme} cannot use the weight of attribute '{weighted.name}'. Remove the weight.")


def refuse_infinite_and_missing(attribute: Attribute) -> NoReturn:
    """Weka sorts a missing value as the largest finite one, and then takes it for a known one."""
    raise WekaWouldHangError(
        f"attribute '{attribute.name}' has both infinite and missing values, "
        "which Weka's sort confuses. Make the infinities missing, or a large number.",
        "it confuses missing values with +Infinity",
        certain=False,
    )


def check_trainable(data: Dataset, learner: str, accepts: Accepts) -> None:
    """Raise a DataError unless `learner` can use the data's class, attributes and rows."""
    inputs = (a for i, a in enumerate(data.attributes) if i != data.class_index)
    faults = (_class_fault(data.class_attribute, accepts), *(_attribute_fault(a, accepts) for a in inputs))
    if (
        fault := next(filter(None, faults), None)
        or _infinite_class_fault(data)
        or row_fault(data, accepts.missing_class)
    ):
        raise DataError(f"{learner} {fault}.")

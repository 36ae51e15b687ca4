"""Why Weka would not take one table as a test set for another."""

from collections.abc import Sequence

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset


def header_difference(train: Dataset, test: Dataset) -> str | None:
    """The first reason for which Weka would not take `test` as a test set for `train`, if there is one."""
    if len(train.attributes) == len(test.attributes) and train.class_index != test.class_index:
        return (
            f"the class is attribute {train.class_index + 1} ({train.class_attribute.name}) in the training "
            f"data, but attribute {test.class_index + 1} ({test.class_attribute.name}) in the test data."
        )
    return attributes_difference(train.attributes, test.attributes)


def _first_lacking(train: Sequence[str], test: Sequence[str]) -> str | None:
    """A clause on the first name that only one of the two has."""
    for names, others, side in [(train, set(test), "training"), (test, set(train), "test")]:
        for name in names:
            if name not in others:
                return f"only the {side} data has '{name}'"
    return None


def attributes_difference(train: Sequence[Attribute], test: Sequence[Attribute]) -> str | None:
    lacking = _first_lacking([a.name for a in train], [a.name for a in test])
    if len(train) != len(test):
        return f"the training data has {len(train)} attributes and the test data {len(test)}: {lacking}."
    for number, (trained, tested) in enumerate(zip(train, test, strict=True), 1):
        if trained.name != tested.name:
            return (
                f"attribute {number} is '{trained.name}' in the training data, but '{tested.name}' in the "
                f"test data. {'Give it the same name' if lacking else 'Put the columns in the same order'}."
            )
        if difference := attribute_difference(trained, tested):
            return difference
    return None


def attribute_difference(train: Attribute, test: Attribute) -> str | None:
    if train.type != test.type:
        return f"{train.name} is {train.type} in the training data, but {test.type} in the test data."
    if train.values != test.values:
        reason = _first_lacking(train.values, test.values)
        if reason is None:
            ours, theirs = next((a, b) for a, b in zip(train.values, test.values, strict=True) if a != b)
            reason = f"they are in another order, with '{theirs}' where the training data has '{ours}'"
        return f"the labels of {train.name} differ: {reason}. Declare the same labels, in the same order."
    inner = attributes_difference(train.attributes, test.attributes)
    return inner and f"inside {train.name}, {inner}"

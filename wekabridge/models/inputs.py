"""What a scheme gets of a user's data."""

import re

from wekabridge.data.dataset import Dataset
from wekabridge.data.from_frames import strings
from wekabridge.data.matching import dataset_column
from wekabridge.data.validation import check_dataset
from wekabridge.errors import warn
from wekabridge.models.schemes import Scheme, WekaScheme

# These look only at string attributes, and pass over nominal ones without a word.
_READS_STRINGS = re.compile(r"\b(?:\w*StringToWord\w+|StringKernel|NaiveBayesMultinomialText|SGDText)\b")


def with_strings_for(scheme: Scheme, data: Dataset) -> Dataset:
    """For a scheme that learns from text, the plain text that was made nominal is strings again."""
    reader = _READS_STRINGS.search(scheme.scheme) if isinstance(scheme, WekaScheme) else None
    if not reader:
        return data
    attributes, pools, cells = list(data.attributes), dict(data.pools), None
    for at, attribute in enumerate(data.attributes):
        if (
            attribute.name in data.origin.plain_text
            and attribute.type == "nominal"
            and at != data.class_index
        ):
            cells = data.to_numpy() if cells is None else cells
            attributes[at], cells[:, at], pool, _ = strings(dataset_column(data, at))
            pools[at] = pool or [""]
    if not any(attribute.type == "string" for attribute in attributes):
        warn(
            f"{reader[0]} learns from string attributes, and the data declares none. "
            "Give --string with those of text."
        )
    return data if cells is None else data.replace(attributes=attributes, cells=cells, pools=pools)


def inputs_for(scheme: Scheme, data: Dataset) -> Dataset:
    """The data without its other targets, and with text in the form that the scheme learns from."""
    check_dataset(data)
    return with_strings_for(scheme, data.without_other_targets())


def held_out_inputs_for(scheme: Scheme, test: Dataset | None, train: Dataset) -> Dataset | None:
    """A test set, changed just as `inputs_for` changes its training data."""
    if test is None:
        return None
    check_dataset(test)
    if test.names != train.names:
        return test.without_other_targets()
    alike = test.replace(relation=train.relation, class_index=train.class_index, origin=train.origin)
    return inputs_for(scheme, alike)

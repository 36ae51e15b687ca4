"""A model, with what an estimator knows beyond it, as the document of a .wbm file."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Ints
from wekabridge.core.files import version_1
from wekabridge.core.files.codec import Decoder, Encoder, Entry, array_in
from wekabridge.core.fitted import Model
from wekabridge.damage import Damaged, require
from wekabridge.errors import DataError

_PLAIN = (str, bool, int, float)


class Saved(NamedTuple):
    """A model, with what an estimator knows beyond it."""

    model: Model
    labels: NDArray[Any] | None = None  # the user's own value for each label, if that is not its text
    classes: Ints | None = None  # the labels that `y` held, by index, if it lacked some


def to_document(saved: Saved) -> Entry:
    encoder = Encoder()
    labels = None if saved.labels is None else _labels_entry(saved.labels)
    document = {
        "labels": labels,
        "classes": encoder.encode(saved.classes),
        "model": encoder.encode(saved.model),
    }
    document["headers"] = encoder.headers
    try:
        from_document(document)
    except Damaged as fault:
        raise DataError(f"the model is not saved, as its file would not open: {fault.args[0]}.") from None
    return document


def from_document(document: Entry) -> Saved:
    if document.get("version") == 1:
        document = version_1.upgrade_document(document)
    model = Decoder(document["headers"]).decode(document["model"], Model)
    labels, classes = document["labels"], document["classes"]
    n_labels = len(model.header.class_attribute.values)
    if isinstance(labels, list):
        require(all(isinstance(label, _PLAIN) for label in labels), "a label is not a plain value")
        labels = np.array(labels, object)
    if labels is not None:
        require(np.sort(labels).shape == (n_labels,), "the labels do not fit")
    if classes is not None:
        known = np.isin(array_in(document, "classes", "i8"), range(n_labels))
        require(classes.ndim == 1 and len(classes) and known.all(), "the classes do not fit")
    return Saved(model, labels, classes)


def _labels_entry(labels: NDArray[Any]) -> NDArray[Any] | list[Any]:
    if labels.dtype.kind in "biufSUMm":
        return labels
    values = [label.item() if isinstance(label, np.generic) else label for label in labels]
    for value in values:
        if not isinstance(value, _PLAIN):
            raise DataError(
                f"a .wbm file cannot hold a label of type {type(value).__name__}, such as {value!r}. "
                "Fit with labels that are text or numbers, or use pickle."
            )
    return values

"""A model as the document of a .wbm file, and back. docs/model-files.md describes the format."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Ints
from wekabridge.data.dataset import Dataset
from wekabridge.data.tables import default_names
from wekabridge.errors import DataError
from wekabridge.filters.columnwise import FittedDiscretize, FittedReplacement
from wekabridge.filters.fitted import FittedFilter
from wekabridge.jvm.classifier import WekaModel
from wekabridge.models.files import parts
from wekabridge.models.files.checks import checked
from wekabridge.models.files.faults import Damaged, require
from wekabridge.models.files.filter_checks import MOST_FILTERS, check_filter
from wekabridge.models.files.parts import Entry, array_in
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.filters import FILTERS
from wekabridge.models.learners import LEARNERS
from wekabridge.models.native import NativeModel, TreeModel
from wekabridge.models.nbtree import NBTreeModel
from wekabridge.models.old_weka import OLD_LEARNERS, OldRandomForest
from wekabridge.models.randomized import RandomForestModel
from wekabridge.models.reptree import REPTreeModel
from wekabridge.models.training import Model
from wekabridge.trees.nbtree.bayes import Bayes
from wekabridge.trees.randomized.forest import Forest

_FILTERS: dict[str, type[FittedFilter]] = {name: options.fitted_type for name, options in FILTERS.items()}
_FILTERS |= {"Discretize": FittedDiscretize, "ReplaceMissingValues": FittedReplacement}
_FILTER_NAMES = {kind: name for name, kind in _FILTERS.items()}

_BAYES = {"starts": "i8", "cuts": "f8", "counts": "f8"}
_PLAIN = (str, bool, int, float)


class Saved(NamedTuple):
    """A model, with what an estimator knows beyond it."""

    model: Model
    labels: NDArray[Any] | None = None  # the user's own value for each label, if that is not its text
    classes: Ints | None = None  # the labels that `y` held, by index, if it lacked some


def to_document(saved: Saved) -> Entry:
    model, filters = saved.model, []
    while isinstance(model, FilteredModel):
        fitted = model.filter
        filters.append(
            {
                "filter": _FILTER_NAMES[type(fitted)],
                "inner_scheme": model.inner_scheme,
                "fields": parts.filter_entry(fitted),
            }
        )
        model = model.model
    assert not isinstance(model, WekaModel)
    labels = None if saved.labels is None else _labels_entry(saved.labels)
    document = {
        "labels": labels,
        "classes": None if saved.classes is None else saved.classes.astype("i8"),
        "origin": parts.origin_entry(saved.model.header.origin),
        "filters": filters,
        **_learner_entry(model),
    }
    try:
        from_document(document)
    except Damaged as fault:
        raise DataError(f"the model is not saved, as its file would not open: {fault.args[0]}.") from None
    return document


def from_document(document: Entry) -> Saved:
    model: Model = checked(_learner_from(document))
    require(len(document["filters"]) <= MOST_FILTERS, f"it has more than {MOST_FILTERS} filters")
    for entry in reversed(document["filters"]):
        fitted = parts.filter_from(entry["fields"], _FILTERS[entry["filter"]])
        check_filter(fitted, model.header)
        model = FilteredModel(fitted, model, str(entry["inner_scheme"]), 0.0)
    labels = document["labels"]
    if isinstance(labels, list):
        require(all(isinstance(label, _PLAIN) for label in labels), "a label is not a plain value")
        labels = np.array(labels, object)
    if labels is not None:
        require(np.sort(labels).shape == (len(model.header.class_attribute.values),), "the labels do not fit")
    classes = document.get("classes")
    if classes is not None:
        known = np.isin(array_in(document, "classes", "i8"), range(len(model.header.class_attribute.values)))
        require(classes.ndim == 1 and len(classes) and known.all(), "the classes do not fit")
    model.header.origin = parts.origin_from(
        document.get("origin") or _origin_in_version_1(document, model.header)
    )
    return Saved(model, labels, classes)


def _origin_in_version_1(document: Entry, header: Dataset) -> Entry:
    from_array = header.names[:-1] == default_names(len(header.attributes) - 1)
    return {"column_names": "text" if document["named"] else "none" if from_array else "numbers"}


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


def _learner_entry(model: NativeModel[Any]) -> Entry:
    entry = {
        "learner": model.options.learner,
        "as_weka_3_6": type(model) in OLD_LEARNERS.values(),
        "options": model.options.option_values(),
        "header": parts.header_entry(model.header),
    }
    if isinstance(model, OldRandomForest):
        entry["out_of_bag_error"] = np.array(model.out_of_bag_error, "f8")
    if isinstance(model, RandomForestModel):
        return entry | {
            "member_scheme": model.member_scheme,
            "trees": parts.trees_entry(model.forest.trees),
            "importance": model.forest.importance.astype("f8"),
            "wins": model.forest.wins.astype("i8"),
            "out_of_bag": model.out_of_bag and parts.metrics_entry(model.out_of_bag),
        }
    assert isinstance(model, TreeModel)
    entry["trees"] = parts.trees_entry([model.tree])
    if isinstance(model, REPTreeModel):
        entry["held_out"] = model.held_out.astype("f8")
    if isinstance(model, NBTreeModel):
        entry["bayes"] = {name: getattr(model.bayes, name).astype(kind) for name, kind in _BAYES.items()}
    return entry


def _learner_from(entry: Entry) -> NativeModel[Any]:
    kind = (OLD_LEARNERS if entry["as_weka_3_6"] else LEARNERS)[entry["learner"]]
    options = kind.options_type(**kind.options_type(**entry["options"]).option_values())
    header, trees = parts.header_from(entry["header"]), parts.trees_from(entry["trees"])
    fitted: Entry = {}
    if issubclass(kind, RandomForestModel):
        figures, fitted["member_scheme"] = entry["out_of_bag"], str(entry["member_scheme"])
        fitted["forest"] = Forest(trees, array_in(entry, "importance", "f8"), array_in(entry, "wins", "i8"))
        fitted["out_of_bag"] = figures and parts.metrics_from(figures, header.class_attribute.values)
    else:
        (fitted["tree"],) = trees
    if issubclass(kind, OldRandomForest):
        fitted["out_of_bag_error"] = float(entry["out_of_bag_error"])
    if issubclass(kind, REPTreeModel):
        fitted["held_out"] = array_in(entry, "held_out", "f8")
    if issubclass(kind, NBTreeModel):
        fitted["bayes"] = Bayes(**{name: array_in(entry["bayes"], name, t) for name, t in _BAYES.items()})
    return kind.restored(options, header, **fitted)

"""Finding the classifier in Weka's file: first, as Weka saves it, or inside whatever a program saved."""

from collections.abc import Iterable
from typing import NamedTuple

from wekabridge.damage import require
from wekabridge.errors import DataError
from wekabridge.javalike.serialization.objects import Object, Objects
from wekabridge.javalike.serialization.references import of_class, reachable
from wekabridge.javalike.serialization.scanner import ARRAY
from wekabridge.javalike.serialization.stream import JavaClass
from wekabridge.phrases import list_with_count

_MOST_NAMED = 5


class Contents(NamedTuple):
    """The classifier of a file, and what lies beside it."""

    classifier: Object
    tables: Objects  # of the class `Instances`
    filters: Objects
    notes: list[str]  # on whatever else there is


def is_table(kind: JavaClass) -> bool:
    return kind.extends("weka.core.Instances")


def is_classifier(kind: JavaClass) -> bool:
    return kind.extends("weka.classifiers.AbstractClassifier", "weka.classifiers.Classifier")


def _is_filter(kind: JavaClass) -> bool:
    return kind.extends("weka.filters.Filter", "weka.attributeSelection.AttributeSelection")


def _is_no_holder(kind: JavaClass) -> bool:
    """A classifier inside one of these is only a part of it."""
    is_wekas = kind.name.startswith("weka.") and kind.name != "weka.core.FastVector"
    return is_wekas or is_classifier(kind) or _is_filter(kind)


def class_names(objects: Iterable[Object]) -> str:
    return list_with_count([each.classname.rpartition(".")[2] for each in objects], _MOST_NAMED)


def _description(objects: Objects) -> str:
    """Of what a stream starts with."""
    (first,) = objects[:1]
    if len(objects) > 1:
        return "a series of objects"
    if isinstance(first, Object):
        return f"a {first.classname}"
    is_array = first is not None and objects.stream.entries["tag"][objects.handles[0]] == ARRAY
    return "an array" if is_array else "a plain value"


def contents_of(written: Objects) -> Contents:
    """`written` are the stream's own objects."""
    require(len(written), "it ends too soon")
    outer = written[written.present]
    if not of_class(outer, _is_no_holder).all():
        outer = reachable(outer, _is_no_holder)
    classifiers, notes = outer[of_class(outer, is_classifier)], []
    if not len(classifiers):
        raise DataError(f"it holds {_description(written)}, which is not a classifier and has none inside.")
    (classifier,) = classifiers[:1]
    if classifier.handle != written.handles[0]:
        if len(classifiers) > 1:
            raise DataError(
                f"it holds {len(classifiers)} classifiers ({class_names(classifiers)}) in "
                f"{_description(written)}, and only the program that saved it knows how they are used. Have "
                "that save each by itself."
            )
        notes.append(
            f"The {class_names(classifiers)} was found inside {_description(written)}. Whatever the "
            "program that saved it did to the rows or to the answers is not done here."
        )
    elif len(classifiers) > 1:
        notes.append(
            f"As in Weka, only the first classifier is opened, and not {class_names(classifiers[1:])}."
        )
    return Contents(classifier, outer[of_class(outer, is_table)], outer[of_class(outer, _is_filter)], notes)

"""What a pandas frame's dtypes cannot say about a header, carried in the frame's `attrs`."""

import json
from dataclasses import asdict
from typing import Any, NamedTuple

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset

_KEY = "wekabridge"


class Notes(NamedTuple):
    relation: str
    class_name: str | None
    attributes: dict[str, Attribute]  # only those that a dtype does not describe in full
    numeric_class: str | None  # the class's name, if the header declares it numeric


def attach_notes(frame: Any, data: Dataset) -> None:
    special = [asdict(a) for a in data.attributes if a.type not in ("numeric", "nominal") or a.weight != 1]
    # A class that is last goes unnamed, so that a column added later takes its place.
    class_name = None if data.class_index == len(data.attributes) - 1 else data.class_attribute.name
    numeric_class = data.class_attribute.name if data.class_attribute.type == "numeric" else None
    # One string, because pandas makes a deep copy of `attrs` in every operation.
    frame.attrs[_KEY] = json.dumps([data.relation, class_name, special, numeric_class])


def notes_of(table: Any) -> Notes:
    text = getattr(table, "attrs", {}).get(_KEY)
    relation, class_name, special, numeric_class = json.loads(text) if text else ("data", None, [], None)
    return Notes(
        relation, class_name, {fields["name"]: attribute_from(fields) for fields in special}, numeric_class
    )


def is_declared_numeric_class(y: Any) -> bool:
    """Whether `y` is a data set's numeric class, still held as numbers."""
    name = notes_of(y).numeric_class
    return name is not None and getattr(y, "name", None) == name and y.dtype.kind == "f"


def attribute_from(fields: dict[str, Any]) -> Attribute:
    return Attribute(**{**fields, "attributes": map(attribute_from, fields["attributes"])})

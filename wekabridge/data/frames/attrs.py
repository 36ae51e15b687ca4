"""What a pandas frame's dtypes cannot say about a header, carried in the frame's `attrs`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wekabridge.data.attribute import Attribute
from wekabridge.data.base import BaseDataset
from wekabridge.data.targets import declaring

_KEY = "wekabridge"


class Notes(NamedTuple):
    relation: str = "data"
    class_name: str | None = None
    attributes: Mapping[str, Attribute] = {}  # only those that a dtype does not describe in full
    numeric_class: str | None = None  # the class's name, if the header declares it numeric
    targets: Sequence[str] = ()
    question_marks: Sequence[str] = ()  # the attributes in which ? is text, and not a missing value

    def relation_for(self, names: Sequence[str]) -> str:
        """The relation's name, once the frame has these columns."""
        return declaring(self.relation, names, self.targets)


def _fields_of(attribute: Attribute) -> dict[str, Any]:
    own = {name: getattr(attribute, name) for name in Attribute.__slots__}
    return own | {"attributes": list(map(_fields_of, attribute.attributes))}


def attach_notes(frame: Any, data: BaseDataset, labels_as_numbers: bool = False) -> None:
    plain = ("numeric",) if labels_as_numbers else ("numeric", "nominal")
    special = [_fields_of(a) for a in data.attributes if a.type not in plain or a.weight != 1]
    # A class that is last goes unnamed, so that a column added later takes its place.
    class_name = None if data.class_index == len(data.attributes) - 1 else data.class_attribute.name
    numeric_class = data.class_attribute.name if data.class_attribute.type == "numeric" else None
    marked = [
        a.name
        for at, a in enumerate(data.attributes)
        if any(isinstance(text, str) and text.strip() == "?" for text in data.pools.get(at, a.values))
    ]
    # One string, because pandas makes a deep copy of `attrs` in every operation.
    frame.attrs[_KEY] = json.dumps([data.relation, class_name, special, numeric_class, data.targets, marked])


def notes_of(table: Any) -> Notes:
    if not (text := getattr(table, "attrs", {}).get(_KEY)):
        return Notes()
    relation, class_name, special, *rest = json.loads(text)
    return Notes(relation, class_name, {fields["name"]: attribute_from(fields) for fields in special}, *rest)


def is_declared_numeric_class(y: Any) -> bool:
    """Whether `y` is a data set's numeric class, still held as numbers."""
    name = notes_of(y).numeric_class
    return name is not None and getattr(y, "name", None) == name and y.dtype.kind == "f"


def attribute_from(fields: dict[str, Any]) -> Attribute:
    return Attribute(**{**fields, "attributes": map(attribute_from, fields["attributes"])})

"""What Parquet's own types cannot say about a data set, as JSON under one key of the schema's metadata."""

import json
from dataclasses import asdict
from typing import Any, NamedTuple

from wekabridge.data.attribute import Attribute
from wekabridge.data.frames.attrs import attribute_from
from wekabridge.errors import FormatError

VERSION = 2
MOST_CELLS = 1 << 30  # or, if they are sparse, rows and listed cells

_KEY = b"wekabridge"


class Metadata(NamedTuple):
    relation: str
    attributes: tuple[Attribute, ...] = ()
    class_name: str | None = None
    weight_column: str | None = None
    sparse: bool = False  # whether any row is in sparse form
    sparse_column: str | None = None  # which says which, unless all are
    list_columns: tuple[str, ...] = ()  # of the indices and the values of the listed cells, if there are any

    def to_metadata(self) -> dict[bytes, str]:
        fields = {"version": VERSION, **self._asdict()}
        if self.list_columns:
            fields["attributes"] = [a.name if a == Attribute(a.name) else asdict(a) for a in self.attributes]
        else:  # version 1 can say it, and more releases read that
            fields |= {"version": 1, "attributes": list(map(asdict, self.attributes))}
            del fields["list_columns"]
        return {_KEY: json.dumps(fields)}


def _attribute(entry: str | dict[str, Any]) -> Attribute:
    return Attribute(entry) if isinstance(entry, str) else attribute_from(entry)


def metadata_of(schema: Any, source: str) -> Metadata | None:
    if not (text := (schema.metadata or {}).get(_KEY)):
        return None
    try:
        fields = json.loads(text)
        if fields.pop("version") <= VERSION:
            fields["attributes"] = tuple(map(_attribute, fields["attributes"]))
            fields["list_columns"] = tuple(map(str, fields.get("list_columns", ())))
            return Metadata(**fields)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise FormatError("the header in its metadata is damaged.", source) from None
    raise FormatError("a newer wekabridge wrote this file. Upgrade to read it.", source)

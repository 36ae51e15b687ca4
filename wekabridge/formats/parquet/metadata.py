"""What Parquet's own types cannot say about a data set, as JSON under one key of the schema's metadata."""

import json
from dataclasses import asdict
from typing import Any, NamedTuple

from wekabridge.data.attribute import Attribute
from wekabridge.data.frames.attrs import attribute_from
from wekabridge.errors import FormatError

VERSION = 1
MOST_CELLS = 1 << 30  # or rows, if they are sparse

_KEY = b"wekabridge"


class Metadata(NamedTuple):
    relation: str
    attributes: tuple[Attribute, ...] = ()
    class_name: str | None = None
    weight_column: str | None = None
    sparse: bool = False  # whether any row is in sparse form
    sparse_column: str | None = None  # which says which, unless all are

    def to_metadata(self) -> dict[bytes, str]:
        attributes = list(map(asdict, self.attributes))
        return {_KEY: json.dumps({"version": VERSION, **self._asdict(), "attributes": attributes})}


def metadata_of(schema: Any, source: str) -> Metadata | None:
    if not (text := (schema.metadata or {}).get(_KEY)):
        return None
    try:
        fields = json.loads(text)
        if fields.pop("version") <= VERSION:
            return Metadata(**{**fields, "attributes": tuple(map(attribute_from, fields["attributes"]))})
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise FormatError("the header in its metadata is damaged.", source) from None
    raise FormatError("a newer wekabridge wrote this file. Upgrade to read it.", source)

"""A model's Java objects, described in plain arrays, for Weka to put together and write."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from numpy.typing import NDArray

from wekabridge.arrays import Ints
from wekabridge.data.dataset import Dataset
from wekabridge.jvm.process import call_weka

MODEL, HEADER = "model", "header"  # the two batches that the file holds, each of one object


class Picks(NamedTuple):
    """For each i, source[indices[i]]."""

    source: Column
    indices: Ints


class Slices(NamedTuple):
    """For each i, the array of `lengths[i]` items of source from `starts[i]`."""

    source: Column
    starts: Ints
    lengths: Ints


Column = NDArray[Any] | str | Picks | Slices  # a string stands for the objects of that batch


class Batch(NamedTuple):
    """Objects of one class: classifiers with these options or, with none, objects whose fields are unset."""

    classname: str
    size: int
    options: Sequence[str] | None = None


@dataclass
class Blueprint:
    header: Dataset
    batches: dict[str, Batch] = field(default_factory=dict)
    settings: list[tuple[Column, dict[str, Column]]] = field(default_factory=list)

    def set(self, objects: Column, **fields: Column) -> None:
        self.settings.append((objects, fields))

    def file_content(self) -> bytes:
        return cast(bytes, call_weka(".building:file_content", self))

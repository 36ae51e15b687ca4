"""What all fitted filters share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.matching import conform
from wekabridge.data.targets import declaring
from wekabridge.filters.encoding import Encoding


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FittedFilter(Encoding, ABC):
    """Its fields are arrays, plain values and a header. It holds no training row."""

    relation_suffix: ClassVar[str] = ""  # what Weka adds to the relation's name before the options
    keeps_sparse_rows: ClassVar[bool] = False

    scheme: str  # the filter's option string
    n_rows: int  # that it was fitted on
    n_removed: int = 0  # of those, as outliers
    lost_labels: tuple[str, ...] = ()  # classes of which every row was removed
    output_header: Dataset | None = None  # as Weka declared it, if the filter comes from Weka's model file

    def __repr__(self) -> str:
        return f"<Fitted {self.scheme}>"

    @abstractmethod
    def _names(self) -> list[str]:
        """A name for each output."""

    @abstractmethod
    def _project(self, encoded: Floats) -> Floats: ...

    @cached_property
    def outputs(self) -> tuple[Attribute, ...]:
        """The attributes that it makes. A name that is already taken gets _2, _3 and so on."""
        if (made := self.output_header) is not None:
            return made.attributes[: made.class_index] + made.attributes[made.class_index + 1 :]
        last_number, outputs = {self.header.class_attribute.name: 1}, []
        for wanted in self._names():
            name = wanted
            while name in last_number:
                last_number[wanted] += 1
                name = f"{wanted}_{last_number[wanted]}"
            last_number[name] = 1
            outputs.append(Attribute(name))
        return tuple(outputs)

    @property
    def removal(self) -> str:
        """A sentence or two on the outliers, or nothing if there were none."""
        if not self.n_removed:
            return ""
        lost = f" No row is left of class {', '.join(self.lost_labels)}." if self.lost_labels else ""
        return f"Removed {self.n_removed} of {self.n_rows} training rows as outliers.{lost}"

    def text(self) -> str:
        """What the filter does and what it found."""
        size = (
            f"Rows: {self.n_rows}. Attributes: {len(self.header.attributes) - 1}. "
            f"Encoded columns: {len(self.sources)}. Outputs: {len(self.outputs)}."
        )
        return "\n".join(filter(None, [self.scheme, size, self.removal]))

    def facts(self) -> dict[str, Any]:
        """The same as plain values."""
        return {
            "filter": self.scheme,
            "rows": self.n_rows,
            "removed": self.n_removed,
            "lost_labels": self.lost_labels,
            "columns": self.columns,
            "outputs": [attribute.name for attribute in self.outputs],
        }

    def renamed(self, names: Sequence[str]) -> Self:
        """The same filter for attributes of other names, given without the class."""
        names = list(names)
        names.insert(self.header.class_index, self.header.class_attribute.name)
        attributes = [replace(a, name=name) for a, name in zip(self.header.attributes, names, strict=True)]
        return replace(self, header=self.header.replace(attributes=attributes))

    def values(self, data: Dataset) -> Floats:
        """The outputs for every row. Columns and labels are matched by name."""
        matching = data if data.attributes == self.header.attributes else conform(data, self.header)
        return self._project(self.encoded(matching))

    def _class_in(self, data: Dataset) -> int | None:
        """Where `data` has the class: under the name it had in training, or else as its own unused class."""
        names = [attribute.name for attribute in data.attributes]
        if self.header.class_attribute.name in names:
            return names.index(self.header.class_attribute.name)
        taken = any(a.name == data.class_attribute.name for a in (*self.header.attributes, *self.outputs))
        return None if taken else data.class_index

    def transform(self, data: Dataset) -> Dataset:
        """Every row of `data` as the outputs, and its class, which is last unless Weka had it elsewhere."""
        values, index = self.values(data), self._class_in(data)
        target = self.header.class_attribute if index is None else data.attributes[index]
        classes = np.full(len(data), np.nan) if index is None else data.column(index)
        relation = (
            f"{declaring(self.header.relation, (), ())}{self.relation_suffix}-{self.scheme.replace(' ', '')}"
        )
        place = len(self.outputs)
        if self.output_header is not None:
            relation, place = self.output_header.relation, self.output_header.class_index
        return Dataset(
            relation,
            [*self.outputs[:place], target, *self.outputs[place:]],
            np.column_stack([values[:, :place], classes, values[:, place:]]),
            weights=data.weights,
            class_index=place,
            pools={place: data.pools[index]} if index in data.pools else None,
            sparse_rows=data.sparse_rows if self.keeps_sparse_rows else None,
        )

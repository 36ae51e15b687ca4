"""What all fitted filters share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.matching import conform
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

    def transform(self, data: Dataset) -> Dataset:
        """Every row of `data` as the outputs, then its class. Columns and labels are matched by name."""
        matching = data if data.attributes == self.header.attributes else conform(data, self.header)
        values = self._project(self.encoded(matching))
        target, classes, pools = self.header.class_attribute, np.full(len(data), np.nan), {}
        for index, attribute in enumerate(data.attributes):
            if attribute.name == target.name:
                target, classes = attribute, data.column(index)
                pools = {len(self.outputs): data.pools[index]} if index in data.pools else {}
        return Dataset(
            f"{self.header.relation}{self.relation_suffix}-{self.scheme.replace(' ', '')}",
            [*self.outputs, target],
            np.column_stack([values, classes]),
            weights=data.weights,
            pools=pools,
            sparse_rows=data.sparse_rows if self.keeps_sparse_rows else None,
        )

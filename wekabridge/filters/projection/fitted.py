"""A fitted filter that encodes the attributes as numbers, and makes linear combinations of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, ClassVar

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Filter
from wekabridge.damage import require
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.targets import declaring
from wekabridge.data.validation import label_counts
from wekabridge.filters.projection.encoding import Encoding
from wekabridge.filters.projection.kernels import ordered_product
from wekabridge.filters.projection.outliers import without_misclassified

_SIZES = "output_sizes"
_ROUNDING = 1e-6  # as a share of the largest output


class Projection(Filter, Encoding):
    """It holds no training row."""

    relation_suffix: ClassVar[str] = ""  # what Weka adds to the relation's name before the options
    keeps_sparse_rows: ClassVar[bool] = False
    matrices: ClassVar[tuple[str, ...]]  # the fields that the fit finds by linear algebra

    n_rows: int  # that it was fitted on
    removes_outliers: bool = False
    n_removed: int = 0  # of those rows, as outliers
    lost_labels: tuple[str, ...] = ()  # classes of which every row was removed

    def _names(self) -> list[str]:
        """A name for each output."""
        raise NotImplementedError

    def _factors(self) -> list[Floats]:
        """The matrices that the encoded rows are multiplied by, in turn."""
        raise NotImplementedError

    def values(self, data: Dataset) -> Floats:
        return reduce(ordered_product, self._factors(), self.encode_rows(data))

    def _make_output_header(self) -> Dataset:
        """A name that is already taken gets _2, _3 and so on."""
        last_number, outputs = {self.header.class_attribute.name: 1}, []
        for wanted in self._names():
            name = wanted
            while name in last_number:
                last_number[wanted] += 1
                name = f"{wanted}_{last_number[wanted]}"
            last_number[name] = 1
            outputs.append(Attribute(name))
        options = self.scheme.option_string.replace(" ", "")
        relation = f"{declaring(self.header.relation, (), ())}{self.relation_suffix}-{options}"
        return Dataset(relation, [*outputs, self.header.class_attribute], np.empty((0, len(outputs) + 1)))

    def output_names(self, input_names: Sequence[str]) -> list[str]:
        attributes = [
            replace(a, name=name) for a, name in zip(self.header.attributes, input_names, strict=True)
        ]
        return replace(self, header=self.header.replace(attributes=attributes)).output_header.names

    def _transform(self, data: Dataset) -> Dataset:
        values, place, index = self.values(data), self.output_header.class_index, data.class_index
        rows = self._with_cells(
            np.column_stack([values[:, :place], data.column(index), values[:, place:]]), data
        )
        pools = {place: data.pools[index]} if index in data.pools else None
        return rows.replace(pools=pools, sparse_rows=data.sparse_rows if self.keeps_sparse_rows else None)

    def training_rows(self, data: Dataset) -> Dataset:
        rows = self.transform(data)
        return without_misclassified(rows)[0] if self.removes_outliers else rows

    @property
    def remark(self) -> str:
        if not self.n_removed:
            return ""
        lost = f" No row is left of class {', '.join(self.lost_labels)}." if self.lost_labels else ""
        return f"Removed {self.n_removed} of {self.n_rows} training rows as outliers.{lost}"

    def text(self) -> str:
        size = (
            f"Rows: {self.n_rows}. Attributes: {len(self.header.attributes) - 1}. "
            f"Encoded columns: {len(self.sources)}. Outputs: {len(self.output_header.attributes) - 1}."
        )
        return "\n".join(filter(None, [self.scheme.option_string, size, self.remark]))

    def facts(self) -> dict[str, Any]:
        found = {"rows": self.n_rows, "removed": self.n_removed, "lost_labels": self.lost_labels}
        return super().facts() | found | {"columns": self.columns}

    @property
    def warning(self) -> str:
        return self.remark if self.lost_labels else ""

    def pins(self, rows: Dataset) -> dict[str, Floats]:
        """Its matrices; and the root mean square of each output, which signs and rounding do not move."""
        sizes = np.sqrt(np.mean(self.values(rows) ** 2, axis=0))
        return {name: getattr(self, name) for name in self.matrices} | {_SIZES: sizes}

    def with_pins(self, pins: dict[str, Floats], rows: Dataset) -> tuple[Filter, str | None]:
        found, name = self.pins(rows), self.scheme.name
        if all(np.array_equal(found[key], pins[key], equal_nan=True) for key in pins):
            return self, None
        ours, theirs = found[_SIZES], pins[_SIZES]
        if len(ours) != len(theirs):
            return self, f"{name} makes {len(ours)} outputs, but {len(theirs)} were recorded"
        if len(wrong := np.flatnonzero(~(np.abs(ours - theirs) <= _ROUNDING * theirs.max()))):
            sizes = f"a root mean square of {ours[wrong[0]]:.9g}, but {theirs[wrong[0]]:.9g} was recorded"
            return self, f"output {wrong[0] + 1} of {name} has {sizes}. That is beyond rounding"
        recorded: dict[str, Any] = {key: pins[key] for key in self.matrices}
        return replace(self, **recorded), None

    def validate(self) -> None:
        sizes, sources, width = label_counts(self.header), self.sources, len(self.sources)
        fault = "the filter's arrays do not fit each other"
        require(
            all(a.shape == (width,) for a in (sources, self.labels, self.fills, self.means, self.scales)),
            fault,
        )
        require(
            (sources >= 0) & (sources < len(sizes)) & (sources != self.header.class_index),
            "the filter reads an attribute that does not exist",
        )
        require(self.labels < np.maximum(sizes[sources], 0), "the filter marks a label that does not exist")
        for factor in self._factors():
            require(factor.ndim == 2 and len(factor) == width, fault)
            width = factor.shape[1]
        outputs = np.delete(label_counts(self.output_header), self.output_header.class_index)
        require(
            len(outputs) == width and (outputs < 0).all(),
            "the filter's outputs are not those that it declares",
        )

"""A fitted filter, and the model that was trained on its output."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.filters.fitted import FittedFilter

if TYPE_CHECKING:
    from wekabridge.models.training import Model


@dataclass(frozen=True, eq=False)
class FilteredModel:
    """It answers the same calls as the model inside it. `fit_seconds` covers both."""

    filter: FittedFilter
    model: Model
    inner_scheme: str
    fit_seconds: float

    @property
    def header(self) -> Dataset:
        return self.filter.header

    @property
    def version(self) -> str | None:
        return self.model.version

    @property
    def tree_size(self) -> float:
        return self.model.tree_size

    def distributions(self, data: Dataset) -> Floats:
        return self.model.distributions(self.filter.transform(data))

    def text(self) -> str:
        """What Weka prints for its FilteredClassifier, with a line on any outliers."""
        return self._heading() + self.model.text()

    def full_text(self) -> str:
        return self._heading() + self.model.full_text()

    def graph(self) -> str:
        return self.model.graph()

    def _heading(self) -> str:
        from wekabridge.formats.arff.writer import dumps

        removal = f"{self.filter.removal}\n\n" if self.filter.removal else ""
        return (
            f"FilteredClassifier using {self.inner_scheme} on data filtered through {self.filter.scheme}\n\n"
            f"{removal}Filtered Header\n{dumps(self.model.header)}\n\nClassifier Model\n"
        )

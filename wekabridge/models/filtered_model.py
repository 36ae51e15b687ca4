"""A fitted filter, and the model that was trained on its output."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.filters.fitted import FittedFilter
from wekabridge.javalike.numbers import double_text
from wekabridge.javalike.text import quote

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
        removal = f"{self.filter.removal}\n\n" if self.filter.removal else ""
        return (
            f"FilteredClassifier using {self.inner_scheme} on data filtered through {self.filter.scheme}\n\n"
            f"{removal}Filtered Header\n{_header_text(self.model.header)}\n\nClassifier Model\n"
        )


def _header_text(header: Dataset) -> str:
    """In Weka's own spelling, which quotes otherwise than our ARFF files do."""
    declarations = "".join(f"@attribute {quote(a.name)} {_type_text(a)}\n" for a in header.attributes)
    return f"@relation {quote(header.relation)}\n\n{declarations}\n@data\n"


def _type_text(a: Attribute) -> str:
    spelled = {"nominal": f"{{{','.join(map(quote, a.values))}}}", "date": f"date {quote(a.date_format)}"}
    return spelled.get(a.type, a.type) + ("" if a.weight == 1 else f" {{{double_text(a.weight)}}}")

"""The options of Weka's RandomProjection, and its fit."""

from dataclasses import dataclass

from wekabridge.data.dataset import Dataset
from wekabridge.filters.draws import SIGNS, SPARSE
from wekabridge.filters.encoding import plain_encoding
from wekabridge.filters.random_projection import FittedRandomProjection, random_directions
from wekabridge.models.backend import Backend
from wekabridge.models.filter_options import WEKA_FILTERS, FilterOptions, outliers_option
from wekabridge.models.options import never, option

_ENTRIES = {"Sparse1": SPARSE, "Sparse2": SIGNS, "Gaussian": None}


@dataclass(kw_only=True, eq=False, repr=False)
class RandomProjectionOptions(FilterOptions):
    package = WEKA_FILTERS
    names = ("RandomProjection",)
    fitted_type = FittedRandomProjection
    takes_row_weights = True

    n_components: int = option(
        "-N", 10, "Number of outputs.", allowed=(lambda n: 1 <= n <= 10_000, "from 1 to 10000")
    )
    random_state: int = option("-R", 42, "Seed of the random matrix.")
    distribution: str = option(
        "-D", "Sparse1", "`Sparse1`, `Sparse2` or `Gaussian`.", choices=tuple(_ENTRIES)
    )
    outliers: str = outliers_option("none", always_shown=never)

    def _input_fault(self, data: Dataset) -> str | None:
        # With such a class, Weka orders the labels by their mean class and encodes them another way.
        if data.class_attribute.type != "nominal" and any(a.values for a in data.attributes):
            return "can encode nominal attributes only if the class is nominal. Use PCA or RMPOD"
        return super()._input_fault(data)

    def _learn(self, data: Dataset, backend: Backend) -> FittedRandomProjection:
        encoding = plain_encoding(data)
        directions = random_directions(
            encoding, self.n_components, self.random_state, _ENTRIES[self.distribution]
        )
        return FittedRandomProjection(
            **vars(encoding), scheme=self.scheme, n_rows=len(data), directions=directions
        )

"""The options of RMPOD, and its fit."""

import math
from dataclasses import dataclass

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.filters.draws import SPARSE, random_matrix
from wekabridge.filters.encoding import learn_encoding
from wekabridge.filters.rmpod import FittedRMPOD, basis_maps
from wekabridge.models.backend import Backend
from wekabridge.models.filter_options import FilterOptions, outliers_option
from wekabridge.models.options import at_least, option

_ENTRIES = {"gaussian": None, "sparse": SPARSE}


@dataclass(kw_only=True, eq=False, repr=False)
class RMPODOptions(FilterOptions):
    package = "wekabridge"
    names = ("RMPOD",)
    fitted_type = FittedRMPOD

    projection: str = option("-projection", "gaussian", "`gaussian` or `sparse`.", choices=tuple(_ENTRIES))
    rank: int = option(
        "-rank", 0, "Rank to keep; 0 is half the columns, and at least 10.", allowed=at_least(0)
    )
    n_oversamples: int = option(
        "-oversampling", 10, "Random directions beyond the rank.", allowed=at_least(0)
    )
    random_state: int = option("-seed", 42, "Seed of the random matrix.")
    outliers: str = outliers_option("misclassified")

    def _learn(self, data: Dataset, backend: Backend) -> FittedRMPOD:
        encoding = learn_encoding(data, self.owner(), "numeric")
        width = len(encoding.sources)
        rank = self.rank or max(10, math.ceil(width / 2))
        to_basis, from_basis = np.empty((width, 0)), np.empty((0, width))
        if rank < width:
            sketch = random_matrix(
                width, rank + self.n_oversamples, self.random_state, _ENTRIES[self.projection]
            )
            to_basis, from_basis = basis_maps(encoding.encoded(data), sketch, rank)
        return FittedRMPOD(
            **vars(encoding), scheme=self.scheme, n_rows=len(data), to_basis=to_basis, from_basis=from_basis
        )

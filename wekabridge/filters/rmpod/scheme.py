"""RMPOD's projection: the encoded rows A become QQ'A, where Q spans a random sample of A's range."""

import math
from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.options import at_least, option, seed_option
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.filters.projection.draws import SPARSE, random_matrix
from wekabridge.filters.projection.encoding import learn_encoding
from wekabridge.filters.projection.fitted import Projection
from wekabridge.filters.projection.scheme import ProjectionScheme, outliers_option
from wekabridge.filters.projection.threads import one_thread

_ENTRIES = {"gaussian": None, "sparse": SPARSE}
_NEGLIGIBLE = 1e-10  # a singular value, as a share of the largest


class FittedRMPOD(Projection):
    """Q is A times `to_basis`, and Q'A is `from_basis`. Both are empty if the rank is that of all columns."""

    stored_as = "RMPOD"
    matrices = ("from_basis", "to_basis")

    to_basis: Floats
    from_basis: Floats

    @property
    def rank(self) -> int:
        return len(self.from_basis) or len(self.sources)

    def text(self) -> str:
        return f"{super().text()}\nRank kept: {self.rank}."

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"rank": self.rank}

    def _names(self) -> list[str]:
        return self.columns

    def _factors(self) -> list[Floats]:
        return [self.to_basis, self.from_basis] if len(self.from_basis) else []


def _basis_maps(encoded: Floats, sketch: Floats, rank: int) -> tuple[Floats, Floats]:
    """`to_basis` and `from_basis`. Q itself has a row for each training row, so it could serve no other."""
    with one_thread():
        left, singular, right = np.linalg.svd(encoded @ sketch, full_matrices=False)
        rank = min(rank, int((singular > _NEGLIGIBLE * singular[0]).sum()))
        if not rank:
            raise DataError("RMPOD's random matrix leaves nothing of the data. Try another -seed.")
        return sketch @ right[:rank].T / singular[:rank], left[:, :rank].T @ encoded


class RMPODScheme(ProjectionScheme):
    classname = "wekabridge.RMPOD"
    same_on_both_backends = True

    projection: str = option("-projection", "gaussian", "`gaussian` or `sparse`.", choices=tuple(_ENTRIES))
    rank: int = option(
        "-rank", 0, "Rank to keep; 0 is half the columns, and at least 10.", allowed=at_least(0), fuzz=(1, 2)
    )
    n_oversamples: int = option(
        "-oversampling", 10, "Random directions beyond the rank.", allowed=at_least(0), fuzz=(0, 1)
    )
    random_state: int = seed_option("-seed", 42, "Seed of the random matrix.")
    outliers: str = outliers_option("misclassified")

    def _fit(self, data: Dataset) -> FittedRMPOD:
        encoding = learn_encoding(data, self.name, "numeric")
        width = len(encoding.sources)
        rank = self.rank or max(10, math.ceil(width / 2))
        to_basis, from_basis = np.empty((width, 0)), np.empty((0, width))
        if rank < width:
            sketch = random_matrix(
                width, rank + self.n_oversamples, self.random_state, _ENTRIES[self.projection]
            )
            to_basis, from_basis = _basis_maps(encoding.encode_rows(data), sketch, rank)
        return FittedRMPOD(**self._common_fields(encoding, data), to_basis=to_basis, from_basis=from_basis)

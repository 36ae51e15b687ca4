"""RMPOD's projection: the encoded rows A become QQ'A, where Q spans a random sample of A's range."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.errors import DataError
from wekabridge.filters.fitted import FittedFilter
from wekabridge.filters.kernels import ordered_product
from wekabridge.filters.threads import one_thread

_NEGLIGIBLE = 1e-10  # a singular value, as a share of the largest


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FittedRMPOD(FittedFilter):
    """Q is A times `to_basis`, and Q'A is `from_basis`. Both are empty if the rank is that of all columns."""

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

    def _project(self, encoded: Floats) -> Floats:
        if not len(self.from_basis):
            return encoded
        return ordered_product(ordered_product(encoded, self.to_basis), self.from_basis)


def basis_maps(encoded: Floats, sketch: Floats, rank: int) -> tuple[Floats, Floats]:
    """`to_basis` and `from_basis`. Q itself has a row for each training row, so it could serve no other."""
    with one_thread():
        left, singular, right = np.linalg.svd(encoded @ sketch, full_matrices=False)
        rank = min(rank, int((singular > _NEGLIGIBLE * singular[0]).sum()))
        if not rank:
            raise DataError("RMPOD's random matrix leaves nothing of the data. Try another -seed.")
        return sketch @ right[:rank].T / singular[:rank], left[:, :rank].T @ encoded

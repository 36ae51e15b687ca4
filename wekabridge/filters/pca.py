"""Principal components, as Weka's PrincipalComponents filter finds them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.errors import DataError
from wekabridge.filters.fitted import FittedFilter
from wekabridge.filters.kernels import ordered_product
from wekabridge.filters.threads import one_thread
from wekabridge.grid import aligned
from wekabridge.javalike.numbers import column_text
from wekabridge.javalike.sums import ordered_sum
from wekabridge.trees.sorting import weka_argsort

_COMPONENTS_ACROSS = 8  # in one table of loadings


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FittedPCA(FittedFilter):
    relation_suffix = "_principal components"
    keeps_sparse_rows = True

    eigenvalues: Floats  # all of them, from the largest down
    loadings: Floats  # a row for each encoded column, and a column for each component that is kept
    name_terms: int

    @property
    def shares(self) -> Floats:
        """Each kept component's share of the variance."""
        return np.asarray(self.eigenvalues[: self.loadings.shape[1]] / (self.eigenvalues.sum() or 1.0))

    def text(self) -> str:
        """With the eigenvalues and the loadings of the components that are kept."""
        numbers = [f"PC{number + 1}" for number in range(len(self.outputs))]
        figures = zip(self.eigenvalues, self.shares, np.cumsum(self.shares), strict=False)
        rows = [
            [number, *(f"{figure:.5f}" for figure in row), output.name]
            for number, row, output in zip(numbers, figures, self.outputs, strict=True)
        ]
        tables = [aligned([["component", "eigenvalue", "proportion", "cumulative", "name"], *rows], "<>>><")]
        for first in range(0, len(numbers), _COMPONENTS_ACROSS):
            shown = slice(first, first + _COMPONENTS_ACROSS)
            rows = [
                [column, *(f"{loading:.4f}" for loading in row)]
                for column, row in zip(self.columns, self.loadings[:, shown].tolist(), strict=True)
            ]
            tables.append(aligned([["loadings", *numbers[shown]], *rows], "<" + ">" * len(numbers[shown])))
        return "\n\n".join([super().text(), *tables])

    def facts(self) -> dict[str, Any]:
        return super().facts() | {
            "eigenvalues": self.eigenvalues.tolist(),
            "proportions": self.shares.tolist(),
            "loadings": self.loadings.T.tolist(),
        }

    def _project(self, encoded: Floats) -> Floats:
        return ordered_product(encoded, self.loadings)

    def _names(self) -> list[str]:
        columns = self.columns
        count = min(self.name_terms, len(columns)) if self.name_terms > 0 else len(columns)
        places = _heaviest(self.loadings.T, count)
        weights = np.take_along_axis(self.loadings.T, places, axis=1)
        return [
            "".join(
                f"{'+' * (weight >= 0)}{column_text(weight, 5, 3)}{columns[place]}"
                for place, weight in zip(*terms, strict=True)
            ).removeprefix("+")
            + "..." * (count < len(columns))
            for terms in zip(places.tolist(), weights.tolist(), strict=True)
        ]


def _heaviest(components: Floats, count: int) -> Ints:
    """The places of each component's largest loadings. Weka's own sort is needed only to order ties."""
    keys = -np.abs(components)
    places = np.argsort(keys, axis=1)[:, : count + 1]
    tied = (np.diff(np.take_along_axis(keys, places, axis=1)) == 0).any(axis=1)
    for component in np.flatnonzero(tied):
        places[component] = weka_argsort(keys[component])[: count + 1]
    return places[:, :count]


def eigenpairs(encoded: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues of the columns' covariance, ascending, and a column for the vector of each.

    Weka's solver reduces the matrix to tridiagonal form, and there it mostly makes a vector's largest
    entry positive. Doing the same gives most of its signs; rounding error decides the rest.
    """
    from scipy.linalg import eigh_tridiagonal, lapack

    order = encoded.shape[1]
    with one_thread():
        covariance = encoded.T @ encoded / (len(encoded) - 1)
        if not np.isfinite(covariance).all():
            raise DataError("PrincipalComponents cannot square numbers as large as these. Rescale them.")
        if order == 1:
            return covariance[0], np.ones((1, 1))
        # Weka reduces from the last column. Reversed, the reflectors come in the form that dormqr takes.
        reduced, diagonal, beside, factors, _ = lapack.dsytrd(
            covariance[::-1, ::-1], lower=1, lwork=32 * order
        )
        values, vectors = eigh_tridiagonal(diagonal, beside, check_finite=False)
        sizes = np.abs(vectors)
        largest = (sizes >= sizes.max(axis=0) - 1e-12).argmax(axis=0)  # rounding must not settle a tie
        vectors *= np.sign(vectors[largest, np.arange(order)])
        vectors[1:] = lapack.dormqr("L", "N", reduced[1:, :-1], factors, vectors[1:], 64 * order + 4160)[0]
    return values, vectors[::-1]


def leading(values: Floats, vectors: Floats, variance: float, most: int) -> tuple[Floats, Floats]:
    """From ascending eigenpairs: all the values from the largest down, and the vectors that are kept."""
    values = np.maximum(values, 0.0)
    order = weka_argsort(values)[::-1]  # it reorders equal values, even in a sorted list
    with np.errstate(invalid="ignore"):
        enough = np.cumsum(values[order]) / ordered_sum(values) >= variance
    count = int(enough.argmax()) + 1 if enough.any() else len(values)
    return values[order], np.ascontiguousarray(vectors[:, order[: min(count, most) if most > 0 else count]])

"""Fitted principal components: their names and tables."""

from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.damage import require
from wekabridge.filters.projection.fitted import Projection
from wekabridge.javalike.numbers import column_text
from wekabridge.javalike.sorting import weka_argsort
from wekabridge.phrases import align_columns

_COMPONENTS_ACROSS = 8  # in one table of loadings


class FittedPCA(Projection):
    stored_as = "PrincipalComponents"
    matrices = ("eigenvalues", "loadings")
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
        numbers = [f"PC{number + 1}" for number in range(self.loadings.shape[1])]
        figures = zip(self.eigenvalues, self.shares, np.cumsum(self.shares), strict=False)
        rows = [
            [number, *(f"{figure:.5f}" for figure in row), name]
            for number, row, name in zip(numbers, figures, super().facts()["outputs"], strict=True)
        ]
        tables = [
            align_columns([["component", "eigenvalue", "proportion", "cumulative", "name"], *rows], "<>>><")
        ]
        for first in range(0, len(numbers), _COMPONENTS_ACROSS):
            shown = slice(first, first + _COMPONENTS_ACROSS)
            rows = [
                [column, *(f"{loading:.4f}" for loading in row)]
                for column, row in zip(self.columns, self.loadings[:, shown].tolist(), strict=True)
            ]
            tables.append(
                align_columns([["loadings", *numbers[shown]], *rows], "<" + ">" * len(numbers[shown]))
            )
        return "\n\n".join([super().text(), *tables])

    def facts(self) -> dict[str, Any]:
        return super().facts() | {
            "eigenvalues": self.eigenvalues.tolist(),
            "proportions": self.shares.tolist(),
            "loadings": self.loadings.T.tolist(),
        }

    def _factors(self) -> list[Floats]:
        return [self.loadings]

    def validate(self) -> None:
        super().validate()
        require(
            self.eigenvalues.ndim == 1 and len(self.eigenvalues) >= self.loadings.shape[1],
            "eigenvalues are lacking",
        )

    def _names(self) -> list[str]:
        columns = self.columns
        count = min(self.name_terms, len(columns)) if self.name_terms > 0 else len(columns)
        places = _heaviest(self.loadings.T, count)
        weights = np.take_along_axis(self.loadings.T, places, axis=1)
        return [
            "".join(
                f"{'+' if weight >= 0 else ''}{column_text(weight, 5, 3)}{columns[place]}"
                for place, weight in zip(*terms, strict=True)
            ).removeprefix("+")
            + ("..." if count < len(columns) else "")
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

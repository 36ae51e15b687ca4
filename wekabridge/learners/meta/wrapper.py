"""A model that holds one other, of the same header."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Model
from wekabridge.core.recipes import Column, Recipe
from wekabridge.data.dataset import Dataset
from wekabridge.learners.meta.members import require_same_header


class Wrapper(Model):
    """It answers, and is shown, as its member is."""

    member: Model

    def distributions(self, data: Dataset) -> Floats:
        return self.member.distributions(data)

    @property
    def keeps_rows_sparse(self) -> bool:
        return self.member.keeps_rows_sparse

    def _shown(self, what: str) -> Model:
        """The member, if that is a true view of the whole."""
        return self.member

    def tree_views(self) -> Sequence[Any]:
        """Trees behind a filter of their own do not test the columns of the whole model."""
        filters, model = self.member.stages()
        return () if filters else model.tree_views()

    def readable(self) -> Model:
        return replace(self, member=self.member.readable())

    def tree_text(self, number: int) -> str:
        return self._shown("trees").tree_text(number)

    def rules(self, number: int | None = None) -> str:
        return self._shown("rules").rules(number)

    def dot(self, number: int | None = None) -> str:
        return self._shown("graph").dot(number)

    def explain(self, row: Dataset, number: int | None = None) -> Any:
        return self._shown("tests to explain a row by").explain(row, number)

    def recipe(self, columns: Sequence[Column]) -> Recipe:
        return self.member.recipe(columns)

    def used_columns(self, columns: Sequence[Column]) -> list[Column]:
        return self.member.used_columns(columns)

    def validate(self) -> None:
        require_same_header([self.member], self.header)

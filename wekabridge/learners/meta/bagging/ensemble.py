"""What the models that hold several fitted copies of one learner share."""

from collections.abc import Sequence

from wekabridge.core.fitted import Model
from wekabridge.core.recipes import Column
from wekabridge.learners.meta.members import require_same_header
from wekabridge.learners.trees.model import MadeOfTrees
from wekabridge.learners.trees.views.tree_view import TreeView


class Ensemble(MadeOfTrees):
    """Its trees are those of its members."""

    members: tuple[Model, ...]

    @property
    def keeps_rows_sparse(self) -> bool:
        return all(member.keeps_rows_sparse for member in self.members)

    def tree_views(self) -> Sequence[TreeView]:
        """Trees behind a filter of their own do not test the columns of the whole model."""
        stages = [member.readable().stages() for member in self.members]
        return [view for filters, model in stages if not filters for view in model.tree_views()]

    def used_columns(self, columns: Sequence[Column]) -> list[Column]:
        return [column for member in self.members for column in member.readable().used_columns(columns)]

    def validate(self) -> None:
        require_same_header(self.members, self.header)

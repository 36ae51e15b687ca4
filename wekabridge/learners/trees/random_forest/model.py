"""A fitted RandomForest."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.fitted import Model, stored_by
from wekabridge.core.recipes import Column, Mean
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import column_text
from wekabridge.javalike.old_numbers import old_decimal_text
from wekabridge.javalike.sorting import weka_argsort
from wekabridge.jvm.blueprints import HEADER, MODEL, Batch, Slices
from wekabridge.learners.meta.bagging.bags import bagging_text
from wekabridge.learners.meta.bagging.votes import Votes, vote_of_trees
from wekabridge.learners.trees.expansion import check_expandable
from wekabridge.learners.trees.importances import as_shares
from wekabridge.learners.trees.layout import Layout, layout_of
from wekabridge.learners.trees.model import MadeOfTrees, checked_trees
from wekabridge.learners.trees.predictor import answers
from wekabridge.learners.trees.random_forest.options import RandomForestOptions
from wekabridge.learners.trees.random_tree.model import OldRandomTreeModel, RandomTreeModel
from wekabridge.learners.trees.random_tree.weka_file import add_random_trees
from wekabridge.learners.trees.storage import trees_entry, trees_from
from wekabridge.learners.trees.tree import Tree
from wekabridge.learners.trees.views.tree_view import TreeView
from wekabridge.learners.trees.weka_writing import blueprint_of, full_nodes, rows_of
from wekabridge.metrics.figures import Metrics
from wekabridge.threads import in_threads, thread_count

_ROWS_PER_THREAD = 1000  # at least


def forest_votes(trees: Sequence[Tree], data: Dataset, voted_rows: Callable[[int], Ints]) -> Votes:
    """Each tree votes on the rows that `voted_rows` gives for its index."""
    votes = Votes(len(data), data)
    for index, tree in enumerate(trees):
        rows = voted_rows(index)
        votes.add(rows, answers(layout_of([tree]), data.cells[rows]))
    return votes


class RandomForestModel(MadeOfTrees):
    stored_as = "RandomForest"
    _member_type = RandomTreeModel

    scheme: RandomForestOptions
    trees: tuple[Tree, ...] = stored_by(trees_entry, trees_from)
    importance: Floats  # by attribute: the mean gain of the nodes that test it
    wins: Ints  # by attribute: how many nodes test it
    out_of_bag: Metrics | None = None
    member_spec: str = ""  # from Weka's model file, which may name options that only Weka has

    @cached_property
    def _layout(self) -> Layout:
        return layout_of(self.trees)

    def distributions(self, data: Dataset) -> Floats:
        if len(data) < _ROWS_PER_THREAD or (n_threads := thread_count(self.scheme.n_jobs)) == 1:
            return vote_of_trees(self._layout, data)
        n_parts = min(n_threads, 1 + len(data) // _ROWS_PER_THREAD)
        ends = pairwise(len(data) * part // n_parts for part in range(n_parts + 1))
        parts = (data.take(slice(start, end)) for start, end in ends)
        return np.concatenate(list(in_threads(partial(vote_of_trees, self._layout), parts, n_parts, n_parts)))

    @property
    def keeps_rows_sparse(self) -> bool:
        return True

    def _members(self) -> list[RandomTreeModel]:
        scheme = self.scheme.tree_scheme
        return [self._member_type(scheme=scheme, header=self.header, tree=tree) for tree in self.trees]

    def tree_views(self) -> Sequence[TreeView]:
        return [member.tree_views()[0] for member in self._members()]

    def importances(self) -> Floats:
        return as_shares(np.sum([member.importances() for member in self._members()], axis=0))

    def recipe(self, columns: Sequence[Column]) -> Mean:
        check_expandable(self.trees, self.header)
        return Mean([member.recipe(columns) for member in self._members()])

    def used_columns(self, columns: Sequence[Column]) -> list[Column]:
        return [column for member in self._members() for column in member.used_columns(columns)]

    def text(self) -> str:
        return self.full_text() if self.scheme.print_trees else self._text([])

    def full_text(self) -> str:
        check_expandable(self.trees, self.header)
        return self._text(self._members())

    def _text(self, printed: Sequence[Model]) -> str:
        spec, decimals, rest = self.scheme.tree_scheme.option_string.partition(" -num-decimal-places")
        spec = self.member_spec or f"{spec} -do-not-check-capabilities{decimals}{rest}"
        text = f"RandomForest\n\n{bagging_text(len(self.trees), spec, printed, self.out_of_bag)}"
        return f"{text}\n\n{self._importance_text()}" if self.scheme.print_importance else text

    def _importance_text(self) -> str:
        names, decimals = self.header.names, self.scheme.decimals
        lines = [
            f"{column_text(self.importance[a], 10, decimals)} ({self.wins[a]:6})  {names[a]}\n"
            for a in weka_argsort(self.importance)[::-1]
            if a != self.header.class_index
        ]
        title = "Attribute importance based on average impurity decrease"
        return f"{title} (and number of nodes using that attribute)\n\n{''.join(lines)}"

    def validate(self) -> None:
        require(len(self.trees), "the forest has no trees")
        require(
            self.importance.shape == self.wins.shape == (len(self.header.attributes),),
            "the importances do not fit",
        )
        self.trees = checked_trees(self.trees, self.scheme, self.header, RandomTreeModel.tests)

    def weka_file(self) -> bytes:
        # Weka prints the out-of-bag figures from sums that a native forest does not keep.
        blueprint = blueprint_of(replace(self, scheme=replace(self.scheme, oob_score=False)))
        member, n_trees = self.scheme.tree_scheme, len(self.trees)
        blueprint.batches["trees"] = Batch(member.classname, n_trees, member.flags)
        add_random_trees(blueprint, full_nodes(self.trees, self.header), "trees", member.allow_unclassified)
        members = Slices("trees", np.array([0]), np.array([n_trees]))
        is_numeric = not self.header.class_attribute.values
        blueprint.set(MODEL, m_Classifiers=members, m_data=HEADER, m_Numeric=np.array([is_numeric]))
        if self.scheme.print_importance:
            # Weka adds up the trees' figures, so the first tree may hold them all.
            sums = np.column_stack([self.importance * self.wins, self.wins])
            width, lines = len(sums), rows_of(np.concatenate([sums, np.zeros_like(sums)]))
            starts = width * (np.arange(n_trees) > 0)
            blueprint.set("trees", m_impurityDecreasees=Slices(lines, starts, np.full(n_trees, width)))
        return blueprint.file_content()


class OldRandomForestModel(RandomForestModel):
    stored_as = "RandomForest/3.6"
    _member_type = OldRandomTreeModel

    out_of_bag_error: float

    def prints_as(self, weka_version: str) -> bool:
        return False  # that Weka cannot print the trees

    def _text(self, printed: Sequence[Model]) -> str:
        tried, depth = self.scheme.max_features, self.scheme.max_depth
        text = (
            f"Random forest of {len(self.trees)} trees, each constructed while considering {tried} "
            f"random {'feature' if tried == 1 else 'features'}.\n"
            f"Out of bag error: {old_decimal_text(self.out_of_bag_error, 4)}\n"
        )
        text += f"Max. depth of trees: {depth}\n\n" if depth > 0 else "\n"
        return text + "".join(f"{member.text()}\n\n" for member in printed)

"""Growing SimpleCart's tree on all the rows, and on each pruning fold."""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, WekaWouldHangError
from wekabridge.learners.trees.columns import MISSING
from wekabridge.learners.trees.growth import grown_tree, new_growth, run
from wekabridge.learners.trees.ranking import rank_columns
from wekabridge.learners.trees.rows import new_rows, sorted_as_weka, sums_are_exact
from wekabridge.learners.trees.simple_cart import grower
from wekabridge.learners.trees.simple_cart.gini import new_scoring
from wekabridge.learners.trees.simple_cart.labels import new_labels
from wekabridge.learners.trees.simple_cart.pruning import Cutting, cutting_of, error_rates
from wekabridge.learners.trees.simple_cart.subsets import ALWAYS_TRIED_IN_FULL, new_subsets
from wekabridge.learners.trees.tree import Tree

MOST_LABELS_TRIED_IN_FULL = 24

_FAULTS = {
    grower.WEIGHTLESS_NODE: "a node's rows all weigh zero. Remove the rows of weight zero",
    grower.EMPTY_BRANCH: "a branch got no rows. Set -M above 0",
}


class CartBuilder:
    """Grows trees on any choice of one data set's rows."""

    def __init__(self, data: Dataset, min_weight: float, heuristic: bool) -> None:
        self.data, self.min_weight, self.heuristic = data, min_weight, heuristic
        self.columns, self.sorted_items = rank_columns(data)
        self.exact = sums_are_exact(self.columns, data.weights)
        self.labels = new_labels(data.attributes)
        n_candidates = max(len(data), self.columns.widest, 2 ** self._most_labels_in_full())
        self.scoring = new_scoring(self.columns.n_classes, n_candidates)

    def _most_labels_in_full(self) -> int:
        most = ALWAYS_TRIED_IN_FULL
        if self.heuristic or self.columns.n_classes == 2:
            return most
        for attribute in self.columns.inputs[self.columns.slot[self.columns.inputs] < 0]:
            most = max(most, len(np.setdiff1d(self.columns.ranks[attribute], [MISSING])))
            if most > MOST_LABELS_TRIED_IN_FULL:
                raise WekaWouldHangError(
                    f"SimpleCart -H would try every subset of the {most} labels of "
                    f"'{self.data.attributes[attribute].name}'; the limit is {MOST_LABELS_TRIED_IN_FULL}. "
                    "Leave out -H or that attribute.",
                    "it would try every subset of many labels",
                )
        return most

    def grow(self, members: Ints) -> tuple[Tree, Floats]:
        """The unpruned tree, and each node's own error."""
        columns, weights = self.columns, self.data.weights
        rows = new_rows(
            columns, members, weights, self.sorted_items if self.exact else sorted_as_weka(columns, members)
        )
        subsets = new_subsets(columns, self.labels, members, weights, self.heuristic)
        table, sequence = np.empty((2, columns.n_classes)), np.empty(columns.widest, np.int64)
        search = grower.Search(self.min_weight, self.data.class_index, self.scoring, subsets, table, sequence)
        growth = run(grower.grow, new_growth(columns, len(members)), rows, columns, search)
        if fault := growth.used["fault"].item():
            raise DataError(f"SimpleCart cannot grow a tree, nor can Weka's: {_FAULTS[fault]}.")
        tree = grown_tree(growth)
        return tree, growth.notes[: len(tree.nodes), grower.OWN_ERROR]

    def grow_and_cut(self, members: Ints) -> tuple[Tree, Cutting]:
        tree, own_errors = self.grow(members)
        return tree, cutting_of(tree, own_errors, len(members))


def fold_errors(builder: CartBuilder, train: Ints, test: Ints, penalties: Floats) -> Floats:
    """One fold's held-out error rate at each penalty."""
    held_out = builder.data.take(test)
    if not held_out.weights.any():
        raise DataError(
            "a pruning fold of SimpleCart weighs zero. Remove the rows of weight zero, or use -U."
        )
    tree, cutting = builder.grow_and_cut(train)
    rates = error_rates(tree, cutting, held_out, builder.columns.label[test])
    steps = np.searchsorted(np.maximum.accumulate(cutting.step_alphas()), penalties, side="right") - 1
    if steps.max() == len(rates):
        raise DataError(
            "SimpleCart cannot prune with weights this large. Scale them down to at most 1, or use -U."
        )
    return rates[steps]

"""Growing a random tree, alone or as a member of a forest."""

from threading import get_ident
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold, stratify_rows
from wekabridge.data.seeding import row_generator
from wekabridge.errors import DataError, StricterThanWekaError
from wekabridge.javalike.random import shuffle
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.trees.entropy import new_terms
from wekabridge.learners.trees.growth import grown_tree, new_growth, run, visit_root
from wekabridge.learners.trees.random_tree.backfitting import backfit
from wekabridge.learners.trees.random_tree.grower import Draws, Settings, grow
from wekabridge.learners.trees.random_tree.options import RandomTreeOptions
from wekabridge.learners.trees.ranking import rank_columns
from wekabridge.learners.trees.rows import new_rows, sums_are_exact
from wekabridge.learners.trees.splits import Splits, new_splits
from wekabridge.learners.trees.sums import EPSILON
from wekabridge.learners.trees.tree import Tree, without_cut_nodes

# Keeping every attribute sorted costs about this many times less, for each, than sorting a drawn one.
_LISTS_PER_SORT = 16


class GrownTree(NamedTuple):
    tree: Tree
    gains: Floats  # by attribute: the sum of its winning gains
    wins: Ints


class RandomTreeBuilder:
    """Grows any number of random trees on one data set, which it ranks once. Safe to share by threads."""

    def __init__(self, data: Dataset, options: RandomTreeOptions, typical_weights: Floats) -> None:
        if len(data.attributes) < 2:
            raise StricterThanWekaError("a random tree needs an attribute other than the class")
        self.data, self.options = data, options
        self.columns, sorted_items = rank_columns(data)
        self.spaces: dict[int, Splits] = {}
        self.last_size = 0  # only a guess at the room that the next tree needs
        self.labelled = ~np.isnan(self.columns.target)
        n_inputs = len(self.columns.inputs)
        tried = options.attributes_tried(n_inputs)
        self.settings = Settings(
            tried,
            options.min_samples_leaf,
            options.min_variance,
            options.max_depth,
            options.break_ties_randomly,
        )
        exact = sums_are_exact(self.columns, typical_weights)
        self.sorted_items = sorted_items if exact and n_inputs <= _LISTS_PER_SORT * tried else None
        self.terms = new_terms(typical_weights.sum(), len(data), np.finfo(np.float64).tiny, exact)

    def _splits(self) -> Splits:
        """Work space, which each thread makes once."""
        if (thread := get_ident()) not in self.spaces:
            self.spaces[thread] = new_splits(
                self.columns, len(self.data), self.terms, least_known=EPSILON, missing_last=False
            )
        return self.spaces[thread]

    def grow(self, members: Ints, weights: Floats, seed: int) -> GrownTree:
        """A tree on those of the rows `members` that have a class."""
        columns, folds = self.columns, self.options.backfit_folds
        members = members[self.labelled[members]]
        if len(members) < max(1, folds):
            raise DataError(
                f"a random tree needs {max(1, folds)} or more rows with a class, but got {len(members)}"
            )
        random = row_generator(self.data, members, seed)
        if folds > 0:
            shuffle(members, random)
            if columns.n_classes:
                members = stratify_rows(members, columns.target, folds)
            members, held_out = split_fold(members, folds, 1)
            shuffle(members, random)

        draws = Draws(
            random, columns.inputs.copy(), np.zeros(len(columns.slot)), np.zeros(len(columns.slot), np.int64)
        )
        rows = new_rows(columns, members, weights, self.sorted_items)
        splits = self._splits()
        growth = new_growth(columns, len(members), self.last_size)
        growth = run(grow, growth, rows, columns, splits, draws, self.settings)
        self.last_size = growth.used["nodes"].item()
        if folds > 0:
            visit_root(growth, len(held_out))
            fold_weight = float(ordered_sum(weights[held_out]))
            growth = run(backfit, growth, new_rows(columns, held_out, weights), columns, fold_weight)
        tree = without_cut_nodes(grown_tree(growth)) if folds > 0 else grown_tree(growth)
        if self.options.allow_unclassified:
            empty = tree.nodes["empty"]
            tree.nodes["divisor"][empty] = 1.0 if columns.n_classes else np.nan
            empty[:] = False
        return GrownTree(tree, draws.gains, draws.wins)

"""Growing a random tree, alone or as a member of a forest."""

from threading import get_ident
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold, stratify_rows
from wekabridge.data.seeding import row_generator
from wekabridge.errors import DataError, StricterThanWekaError
from wekabridge.javalike.random import shuffle
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.trees.entropy import new_terms
from wekabridge.learners.trees.growth import Growth, grown_tree, new_growth, run, start_again, visit_root
from wekabridge.learners.trees.random_tree.backfitting import backfit
from wekabridge.learners.trees.random_tree.grower import Draws, Settings, grow
from wekabridge.learners.trees.random_tree.options import RandomTreeOptions
from wekabridge.learners.trees.ranking import is_worth_keeping_sparse, rank_columns, unranked_columns
from wekabridge.learners.trees.rows import (
    NO_LISTS,
    Rows,
    empty_rows,
    fill_root,
    is_worth_guiding,
    new_rows,
    sums_are_exact,
)
from wekabridge.learners.trees.splits import Splits, new_splits
from wekabridge.learners.trees.sums import EPSILON
from wekabridge.learners.trees.tree import Tree, without_cut_nodes

# Keeping every attribute sorted costs about this many times less, for each, than sorting a drawn one.
_LISTS_PER_SORT = 16
# Ranking an attribute once costs about as much as this many of the nodes' rankings of it, in one tree.
_ATTRIBUTES_PER_DRAW = 8


class GrownTree(NamedTuple):
    tree: Tree
    gains: Floats  # by attribute: the sum of its winning gains
    wins: Ints


class _Space(NamedTuple):
    """The arrays that one thread grows its trees in."""

    rows: Rows
    growth: Growth
    splits: Splits


class RandomTreeBuilder:
    """Grows `n_trees` random trees on one data set, which it prepares once. Safe to share by threads."""

    def __init__(
        self, data: Dataset, options: RandomTreeOptions, typical_weights: Floats, n_trees: int
    ) -> None:
        if len(data.attributes) < 2:
            raise StricterThanWekaError("a random tree needs an attribute other than the class")
        self.data, self.options = data, options
        n_inputs = len(data.attributes) - 1
        tried, sparse = options.attributes_tried(n_inputs), is_worth_keeping_sparse(data)
        if sparse or n_inputs > _ATTRIBUTES_PER_DRAW * tried * n_trees:
            self.columns, sorted_items = unranked_columns(data, sparse=sparse), NO_LISTS
        else:
            self.columns, sorted_items = rank_columns(data)
        self.spaces: dict[int, _Space] = {}
        self.labelled = ~np.isnan(self.columns.target)
        self.settings = Settings(
            tried,
            options.min_samples_leaf,
            options.min_variance,
            options.max_depth,
            options.break_ties_randomly,
        )
        exact = sums_are_exact(self.columns, typical_weights)
        pays = n_inputs <= _LISTS_PER_SORT * tried and (exact or is_worth_guiding(self.columns))
        self.sorted_items = sorted_items if pays else NO_LISTS
        self.terms = new_terms(typical_weights.sum(), len(data), np.finfo(np.float64).tiny, exact)

    def _new_space(self) -> _Space:
        columns, n_rows = self.columns, len(self.data)
        return _Space(
            empty_rows(columns, n_rows, n_sorted=len(self.sorted_items), resorts=not self.terms.whole),
            new_growth(columns, n_rows),
            new_splits(
                columns,
                n_rows,
                self.terms,
                least_known=EPSILON,
                missing_last=False,
                lists_labels=not self.options.backfit_folds,
            ),
        )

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
        rows, growth, splits = (
            self.spaces.pop(get_ident()) if get_ident() in self.spaces else self._new_space()
        )
        fill_root(rows, columns.label, members, read_only(weights), self.sorted_items)
        start_again(growth, len(members))
        growth = run(grow, growth, rows, columns, splits, draws, self.settings)
        self.spaces[get_ident()] = _Space(rows, growth, splits)
        if folds > 0:
            visit_root(growth, len(held_out))
            fold_weight = float(ordered_sum(weights[held_out]))
            growth = run(backfit, growth, new_rows(columns, held_out, weights), columns, fold_weight)
        tree = without_cut_nodes(grown_tree(growth)) if folds > 0 else grown_tree(growth, copy=True)
        if self.options.allow_unclassified:
            empty = tree.nodes["empty"]
            tree.nodes["divisor"][empty] = 1.0 if columns.n_classes else np.nan
            empty[:] = False
        return GrownTree(tree, draws.gains, draws.wins)

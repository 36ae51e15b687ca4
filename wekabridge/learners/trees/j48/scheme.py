"""Training J48, or reading it from Weka's file."""

from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold, stratify_rows
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, shuffle
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.trees.entropy import new_terms
from wekabridge.learners.trees.growth import SAVED_ROW, grown_tree, new_growth, run, visit_root
from wekabridge.learners.trees.j48.candidates import new_candidates
from wekabridge.learners.trees.j48.grower import grow
from wekabridge.learners.trees.j48.holdout import prune_against
from wekabridge.learners.trees.j48.model import J48Model, OldJ48Model
from wekabridge.learners.trees.j48.options import J48Options, settings_of
from wekabridge.learners.trees.j48.weka_file import read_j48
from wekabridge.learners.trees.ranking import ranked_unless_sparse
from wekabridge.learners.trees.rows import NO_LISTS, is_worth_guiding, new_rows, sums_are_exact
from wekabridge.learners.trees.sums import EPSILON
from wekabridge.learners.trees.tree import Tree, without_cut_nodes


class J48Scheme(J48Options):
    writes_weka_file = True

    def _fit(self, data: Dataset, keep: bool) -> J48Model:
        rows = data if self.keep_training_data else None
        return J48Model(scheme=self, header=data.header(), tree=_train(data, self), training_data=rows)

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> J48Model:
        kind = OldJ48Model if file.is_old else J48Model
        return kind(scheme=self, header=header, tree=read_j48(java, header))


def in_pruning_folds(members: Ints, classes: Floats, options: Any) -> Ints:
    """The rows stratified for `-R`."""
    folds = options.pruning_folds
    if len(members) < folds:
        raise DataError(
            f"{options.name} -R needs a row for each of its {folds} folds, but has {len(members)}"
        )
    return stratify_rows(members, classes, folds)


def _train(data: Dataset, options: J48Options) -> Tree:
    columns, sorted_items = ranked_unless_sparse(data)
    members = np.flatnonzero(~np.isnan(columns.target))
    if options.reduced_error_pruning:
        members = in_pruning_folds(members, columns.target, options)
        members, held_out = split_fold(members, options.pruning_folds, options.pruning_folds - 1)
        shuffle(members, generator(options.random_state))

    settings = settings_of(options)._replace(
        collapse=options.collapse and not options.reduced_error_pruning,
        subtree_raising=options.subtree_raising,
    )
    exact = sums_are_exact(columns, data.weights)
    if not exact and not is_worth_guiding(columns):
        sorted_items = NO_LISTS
    rows = new_rows(columns, members, data.weights, sorted_items, resorts=not exact)
    del sorted_items
    candidates = new_candidates(columns, new_terms(data.weights.sum(), len(data), EPSILON, exact))
    growth = new_growth(columns, len(members))
    if settings.prune and settings.subtree_raising and not exact:
        growth = growth._replace(saved=np.empty(4 * len(members) + 1, SAVED_ROW))
    growth = run(grow, growth, rows, columns, candidates, settings, len(members))
    if options.reduced_error_pruning:
        visit_root(growth, len(held_out))
        growth = run(prune_against, growth, new_rows(columns, held_out, data.weights), columns)

    tree = without_cut_nodes(grown_tree(growth))
    totals = tree.nodes["divisor"]
    if options.laplace:
        totals += columns.n_classes
    else:
        totals[np.abs(totals) < EPSILON] = np.inf  # a leaf that weighs nothing answers with zeros
    return tree._replace(smoothing=float(options.laplace), shares_first=True)

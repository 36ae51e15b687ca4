"""Training J48, or reading it from Weka's file."""

from statistics import NormalDist

import numpy as np

from wekabridge.core.files.weka_file import WekaFile
from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold, stratify_rows
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, shuffle
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.trees.entropy import new_terms
from wekabridge.learners.trees.growth import grown_tree, new_growth, run, visit_root
from wekabridge.learners.trees.j48.grower import grow
from wekabridge.learners.trees.j48.holdout import prune_against
from wekabridge.learners.trees.j48.model import J48Model, OldJ48Model
from wekabridge.learners.trees.j48.options import J48Options
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.j48.splitting import new_candidates
from wekabridge.learners.trees.j48.weka_file import read_j48
from wekabridge.learners.trees.ranking import rank_columns
from wekabridge.learners.trees.rows import new_rows, sums_are_exact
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


def _train(data: Dataset, options: J48Options) -> Tree:
    columns, sorted_items = rank_columns(data)
    members = np.flatnonzero(~np.isnan(columns.target))
    if options.reduced_error_pruning:
        if len(members) < options.pruning_folds:
            raise DataError(
                f"J48 -R needs a row for each of its {options.pruning_folds} folds, but has {len(members)}"
            )
        members = stratify_rows(members, columns.target, options.pruning_folds)
        members, held_out = split_fold(members, options.pruning_folds, options.pruning_folds - 1)
        shuffle(members, generator(options.random_state))

    # Weka holds the confidence, and subtracts it from 1, in single precision.
    single = np.float32(options.confidence)
    level = float(np.float32(1) - single)
    settings = Settings(
        min_weight=float(options.min_samples_leaf),
        binary_splits=options.binary_splits,
        mdl_correction=options.mdl_correction,
        actual_split_points=options.actual_split_points,
        collapse=options.collapse and not options.reduced_error_pruning,
        prune=not (options.unpruned or options.reduced_error_pruning),
        subtree_raising=options.subtree_raising,
        confidence=float(single),
        z=NormalDist().inv_cdf(level),
    )
    exact = sums_are_exact(columns, data.weights)
    rows = new_rows(columns, members, data.weights, sorted_items if exact else None)
    del sorted_items
    candidates = new_candidates(columns, new_terms(data.weights.sum(), len(data), EPSILON, exact))
    growth = run(grow, new_growth(columns, len(members)), rows, columns, candidates, settings, len(members))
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

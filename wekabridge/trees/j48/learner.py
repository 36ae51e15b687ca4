"""Training J48."""

from statistics import NormalDist

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold, stratified
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, shuffle
from wekabridge.trees.entropy import new_terms
from wekabridge.trees.growth import grown_tree, new_growth, run, visit_root
from wekabridge.trees.j48.grower import grow
from wekabridge.trees.j48.holdout import prune_against
from wekabridge.trees.j48.settings import Settings
from wekabridge.trees.j48.splitting import new_candidates
from wekabridge.trees.ranking import rank_columns
from wekabridge.trees.rows import new_rows, sums_are_exact
from wekabridge.trees.sums import EPSILON
from wekabridge.trees.tree import Tree, without_cut_nodes


def train_j48(
    data: Dataset,
    *,
    confidence: float,
    min_samples_leaf: int,
    unpruned: bool,
    collapse: bool,
    subtree_raising: bool,
    binary_splits: bool,
    mdl_correction: bool,
    actual_split_points: bool,
    laplace: bool,
    reduced_error_pruning: bool,
    pruning_folds: int,
    random_state: int,
) -> Tree:
    columns, sorted_items = rank_columns(data)
    members = np.flatnonzero(~np.isnan(columns.target))
    if reduced_error_pruning:
        if len(members) < pruning_folds:
            raise DataError(
                f"J48 -R needs a row for each of its {pruning_folds} folds, but has {len(members)}"
            )
        members = stratified(members, columns.target, pruning_folds)
        members, held_out = split_fold(members, pruning_folds, pruning_folds - 1)
        shuffle(members, generator(random_state))

    # Weka holds the confidence, and subtracts it from 1, in single precision.
    single = np.float32(confidence)
    level = float(np.float32(1) - single)
    settings = Settings(
        min_weight=float(min_samples_leaf),
        binary_splits=binary_splits,
        mdl_correction=mdl_correction,
        actual_split_points=actual_split_points,
        collapse=collapse and not reduced_error_pruning,
        prune=not (unpruned or reduced_error_pruning),
        subtree_raising=subtree_raising,
        confidence=float(single),
        z=NormalDist().inv_cdf(level),
    )
    exact = sums_are_exact(columns, data.weights)
    rows = new_rows(columns, members, data.weights, sorted_items if exact else None)
    del sorted_items
    candidates = new_candidates(columns, new_terms(data.weights.sum(), len(data), EPSILON, exact))
    growth = run(grow, new_growth(columns, len(members)), rows, columns, candidates, settings, len(members))
    if reduced_error_pruning:
        visit_root(growth, len(held_out))
        growth = run(prune_against, growth, new_rows(columns, held_out, data.weights), columns)

    tree = without_cut_nodes(grown_tree(growth))
    totals = tree.nodes["divisor"]
    if laplace:
        totals += columns.n_classes
    else:
        totals[np.abs(totals) < EPSILON] = np.inf  # a leaf that weighs nothing answers with zeros
    return tree._replace(smoothing=float(laplace), shares_first=True)

"""Training REPTree."""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold, stratified
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, shuffle
from wekabridge.javalike.sums import ordered_sum
from wekabridge.trees.columns import Columns
from wekabridge.trees.entropy import new_terms
from wekabridge.trees.growth import Growth, grown_tree, new_growth, run, visit_root
from wekabridge.trees.ranking import rank_columns
from wekabridge.trees.reptree.estimates import RepTree, predictions, with_class_weights, with_means
from wekabridge.trees.reptree.grower import Settings, grow
from wekabridge.trees.reptree.pruning import HeldOut, prune_against
from wekabridge.trees.rows import new_rows, sorted_as_weka, sums_are_exact
from wekabridge.trees.splits import new_splits
from wekabridge.trees.sums import EPSILON
from wekabridge.trees.tree import NODE, Tree, layout_of, without_cut_nodes

_TINY = float(np.finfo(np.float64).tiny)


def _zero_r(data: Dataset, members: Ints) -> RepTree:
    """With no attribute but the class, Weka predicts its mean, or its weights counted from 1."""
    classes, weights = data.column(0)[members], data.weights[members]
    root = np.zeros(1, NODE)
    if labels := data.class_attribute.values:
        counts = np.ones(len(labels))
        np.add.at(counts, classes.astype(np.int64), weights)
        root["divisor"], root["label"] = ordered_sum(np.append(len(labels), weights)), counts.argmax()
    else:
        counts, weight = ordered_sum(weights * classes)[None], ordered_sum(weights)
        counts, root["divisor"] = counts / weight if weight > EPSILON else counts, 1.0
    return RepTree(Tree(root, counts[None], np.zeros(0, np.int32), 0), np.zeros((1, 2)))


def _grown(
    columns: Columns, sorted_items: Ints, members: Ints, weights: Floats, settings: Settings
) -> Growth:
    exact = sums_are_exact(columns, weights)
    rows = new_rows(columns, members, weights, sorted_items if exact else sorted_as_weka(columns, members))
    terms = new_terms(weights.sum(), len(weights), _TINY, exact)
    splits = new_splits(columns, len(members), terms, least_known=_TINY, missing_last=True)
    return run(grow, new_growth(columns, len(members)), rows, columns, splits, settings)


def train_reptree(
    data: Dataset,
    *,
    min_samples_leaf: int,
    min_variance: float,
    pruning_folds: int,
    random_state: int,
    max_depth: int,
    unpruned: bool,
    initial_count: float,
    spread_initial_count: bool,
) -> RepTree:
    members = np.flatnonzero(~np.isnan(data.column(data.class_index)))
    needed = 1 if unpruned or len(data.attributes) == 1 else pruning_folds
    if len(members) < needed:
        raise DataError(f"REPTree needs {needed} or more rows with a class, but got n_samples={len(members)}")
    if len(data.attributes) == 1:
        return _zero_r(data, members)

    columns, sorted_items = rank_columns(data)
    random = generator(random_state)
    shuffle(members, random)
    if columns.n_classes:
        members = stratified(members, columns.target, pruning_folds)
    if not unpruned:
        members, held_out = split_fold(members, pruning_folds, 0)
        shuffle(members, random)
    smoothed = initial_count > 0 and (unpruned or data.weights[held_out].any())
    if columns.n_classes and not smoothed and not data.weights[members].any():
        raise DataError("REPTree needs a row whose weight is above zero among those that it grows on")
    settings = Settings(float(min_samples_leaf), min_variance, max_depth)
    growth = _grown(columns, sorted_items, members, data.weights, settings)

    tree = grown_tree(growth, copy=True)
    tree.nodes["divisor"] = 1.0
    if columns.n_classes:
        tree = tree._replace(smoothing=initial_count / (columns.n_classes if spread_initial_count else 1))
        # Weka fails on a leaf whose rows all weigh zero. Here its parent answers.
        tree.nodes["empty"] |= ordered_sum(tree.counts + tree.smoothing) == 0
    held = HeldOut(np.zeros((len(tree.nodes), columns.n_classes or 2)), np.zeros(len(tree.nodes)))
    if not unpruned:
        visit_root(growth, len(held_out))
        rows = new_rows(columns, held_out, data.weights)
        growth = run(prune_against, growth, rows, columns, predictions(tree), held)

    fitted = (with_class_weights if columns.n_classes else with_means)(tree, held, not unpruned)
    fitted.tree.nodes["test"] = growth.nodes["test"][: len(tree.nodes)]
    return RepTree(without_cut_nodes(fitted.tree), fitted.held_out[layout_of(fitted.tree).kept])

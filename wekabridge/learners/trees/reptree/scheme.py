"""Training REPTree, or reading it from Weka's file."""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold, stratify_rows
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, shuffle
from wekabridge.javalike.serialization.objects import Object
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.rules.zero_r.scheme import class_totals
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.entropy import new_terms
from wekabridge.learners.trees.growth import Growth, grown_tree, new_growth, run, visit_root
from wekabridge.learners.trees.ranking import rank_columns, ranked_unless_sparse
from wekabridge.learners.trees.reptree.estimates import RepTree, predictions, with_class_weights, with_means
from wekabridge.learners.trees.reptree.grower import Settings, grow
from wekabridge.learners.trees.reptree.model import OldREPTreeModel, REPTreeModel
from wekabridge.learners.trees.reptree.options import REPTreeOptions
from wekabridge.learners.trees.reptree.pruning import HeldOut, prune_against
from wekabridge.learners.trees.reptree.weka_file import read_reptree
from wekabridge.learners.trees.rows import new_rows, sorted_as_weka, sums_are_exact
from wekabridge.learners.trees.splits import new_splits
from wekabridge.learners.trees.tree import levels_of, without_cut_nodes
from wekabridge.learners.trees.weka_reading import lone_leaf

_TINY = float(np.finfo(np.float64).tiny)


class REPTreeScheme(REPTreeOptions):
    writes_weka_file = True
    weka_faults = (("Can't normalize", "a leaf of REPTree weighs zero"),)

    def _fit(self, data: Dataset, keep: bool) -> REPTreeModel:
        return REPTreeModel(scheme=self, header=data.header(), **_train(data, self)._asdict())

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> REPTreeModel:
        kind = OldREPTreeModel if file.is_old else REPTreeModel
        return kind(scheme=self, header=header, **read_reptree(java, header)._asdict())


def _grown(
    columns: Columns, sorted_items: Ints, members: Ints, weights: Floats, settings: Settings
) -> Growth:
    exact = sums_are_exact(columns, weights)
    rows = new_rows(columns, members, weights, sorted_items if exact else sorted_as_weka(columns, members))
    terms = new_terms(weights.sum(), len(weights), _TINY, exact)
    splits = new_splits(columns, len(members), terms, least_known=_TINY, missing_last=True)
    return run(grow, new_growth(columns, len(members)), rows, columns, splits, settings)


def _train(data: Dataset, options: REPTreeOptions) -> RepTree:
    members = np.flatnonzero(~np.isnan(data.column(data.class_index)))
    needed = 1 if options.unpruned or len(data.attributes) == 1 else options.pruning_folds
    if len(members) < needed:
        raise DataError(f"REPTree needs {needed} or more rows with a class, but got n_samples={len(members)}")
    if len(data.attributes) == 1:
        return RepTree(lone_leaf(*class_totals(data)), np.zeros((1, 2)))  # Weka uses ZeroR

    columns, sorted_items = ranked_unless_sparse(data)
    if not columns.ranked and not sums_are_exact(columns, data.weights):
        columns, sorted_items = rank_columns(data)  # it needs a list of each attribute, as Weka does
    random = generator(options.random_state)
    shuffle(members, random)
    if columns.n_classes:
        members = stratify_rows(members, columns.target, options.pruning_folds)
    if not options.unpruned:
        members, held_out = split_fold(members, options.pruning_folds, 0)
        shuffle(members, random)
    smoothed = options.initial_count > 0 and (options.unpruned or data.weights[held_out].any())
    if columns.n_classes and not smoothed and not data.weights[members].any():
        raise DataError("REPTree needs a row whose weight is above zero among those that it grows on")
    settings = Settings(float(options.min_samples_leaf), options.min_variance, options.max_depth)
    growth = _grown(columns, sorted_items, members, data.weights, settings)

    tree = grown_tree(growth, copy=True)
    tree.nodes["divisor"] = 1.0
    if columns.n_classes:
        n_sharing = columns.n_classes if options.spread_initial_count else 1
        tree = tree._replace(smoothing=options.initial_count / n_sharing)
        # Weka fails on a leaf whose rows all weigh zero. Here its parent answers.
        tree.nodes["empty"] |= ordered_sum(tree.counts + tree.smoothing) == 0
    held = HeldOut(np.zeros((len(tree.nodes), columns.n_classes or 2)), np.zeros(len(tree.nodes)))
    if not options.unpruned:
        visit_root(growth, len(held_out))
        rows = new_rows(columns, held_out, data.weights)
        growth = run(prune_against, growth, rows, columns, predictions(tree), held)

    fitted = (with_class_weights if columns.n_classes else with_means)(tree, held, not options.unpruned)
    fitted.tree.nodes["test"] = growth.nodes["test"][: len(tree.nodes)]
    return RepTree(without_cut_nodes(fitted.tree), fitted.held_out[levels_of(fitted.tree).kept])

"""SimpleCart's options, and its choice of how far to prune."""

from dataclasses import replace
from typing import Self

import numpy as np

from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.options import option, seed_option
from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold, stratify_rows
from wekabridge.data.requirements import Accepts
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, shuffle
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.trees.scheme import TreeLearner, folds_option, leaf_weight_option
from wekabridge.learners.trees.simple_cart.building import CartBuilder, fold_errors
from wekabridge.learners.trees.simple_cart.model import SimpleCartModel
from wekabridge.learners.trees.simple_cart.weka_file import read_cart
from wekabridge.learners.trees.tree import Tree, without_cut_nodes
from wekabridge.progress import part

_MOST_LABELS_FUZZED_IN_FULL = 12  # Weka's -H takes minutes over the subsets of twenty


class SimpleCartScheme(TreeLearner):
    classname = "weka.classifiers.trees.SimpleCart"
    path_to_header = ("m_train",)
    accepts = Accepts(dates=False, missing_class=False, attribute_weights=True)

    random_state: int = seed_option(help="Seed of the pruning folds.")
    min_samples_leaf: float = leaf_weight_option(2.0, "Rows that both branches must hold.", "m_minNumObj")
    pruning_folds: int = folds_option(5, "Folds that choose how far to prune.", "m_numFoldsPruning")
    unpruned: bool = option("-U", False, "Do not prune.", java="not m_Prune")
    heuristic: bool = option(
        "-H", True, "Order many labels instead of trying every subset of them.", java="m_Heuristic"
    )
    one_standard_error: bool = option(
        "-A", False, "Take the smallest tree within one standard error.", java="m_UseOneSE"
    )
    pruning_share: float = option(
        "-C",
        1.0,
        "Share of the rows in the pruning folds.",
        allowed=(lambda c: 0 < c <= 1, "above 0 and at most 1"),
        java="m_SizePer",
        fuzz=(0.3, 0.7, 0.99),
    )

    def _fit(self, data: Dataset, keep: bool) -> SimpleCartModel:
        return SimpleCartModel(scheme=self, header=data.header(), tree=self._train(data))

    def _train(self, data: Dataset) -> Tree:
        # Weka leaves one row out of the pruning folds.
        n_pruning = int(len(data) * self.pruning_share) - 1
        if not len(data) or (not self.unpruned and n_pruning < self.pruning_folds):
            raise DataError(
                f"SimpleCart has too few rows ({len(data)}) for its {self.pruning_folds} pruning folds"
            )
        builder, members = CartBuilder(data, self.min_samples_leaf, self.heuristic), np.arange(len(data))
        if self.unpruned:
            return without_cut_nodes(builder.grow(members)[0])

        with part(0, 1 + self.pruning_folds):
            tree, cutting = builder.grow_and_cut(members)
        alphas = cutting.step_alphas()
        penalties = np.sqrt(alphas[:-1] * alphas[1:])
        shuffle(members, generator(self.random_state))
        members = stratify_rows(members[:n_pruning], builder.columns.target, self.pruning_folds)
        errors = np.zeros(len(penalties))
        for fold in range(self.pruning_folds):
            with part(1 + fold, 1 + self.pruning_folds):
                errors += fold_errors(builder, *split_fold(members, self.pruning_folds, fold), penalties)
        errors /= self.pruning_folds

        least = errors.min()
        allowed = least + np.sqrt(least * (1 - least) / len(data)) if self.one_standard_error else least
        penalty = penalties[np.flatnonzero(errors <= allowed)[-1]]
        n_cuts = int(np.searchsorted(np.maximum.accumulate(cutting.alphas), penalty, side="right"))
        return without_cut_nodes(cutting.cut_tree(tree, n_cuts))

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> SimpleCartModel:
        return SimpleCartModel(scheme=self, header=header, tree=read_cart(java, header))

    def for_fuzzing(self, data: Dataset) -> Self:
        inputs = (i for i, a in enumerate(data.attributes) if a.values and i != data.class_index)
        most_labels = max((len(np.unique(data.column(index))) for index in inputs), default=0)
        return replace(self, heuristic=True) if most_labels > _MOST_LABELS_FUZZED_IN_FULL else self

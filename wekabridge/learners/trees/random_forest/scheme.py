"""Training RandomForest, or reading it from Weka's file."""

from dataclasses import replace
from typing import Self

import numpy as np

from wekabridge.core.files.weka_file import NeverTrained, WekaFile
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.serialization.objects import Object
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.meta.bagging.bags import Bags, out_of_bag_figures, read_out_of_bag
from wekabridge.learners.trees.random_forest.model import (
    OldRandomForestModel,
    RandomForestModel,
    forest_votes,
)
from wekabridge.learners.trees.random_forest.options import RandomForestOptions
from wekabridge.learners.trees.random_tree.building import GrownTree, RandomTreeBuilder
from wekabridge.learners.trees.random_tree.scheme import RandomTreeScheme
from wekabridge.learners.trees.random_tree.weka_file import read_random_trees
from wekabridge.threads import in_threads, thread_count


class RandomForestScheme(RandomForestOptions):
    def _fit(self, data: Dataset, keep: bool) -> RandomForestModel:
        bags, count = Bags(data, self), self.n_estimators
        builder = RandomTreeBuilder(data, self, np.ones(len(data)), count)

        def grow(index: int) -> GrownTree:
            counts = bags.counts(index)
            return builder.grow(np.flatnonzero(counts), counts, bags.member_seeds[index])

        grown = in_threads(grow, range(count), count, thread_count(self.n_jobs))
        trees, gains, wins = zip(*grown, strict=True)
        all_wins = np.sum(wins, axis=0)
        importance = ordered_sum(np.transpose(gains)) / np.maximum(all_wins, 1)
        model = RandomForestModel(
            scheme=self, header=data.header(), trees=trees, importance=importance, wins=all_wins
        )
        if self.oob_score:
            model.out_of_bag = out_of_bag_figures(data, forest_votes(trees, data, bags.left_out))
        return model

    def for_fuzzing(self, data: Dataset) -> Self:
        return replace(self, n_estimators=min(self.n_estimators, 12))

    @classmethod
    def java_header(cls, java: Object, file: WekaFile) -> Dataset | None:
        bagger = java.get("m_bagger", java)
        if not (first := bagger and next(iter(bagger["m_Classifiers"] or ()), None)):
            raise NeverTrained
        return RandomTreeScheme.java_header(first, file)

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> RandomForestModel:
        self.java_header(java, file)  # refuses a forest that has no trees
        members, width = java.get("m_bagger", java)["m_Classifiers"], len(header.attributes)
        gains, wins = np.zeros((2, width))
        if self.print_importance:
            tables = members.follow("m_impurityDecreasees")
            require(tables.lengths() == width, "the importances do not fit")
            gains, wins = ordered_sum(tables.elements().table(2).reshape(-1, width, 2).T)
        trees, importance = tuple(read_random_trees(members, header)), gains / np.maximum(wins, 1)
        model = RandomForestModel(
            scheme=self, header=header, trees=trees, importance=importance, wins=wins.astype(np.int64)
        )
        if bagger := java.get("m_bagger"):
            error = float(bagger.get("m_OutOfBagError", np.nan))
            return OldRandomForestModel(**vars(model), out_of_bag_error=error)
        return replace(
            model,
            member_spec=file.printed_spec(java["m_Classifier"]),
            out_of_bag=read_out_of_bag(java, header),
        )

"""Training RandomTree, or reading it from Weka's file."""

import numpy as np

from wekabridge.core.files.weka_file import WekaFile
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.trees.random_tree.building import RandomTreeBuilder
from wekabridge.learners.trees.random_tree.model import OldRandomTreeModel, RandomTreeModel
from wekabridge.learners.trees.random_tree.options import RandomTreeOptions
from wekabridge.learners.trees.random_tree.weka_file import read_random_trees


class RandomTreeScheme(RandomTreeOptions):
    def _fit(self, data: Dataset, keep: bool) -> RandomTreeModel:
        builder = RandomTreeBuilder(data, self, data.weights, 1)
        grown = builder.grow(np.arange(len(data)), data.weights, self.random_state)
        return RandomTreeModel(scheme=self, header=data.header(), tree=grown.tree)

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> RandomTreeModel:
        kind = OldRandomTreeModel if file.is_old else RandomTreeModel
        return kind(scheme=self, header=header, tree=read_random_trees(java.alone, header)[0])

"""Training NBTree, which has no options, or reading it from Weka's file."""

import numpy as np

from wekabridge.core.files.weka_file import WekaFile
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.random import generator
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.growth import Growth, grown_tree, new_growth, run
from wekabridge.learners.trees.j48.candidates import new_candidates
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.nbtree.bayes import Bayes, join_models
from wekabridge.learners.trees.nbtree.fitting import new_fitting
from wekabridge.learners.trees.nbtree.grower import STATE, Search, grow
from wekabridge.learners.trees.nbtree.model import NBTreeModel, OldNBTreeModel
from wekabridge.learners.trees.nbtree.weka_file import read_nbtree
from wekabridge.learners.trees.ranking import rank_columns
from wekabridge.learners.trees.rows import Rows, new_rows
from wekabridge.learners.trees.scheme import TreeLearner
from wekabridge.learners.trees.sums import EPSILON
from wekabridge.learners.trees.tree import NODE, Tree

# NBTree takes from J48 only whether an attribute can be tested, and at which threshold.
_AS_J48 = Settings(min_weight=2.0, binary_splits=False, mdl_correction=True, actual_split_points=False)


class NBTreeScheme(TreeLearner):
    classname = "weka.classifiers.trees.NBTree"
    path_to_header = ("m_root", "m_train")
    weka_faults = (("NullPointer", "two of an attribute's bins look alike in NBTree"),)

    def _fit(self, data: Dataset, keep: bool) -> NBTreeModel:
        tree, bayes = _train(data)
        return NBTreeModel(scheme=self, header=data.header(), tree=tree, bayes=bayes)

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> NBTreeModel:
        tree, bayes = read_nbtree(java, header)
        kind = OldNBTreeModel if file.is_old else NBTreeModel
        return kind(scheme=self, header=header, tree=tree, bayes=bayes)


def _train(data: Dataset) -> tuple[Tree, Bayes]:
    columns, _ = rank_columns(data)
    members = np.flatnonzero(~np.isnan(columns.target))
    fitting = new_fitting(columns, data.weights)
    search = Search(
        state=np.zeros(1, STATE),
        trial=np.zeros(1, NODE),
        class_index=data.class_index,
        seeded=generator(1),
        random=generator(1),
        fitting=fitting,
        candidates=new_candidates(columns, fitting.terms._replace(floor=EPSILON, whole=False)),
        settings=_AS_J48,
    )
    models: dict[int, Bayes] = {}

    def step(growth: Growth, rows: Rows, columns: Columns) -> bool:
        search.state["fitted"] = -1
        done = grow(growth, rows, columns, search)
        if (node := search.state["fitted"].item()) >= 0:
            starts, cuts, counts = fitting.bayes
            models[node] = Bayes(starts.copy(), cuts[: starts[-1]].copy(), counts[: starts[-1]].copy())
        return done

    growth = run(step, new_growth(columns, len(members)), new_rows(columns, members, data.weights), columns)
    tree = grown_tree(growth)._replace(shares_first=True)
    tree.nodes["divisor"] = 1.0
    return tree, join_models([models[node] for node in range(len(tree.nodes))])

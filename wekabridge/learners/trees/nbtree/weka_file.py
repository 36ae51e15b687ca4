"""NBTree in Weka's model file."""

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.trees.j48.weka_file import read_nodes, read_tests
from wekabridge.learners.trees.nbtree.bayes import Bayes, join_models
from wekabridge.learners.trees.tree import Tree


def read_nbtree(model: Object, header: Dataset) -> tuple[Tree, Bayes]:
    linked, sizes = read_nodes(model), label_counts(header)
    local = linked.objects.follow("m_localModel")
    read_tests(linked, header, local[linked.inner].follow("m_c45S"))
    linked.nodes["divisor"] = 1.0
    models = [_bayes(each.get("m_globalNB", each), sizes, header.class_index) for each in local]
    counts = np.array([bayes.counts[bayes.starts[header.class_index]] - 1 for bayes in models])
    linked.nodes["weight"] = counts.sum(axis=1)
    return linked.trees(counts, shares_first=True)[0], join_models(models)


def _bayes(local: Object, sizes: Ints, class_index: int) -> Bayes:
    naive, n_classes = local["m_nb"], sizes[class_index]
    cut_points, inputs = list(local["m_disc"]["m_CutPoints"]), list(naive["m_Distributions"])
    require(len(cut_points) == len(inputs) + 1 == len(sizes), "a naive Bayes model lacks attributes")
    inputs.insert(class_index, naive["m_ClassDistribution"].alone)
    cuts, counts = [], []
    for index, (estimators, points) in enumerate(zip(inputs, cut_points, strict=True)):
        points = [] if points is None or sizes[index] >= 0 else points
        bins = estimators.follow("m_Counts").table(sizes[index] if sizes[index] >= 0 else len(points) + 1)
        lines = bins if index == class_index else bins.T
        counts += [lines, np.broadcast_to(estimators.numbers("m_SumOfCounts"), (1, n_classes))]
        cuts += [points, np.full(len(lines) + 1 - len(points), np.inf)]
    starts = np.cumsum([0, *(len(lines) + 1 for lines in counts[::2])])
    return Bayes(starts=starts, cuts=np.concatenate(cuts, dtype=np.float64), counts=np.concatenate(counts))

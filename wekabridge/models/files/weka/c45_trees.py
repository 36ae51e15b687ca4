"""The trees of J48 and NBTree, whose nodes Weka lays out alike."""

from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.data.dataset import Dataset
from wekabridge.models.files.checks import label_counts
from wekabridge.models.files.faults import NeedsWeka, require
from wekabridge.models.files.java.objects import Object, Objects
from wekabridge.models.files.weka.layout import Layout
from wekabridge.trees.nbtree.bayes import Bayes
from wekabridge.trees.nbtree.learner import joined
from wekabridge.trees.sums import EPSILON
from wekabridge.trees.tree import AT_MOST, EQUALS, LABEL

PACKAGE = "weka.classifiers.trees.j48"


def _layout(model: Object) -> Layout:
    layout = Layout(model["m_root"].alone, lambda nodes: nodes.numbers("m_isLeaf") == 0, "m_sons")
    layout.nodes["empty"] = layout.objects.numbers("m_isEmpty")
    return layout


def _set_tests(layout: Layout, header: Dataset, splits: Objects) -> Floats:
    """From each inner node's split. Returns the weight of each branch."""
    binary = splits.are(f"{PACKAGE}.BinC45Split")
    for other in splits[~(binary | splits.are(f"{PACKAGE}.C45Split"))]:
        raise NeedsWeka(other.classname)
    attributes, thresholds = splits.numbers("m_attIndex"), splits.numbers("m_splitPoint")
    layout.set_tests(header, attributes, thresholds, AT_MOST, np.where(binary, EQUALS, LABEL))
    tables = splits.linked("m_distribution")
    weights = layout.by_branch(tables.linked("m_perBag")).doubles()
    totals = np.repeat(tables.numbers("totaL"), layout.nodes["branches"][layout.inner])
    layout.nodes["share"][layout.children] = weights / totals
    return weights


def _majorities(counts: Floats) -> Ints:
    """Each line's heaviest class. A later class must be heavier by more than the tolerance."""
    best, most = np.zeros(len(counts), np.int64), np.zeros(len(counts))
    for c, column in enumerate(counts.T):
        heavier = column - most > EPSILON
        best[heavier], most[heavier] = c, column[heavier]
    return best


def read_j48(model: Object, header: Dataset) -> dict[str, Any]:
    layout, n_classes = _layout(model), len(header.class_attribute.values)
    nodes, splits = layout.nodes, layout.objects.linked("m_localModel")
    tables = splits.linked("m_distribution")
    counts, totals = tables.linked("m_perClass").table(n_classes), tables.numbers("totaL")

    # What is printed for a node is its line of its parent's table.
    lines, fallback = counts.copy(), counts.copy()
    nodes["weight"] = totals
    nodes["weight"][layout.children] = _set_tests(layout, header, splits[layout.inner])
    by_branch = layout.by_branch(tables[layout.inner].linked("m_perClassPerBag"))
    lines[layout.children] = by_branch.elements().table(n_classes)
    fallback[layout.children] = np.repeat(counts, nodes["branches"], axis=0)
    nodes["label"] = _majorities(np.where(nodes["weight"][:, None] > EPSILON, lines, fallback))
    nodes["error"] = nodes["weight"] - lines[np.arange(len(nodes)), nodes["label"]]

    laplace = bool(model["m_useLaplace"])
    nodes["divisor"] = totals + n_classes if laplace else np.where(np.abs(totals) < EPSILON, np.inf, totals)
    return {"tree": layout.trees(counts, smoothing=float(laplace), shares_first=True)[0]}


def read_nbtree(model: Object, header: Dataset) -> dict[str, Any]:
    layout, sizes = _layout(model), label_counts(header)
    local = layout.objects.linked("m_localModel")
    _set_tests(layout, header, local[layout.inner].linked("m_c45S"))
    layout.nodes["divisor"] = 1.0
    models = [_bayes(each.get("m_globalNB", each), sizes, header.class_index) for each in local]
    counts = np.array([bayes.counts[bayes.starts[header.class_index]] - 1 for bayes in models])
    layout.nodes["weight"] = counts.sum(axis=1)
    return {"tree": layout.trees(counts, shares_first=True)[0], "bayes": joined(models)}


def _bayes(local: Object, sizes: Ints, class_index: int) -> Bayes:
    naive, n_classes = local["m_nb"], sizes[class_index]
    cut_points, inputs = list(local["m_disc"]["m_CutPoints"]), list(naive["m_Distributions"])
    require(len(cut_points) == len(inputs) + 1 == len(sizes), "a naive Bayes model lacks attributes")
    inputs.insert(class_index, naive["m_ClassDistribution"].alone)
    cuts, counts = [], []
    for index, (estimators, points) in enumerate(zip(inputs, cut_points, strict=True)):
        points = [] if points is None or sizes[index] >= 0 else points
        bins = estimators.linked("m_Counts").table(sizes[index] if sizes[index] >= 0 else len(points) + 1)
        lines = bins if index == class_index else bins.T
        counts += [lines, np.broadcast_to(estimators.numbers("m_SumOfCounts"), (1, n_classes))]
        cuts += [points, np.full(len(lines) + 1 - len(points), np.inf)]
    starts = np.cumsum([0, *(len(lines) + 1 for lines in counts[::2])])
    return Bayes(starts=starts, cuts=np.concatenate(cuts, dtype=np.float64), counts=np.concatenate(counts))

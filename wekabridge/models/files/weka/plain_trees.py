"""The trees of REPTree, RandomTree and RandomForest, whose nodes Weka lays out alike."""

from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.javalike.sums import ordered_sum
from wekabridge.metrics.figures import Metrics, pooled_metrics
from wekabridge.metrics.tally import SUMS
from wekabridge.models.files.faults import NeedsWeka, require
from wekabridge.models.files.java.objects import Object, Objects
from wekabridge.models.files.weka.layout import Layout
from wekabridge.models.files.weka.schemes import scheme_text
from wekabridge.trees.randomized.forest import Forest
from wekabridge.trees.tree import BELOW, LABEL, LEAF, Tree

_SUMS = {
    "total": "m_WithClass",
    "ignored": "m_MissingClass",
    "unclassified": "m_Unclassified",
    "correct": "m_Correct",
    "incorrect": "m_Incorrect",
    "absolute": "m_SumAbsErr",
    "squared": "m_SumSqrErr",
    "prior_absolute": "m_SumPriorAbsErr",
    "prior_squared": "m_SumPriorSqrErr",
    "x": "m_SumClass",
    "y": "m_SumPredicted",
    "xx": "m_SumSqrClass",
    "yy": "m_SumSqrPredicted",
    "xy": "m_SumClassPredicted",
}


def _layout(models: Objects, header: Dataset, estimates: str) -> tuple[Layout, Any]:
    """With the field `estimates` of every node, which is null at a leaf that no row reached."""
    layout = Layout(models.linked("m_Tree"), lambda nodes: nodes.numbers("m_Attribute") >= 0, "m_Successors")
    nodes, inner, arrays = layout.nodes, layout.objects[layout.inner], layout.objects.linked(estimates)
    layout.set_tests(header, inner.numbers("m_Attribute"), inner.numbers("m_SplitPoint"), BELOW, LABEL)
    nodes["share"][layout.children] = layout.by_branch(inner.linked("m_Prop")).doubles()
    nodes["empty"], nodes["divisor"] = ~arrays.present & (nodes["test"] == LEAF), 1.0
    return layout, arrays.table(len(header.class_attribute.values) or 1)


def read_reptree(model: Object, header: Dataset) -> dict[str, Any]:
    layout, answers = _layout(model.alone, header, "m_ClassProbs")
    nodes, n_classes = layout.nodes, len(header.class_attribute.values)
    grown, held = (layout.objects.linked(name) for name in ("m_Distribution", "m_HoldOutDist"))
    if not n_classes:
        nodes["error"], nodes["weight"] = grown.table(2).T
        held_out = held.table(held.lengths().max())[:, 0], layout.objects.numbers("m_HoldOutError")
        return {"tree": layout.trees(answers)[0], "held_out": np.column_stack(held_out)}

    labels = answers.argmax(axis=1)
    inherited = np.append(0, np.repeat(labels, nodes["branches"]))
    nodes["label"], pairs = np.where(nodes["empty"], inherited, labels), []
    for counts in (grown.table(n_classes), held.table(n_classes)):
        weights = ordered_sum(counts)
        pairs.append((weights, weights - counts[np.arange(len(nodes)), nodes["label"]]))
    nodes["weight"], nodes["error"] = pairs[0]
    return {"tree": layout.trees(answers)[0], "held_out": np.column_stack(pairs[1])}


def _random_trees(models: Objects, header: Dataset) -> list[Tree]:
    for other in models[~models.are("weka.classifiers.trees.RandomTree")]:
        raise NeedsWeka(other.classname)
    layout, counts = _layout(models, header, "m_ClassDistribution")
    nodes, nominal = layout.nodes, bool(header.class_attribute.values)
    if nominal:
        nodes["weight"], nodes["label"] = ordered_sum(counts), counts.argmax(axis=1)
        nodes["error"] = nodes["weight"] - counts.max(axis=1)
        nodes["divisor"] = np.where(nodes["weight"] != 0, nodes["weight"], np.inf)
    else:
        nodes["error"], nodes["weight"] = layout.objects.linked("m_Distribution").table(2).T
    if models.numbers("m_AllowUnclassifiedInstances").any():
        nodes["divisor"][nodes["empty"]] = 1.0 if nominal else np.nan
        nodes["empty"] = False
    return layout.trees(counts)


def read_random_tree(model: Object, header: Dataset) -> dict[str, Any]:
    return {"tree": _random_trees(model.alone, header)[0]}


def read_forest(model: Object, header: Dataset) -> dict[str, Any]:
    bagger, width = model.get("m_bagger", model), len(header.attributes)
    members = bagger["m_Classifiers"]
    trees, gains, wins = _random_trees(members, header), np.zeros(width), np.zeros(width)
    fitted: dict[str, Any] = {"out_of_bag": None}
    if model.get("m_computeAttributeImportance"):
        tables = members.linked("m_impurityDecreasees")
        require(tables.lengths() == width, "the importances do not fit")
        gains, wins = ordered_sum(tables.elements().table(2).reshape(-1, width, 2).T)
    if bagger is not model:
        fitted["out_of_bag_error"] = float(bagger["m_OutOfBagError"])
    else:
        fitted["member_scheme"] = scheme_text(model["m_Classifier"], old=False)
        if model["m_CalcOutOfBag"] and (evaluation := model["m_OutOfBagEvaluationObject"]):
            fitted["out_of_bag"] = _summary(evaluation, header.class_attribute.values)
    return fitted | {"forest": Forest(trees, gains / np.maximum(wins, 1), wins.astype(np.int64))}


def _summary(evaluation: Object, labels: tuple[str, ...]) -> Metrics:
    """The file has the sums, but not the answers that the figures by class would need."""
    sums = np.zeros(1, SUMS)
    for name, field in _SUMS.items():
        sums[name] = evaluation[field]
    confusion = evaluation["m_ConfusionMatrix"].table(len(labels)) if labels else np.zeros((0, 0))
    require(len(confusion) == len(labels), "the out-of-bag figures do not fit the class")
    no_rows = np.empty(0), np.empty(0), np.empty((0, len(labels)))
    return replace(pooled_metrics(labels, sums, confusion, [no_rows]), by_class=None, weighted=None)

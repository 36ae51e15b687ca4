"""What must hold before compiled code, which checks no index, may touch a model from a file."""

from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.data.dataset import Dataset
from wekabridge.models.cart import SimpleCartModel
from wekabridge.models.files.faults import require
from wekabridge.models.j48 import J48Model
from wekabridge.models.native import NativeModel, TreeModel
from wekabridge.models.nbtree import NBTreeModel
from wekabridge.models.randomized import RandomForestModel
from wekabridge.models.reptree import REPTreeModel
from wekabridge.trees.nbtree.bayes import Bayes
from wekabridge.trees.tree import AT_MOST, BELOW, EQUALS, LABEL, LEAF, SUBSET, Tree, layout_of

_NUMERIC = -1  # in place of a number of labels
_TESTS = {
    "J48": (AT_MOST, LABEL, EQUALS),
    "SimpleCart": (BELOW, SUBSET),
    "NBTree": (AT_MOST, LABEL),
    "REPTree": (BELOW, LABEL),
    "RandomTree": (BELOW, LABEL),
    "RandomForest": (BELOW, LABEL),
}


def check_header(header: Dataset) -> None:
    require(isinstance(header.relation, str), "its relation has no name")
    for a in header.attributes:
        texts = (a.name, a.date_format, *a.values)
        require(all(isinstance(text, str) for text in texts), "a name or a label is not text")
        require(
            a.type in ("numeric", "nominal", "date"), f"attribute '{a.name}' has a type that no tree uses"
        )
        require(a.type == "nominal" or not a.values, f"attribute '{a.name}' has labels, but is not nominal")
        require(len(set(a.values)) == len(a.values), f"attribute '{a.name}' has a label twice")
        require(isinstance(a.weight, float | int), f"the weight of attribute '{a.name}' is not a number")
    require(len({a.name for a in header.attributes}) == len(header.attributes), "two attributes share a name")


def label_counts(header: Dataset) -> Ints:
    """By attribute: the number of its labels, or -1 if it holds numbers."""
    return np.array([len(a.values) if a.type == "nominal" else _NUMERIC for a in header.attributes])


def checked(model: NativeModel[Any]) -> NativeModel[Any]:
    """The model, once all its indices are known to be in range, with the true depth of each tree."""
    header, learner = model.header, model.options.learner
    check_header(header)
    sizes = label_counts(header)
    n_classes = sizes[header.class_index]
    require(
        n_classes > 1 or (n_classes == _NUMERIC and model.accepts.numeric_class),
        f"{learner} cannot have the class '{header.class_attribute.name}'",
    )

    def sound(tree: Tree) -> Tree:
        _check_links(tree)
        _check_tests(tree, sizes, header.class_index, _TESTS[learner])
        return tree._replace(depth=layout_of(tree).depth)

    if isinstance(model, RandomForestModel):
        forest = model.forest
        require(len(forest.trees), "the forest has no trees")
        require(forest.importance.shape == forest.wins.shape == sizes.shape, "the importances do not fit")
        model.forest = replace(forest, trees=tuple(map(sound, forest.trees)))
        return model
    assert isinstance(model, TreeModel)
    model.tree = sound(model.tree)
    nodes = model.tree.nodes
    if isinstance(model, J48Model | SimpleCartModel):
        leaves = nodes[nodes["test"] == LEAF]
        require(np.abs([leaves["weight"], leaves["error"]]) < 1e300, "a leaf's weight is not a number")
    if isinstance(model, REPTreeModel):
        require(model.held_out.shape == (len(nodes), 2), "the held-out weights do not fit the tree")
    if isinstance(model, NBTreeModel):
        _check_bayes(model.bayes, len(nodes), sizes, header.class_index)
    return model


def _check_links(tree: Tree) -> None:
    """Every node but the root has one parent, which comes before it. That leaves no room for a cycle."""
    n_nodes, inner = len(tree.nodes), np.flatnonzero(tree.nodes["test"] != LEAF)
    require(n_nodes, "a tree has no nodes")
    first, count = (tree.nodes[name][inner].astype(np.int64) for name in ("child", "branches"))
    require((first > inner) & (count > 0), "a branch leads back up the tree")
    order = np.argsort(first, kind="stable")
    require(
        np.append(first[order], n_nodes) == np.append(1, (first + count)[order]),
        "a node has two parents, or none, or lies outside the tree",
    )


def _check_tests(tree: Tree, sizes: Ints, class_index: int, allowed: tuple[int, ...]) -> None:
    nodes, width = tree.nodes, max(1, sizes[class_index])
    require(tree.counts.shape == (len(nodes), width), "the class weights do not fit the tree")
    require((nodes["label"] >= 0) & (nodes["label"] < width), "a node names a class that does not exist")
    require(nodes["attribute"] < len(sizes), "a node tests an attribute that does not exist")
    inner = np.flatnonzero(nodes["test"] != LEAF)
    test, attribute, threshold, start, branches = (
        nodes[name][inner] for name in ("test", "attribute", "threshold", "routes", "branches")
    )
    n_labels = sizes[attribute]
    require(np.isin(test, allowed), "a node has a test that its learner does not make")
    require(
        (attribute != class_index) & (((test == BELOW) | (test == AT_MOST)) == (n_labels == _NUMERIC)),
        "a node's test does not suit its attribute",
    )
    require(branches == np.where(test == LABEL, n_labels, 2), "a node has the wrong number of branches")
    require(
        (test != EQUALS) | ((threshold >= 0) & (threshold < n_labels) & (threshold == np.floor(threshold))),
        "a node tests a label that does not exist",
    )
    require(tree.routes.ndim == 1, "the subsets of labels are not a list")
    require(
        (test != SUBSET) | ((start >= 0) & (start + n_labels <= len(tree.routes))),
        "a node's subset of labels lies outside the tree",
    )


def _check_bayes(bayes: Bayes, n_nodes: int, sizes: Ints, class_index: int) -> None:
    starts, fault = bayes.starts, "the naive Bayes tables do not fit the tree"
    require(starts.shape == (n_nodes * len(sizes) + 1,) and starts[0] == 0, fault)
    require((starts >= 0) & (starts <= starts[-1]), fault)
    require(bayes.cuts.shape == (starts[-1],), fault)
    require(bayes.counts.shape == (starts[-1], sizes[class_index]), fault)
    wanted = np.where(np.arange(len(sizes)) == class_index, 1, sizes)
    n_bins, numeric = np.diff(starts).reshape(n_nodes, -1) - 1, wanted == _NUMERIC
    require(np.where(numeric, n_bins > 0, n_bins == wanted), fault)
    last_bins = starts[1:].reshape(n_nodes, -1)[:, numeric] - 2
    require(bayes.cuts[last_bins] == np.inf, "a numeric attribute's last bin has an end")

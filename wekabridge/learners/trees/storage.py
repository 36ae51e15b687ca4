"""Trees in a .wbm file, and what must hold before compiled code, which checks no index, may use one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Ints, Records
from wekabridge.core.files.codec import Entry, array_in
from wekabridge.damage import require
from wekabridge.learners.trees.tree import (
    AT_MOST,
    BELOW,
    EQUALS,
    LABEL,
    LEAF,
    LISTED,
    NODE,
    SUBSET,
    Tree,
    levels_of,
)

_NODE_FIELDS = {
    "test": "u1",
    "attribute": "u4",
    "threshold": "f8",
    "child": "u4",
    "branches": "i4",
    "routes": "i4",
    "empty": "u1",
    "label": "i4",
    "weight": "f8",
    "error": "f8",
    "share": "f8",
    "divisor": "f8",
}


def trees_entry(trees: Sequence[Tree]) -> Entry:
    """The trees end to end. Each counts its nodes and routes from 0."""
    nodes = {
        name: np.concatenate([tree.nodes[name] for tree in trees]).astype(kind)
        for name, kind in _NODE_FIELDS.items()
    }
    return {
        "n_nodes": np.array([len(tree.nodes) for tree in trees], "i8"),
        "n_routes": np.array([len(tree.routes) for tree in trees], "i8"),
        "nodes": nodes,
        "counts": np.concatenate([tree.counts for tree in trees]).astype("f8"),
        "routes": np.concatenate([tree.routes for tree in trees]).astype("i4"),
        "smoothing": float(trees[0].smoothing),
        "shares_first": bool(trees[0].shares_first),
    }


def trees_from(entry: Entry) -> tuple[Tree, ...]:
    counts, routes = array_in(entry, "counts", "f8"), array_in(entry, "routes", "i4")
    columns = {name: array_in(entry["nodes"], name, kind) for name, kind in _NODE_FIELDS.items()}
    require(all(c.shape == (len(counts),) for c in columns.values()), "the nodes' fields differ in length")
    nodes = np.zeros(len(counts), NODE)
    for name, column in columns.items():
        nodes[name] = column

    def pieces(array: NDArray[Any], name: str, least: int) -> list[NDArray[Any]]:
        sizes = array_in(entry, name, "i8")
        require(
            sizes.shape == entry["n_nodes"].shape and sizes.size <= len(nodes), "there are too many trees"
        )
        require(
            sum(sizes.tolist()) == len(array) and (sizes >= least).all(), "the trees' sizes do not add up"
        )
        return np.split(array, np.cumsum(sizes)[:-1])

    parts = pieces(nodes, "n_nodes", 1), pieces(counts, "n_nodes", 1), pieces(routes, "n_routes", 0)
    smoothing, shares_first = float(entry["smoothing"]), bool(entry["shares_first"])
    return tuple(
        Tree(nodes=n, counts=c, routes=r, depth=0, smoothing=smoothing, shares_first=shares_first)
        for n, c, r in zip(*parts, strict=True)
    )


def checked_tree(tree: Tree, sizes: Ints, class_index: int, tests: tuple[int, ...]) -> Tree:
    """The tree with its true depth, once its indices are known to be in range. `sizes` are label counts."""
    _check_links(tree)
    _check_tests(tree, sizes, class_index, tests)
    return tree._replace(depth=levels_of(tree).depth)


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
        (attribute != class_index) & (((test == BELOW) | (test == AT_MOST)) == (n_labels < 0)),
        "a node's test does not suit its attribute",
    )
    require(
        (test == LISTED) | (branches == np.where(test == LABEL, n_labels, 2)),
        "a node has the wrong number of branches",
    )
    require(
        (test != EQUALS) | ((threshold >= 0) & (threshold < n_labels) & (threshold == np.floor(threshold))),
        "a node tests a label that does not exist",
    )
    require(tree.routes.ndim == 1, "the subsets of labels are not a list")
    require(
        (test != SUBSET) | ((start >= 0) & (start + n_labels <= len(tree.routes))),
        "a node's subset of labels lies outside the tree",
    )
    if (test == LISTED).any():
        _check_lists(tree, nodes[inner[test == LISTED]], sizes)


def _check_lists(tree: Tree, listed: Records, sizes: Ints) -> None:
    start, length = listed["routes"].astype(np.int64), listed["branches"].astype(np.int64) - 1
    require(
        (start >= 0) & (start + length <= len(tree.routes)), "a node's list of labels lies outside the tree"
    )
    owners = np.repeat(np.arange(len(listed)), length)
    labels = tree.routes[np.arange(len(owners)) + (start + length - length.cumsum())[owners]]
    require(
        (labels >= 0) & (labels < sizes[listed["attribute"]][owners]),
        "a node lists a label that does not exist",
    )
    require((np.diff(labels) > 0) | (np.diff(owners) > 0), "a node's labels are not in order")
    others = tree.nodes[listed["child"] + length]
    require((others["test"] == LEAF) & (others["share"] == 0), "the branch for unlisted labels is not empty")

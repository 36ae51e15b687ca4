"""The one structure that holds a fitted tree, whichever learner grew it."""

from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import inlined, kernel

# What a node asks of its attribute's value.
LEAF = 0
BELOW = 1  # first branch if value < threshold
AT_MOST = 2  # first branch if value <= threshold
LABEL = 3  # one branch for each declared label
EQUALS = 4  # first branch if the label's index is the threshold
SUBSET = 5  # first branch if the label's entry in `Tree.routes` is not 0
LISTED = 6  # one branch for each label in `Tree.routes`, and a last, empty leaf for all the others

NODE = np.dtype(
    [
        ("threshold", np.float64),
        ("attribute", np.uint32),
        ("child", np.uint32),  # the first of `branches` consecutive nodes
        ("test", np.uint8),
        ("empty", np.bool_),  # no training row came here, so the parent answers instead
        ("branches", np.int32),
        ("routes", np.int32),  # where the entries of a SUBSET or LISTED test start
        ("label", np.int32),  # printed
        ("weight", np.float64),  # printed
        ("error", np.float64),  # printed
        ("share", np.float64),  # of a row that is missing the parent's attribute
        ("divisor", np.float64),
    ],
    align=True,
)


class Tree(NamedTuple):
    """Node 0 is the root. A node answers with (counts[node] + smoothing) / divisor.

    `counts` holds class weights, or one mean for a numeric class. A SUBSET test has one entry of
    `routes` for each label: its place, from 1, in the printed subset; -1 if it goes with the subset
    without being printed in it; otherwise 0.

    A LISTED test stands for a LABEL test on very many labels, most of whose branches are empty. Its
    entries of `routes` are the labels that have a branch of their own, in ascending order.
    """

    nodes: Records
    counts: Floats
    routes: Ints
    depth: int  # no path is longer
    smoothing: float = 0.0
    # J48 multiplies the shares on the way down, the others on the way up. The last bit differs.
    shares_first: bool = False


@inlined
def branch_of(node: Any, routes: Ints, value: float) -> int:
    """The branch that a known value takes."""
    if node.test == BELOW:
        return int(not value < node.threshold)
    if node.test == AT_MOST:
        return int(not value <= node.threshold)
    if node.test == LABEL:
        return int(value)
    if node.test == EQUALS:
        return int(value != node.threshold)
    if node.test == SUBSET:
        return int(routes[node.routes + int(value)] == 0)
    others = node.branches - 1
    low, high = 0, others
    while low < high:
        middle = (low + high) // 2
        if routes[node.routes + middle] < value:
            low = middle + 1
        else:
            high = middle
    return int(low if low < others and routes[node.routes + low] == value else others)


class TreeLevels(NamedTuple):
    """The nodes that pruning has left, level by level."""

    kept: Ints
    parents: Ints  # by node; the root is its own
    depth: int


@kernel
def _walk_levels(nodes: Records, kept: Ints, parents: Ints) -> tuple[int, int]:
    n_kept, level_end, depth, at = 1, 1, 0, 0
    while at < n_kept:
        if at == level_end:
            level_end, depth = n_kept, depth + 1
        node = nodes[kept[at]]
        for b in range(node.branches * (node.test != LEAF)):
            kept[n_kept], parents[node.child + b] = node.child + b, kept[at]
            n_kept += 1
        at += 1
    return n_kept, depth


def levels_of(tree: Tree) -> TreeLevels:
    kept, parents = np.zeros((2, len(tree.nodes)), np.int64)
    n_kept, depth = _walk_levels(tree.nodes, kept, parents)
    return TreeLevels(kept[:n_kept], parents, depth)


def without_cut_nodes(tree: Tree) -> Tree:
    """A copy that leaves out the nodes which pruning has made unreachable."""
    kept, _, depth = levels_of(tree)
    nodes = tree.nodes.view(np.uint8).reshape(-1, NODE.itemsize)[kept].view(NODE).ravel()  # quicker as bytes
    branches = nodes["branches"]
    branches *= nodes["test"] != LEAF
    nodes["child"] = 1 + branches.cumsum() - branches
    return tree._replace(nodes=nodes, counts=tree.counts[kept], depth=depth)

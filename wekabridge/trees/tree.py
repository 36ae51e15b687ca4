"""The one structure that holds a fitted tree, whichever learner grew it."""

from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import inlined

# What a node asks of its attribute's value.
LEAF = 0
BELOW = 1  # first branch if value < threshold
AT_MOST = 2  # first branch if value <= threshold
LABEL = 3  # one branch for each declared label
EQUALS = 4  # first branch if the label's index is the threshold
SUBSET = 5  # first branch if the label's entry in `Tree.routes` is not 0

NODE = np.dtype(
    [
        ("threshold", np.float64),
        ("attribute", np.uint32),
        ("child", np.uint32),  # the first of `branches` consecutive nodes
        ("test", np.uint8),
        ("empty", np.bool_),  # no training row came here, so the parent answers instead
        ("branches", np.int32),
        ("routes", np.int32),  # where a SUBSET test's entries start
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
    return int(routes[node.routes + int(value)] == 0)


def _children(inner: Records) -> Ints:
    branches = inner["branches"]
    starts = inner["child"] - (np.cumsum(branches) - branches)
    return np.arange(branches.sum()) + np.repeat(starts, branches).astype(np.int64)


def parents_of(tree: Tree) -> Ints:
    """Each node's parent. The root is its own."""
    inner, parents = np.flatnonzero(tree.nodes["test"] != LEAF), np.zeros(len(tree.nodes), np.int64)
    parents[_children(tree.nodes[inner])] = np.repeat(inner, tree.nodes["branches"][inner])
    return parents


def reachable(tree: Tree) -> tuple[Ints, int]:
    """The nodes that pruning has left, level by level, and the depth of the last."""
    levels = [np.zeros(1, np.int64)]
    while True:
        inner = tree.nodes[levels[-1]]
        inner = inner[inner["test"] != LEAF]
        if not len(inner):
            break
        levels.append(_children(inner))
    return np.concatenate(levels), len(levels) - 1


def without_cut_nodes(tree: Tree) -> Tree:
    """A copy that leaves out the nodes which pruning has made unreachable."""
    kept, depth = reachable(tree)
    nodes = tree.nodes[kept]
    nodes["branches"][nodes["test"] == LEAF] = 0
    nodes["child"] = 1 + np.cumsum(nodes["branches"]) - nodes["branches"]
    return tree._replace(nodes=nodes, counts=tree.counts[kept], depth=depth)

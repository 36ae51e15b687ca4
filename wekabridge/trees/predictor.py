"""The one predictor for all trees."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records, read_only
from wekabridge.compiled import inlined, kernel, signed, unsigned
from wekabridge.trees.tree import LEAF, Tree, branch_of

_BLOCK = 128  # rows

_FORK = np.dtype([("node", np.int64), ("branch", np.int64), ("weight", np.float64), ("factor", np.float64)])


class Forks(NamedTuple):
    """The open nodes at which a row's value was missing, and the answers summed so far at each."""

    open: Records
    sums: Floats


def new_forks(tree: Tree) -> Forks:
    return Forks(np.empty(tree.depth + 1, _FORK), np.empty((tree.depth + 1, tree.counts.shape[1])))


@inlined
def add_answer(tree: Tree, row: Floats, total: Floats, forks: Forks, node: int, parent: int) -> None:
    """Add the tree's answer for one row to `total`. Known values have led the row as far as `node`."""
    nodes, level = tree.nodes, 0
    weight = forks.open[0].factor = 1.0
    while True:
        while nodes[node].test != LEAF and not np.isnan(row[nodes[node].attribute]):
            parent = node
            node = nodes[node].child + branch_of(nodes[node], tree.routes, row[nodes[node].attribute])

        if nodes[node].test == LEAF:
            source = parent if nodes[node].empty else node
            sums = forks.sums[level] if level else total
            factor, divisor = forks.open[level].factor, nodes[source].divisor
            for c in range(len(sums)):
                sums[c] += factor * (weight * ((tree.counts[source, c] + tree.smoothing) / divisor))
        else:
            level += 1
            forks.open[level].node, forks.open[level].branch, forks.open[level].weight = node, 0, weight
            forks.sums[level] = 0.0

        # Go on to the next branch of the innermost fork, closing the forks that have none left.
        while level:
            fork = forks.open[level]
            if fork.branch == nodes[fork.node].branches:
                level -= 1
                sums = forks.sums[level] if level else total
                for c in range(len(sums)):
                    sums[c] += forks.open[level].factor * forks.sums[level + 1, c]
                continue
            node = nodes[fork.node].child + fork.branch
            fork.branch += 1
            if not nodes[node].empty:
                weight = fork.weight * nodes[node].share if tree.shares_first else 1.0
                fork.factor = 1.0 if tree.shares_first else nodes[node].share
                break
        if not level:
            return


@inlined
def _descend_together(tree: Tree, block: Floats, places: Ints) -> None:
    """Lead each row to a leaf, or to a test of a value that it lacks.

    One row's steps each wait for the last. Taking a step for every row in turn lets them overlap.
    """
    moving, reached, parents = places[0], places[1], places[2]
    for i in range(len(block)):
        moving[i], reached[i], parents[i] = i, 0, 0
    n_moving = len(block) if tree.nodes[0].test != LEAF else 0
    while n_moving:
        still_moving = 0
        for k in range(n_moving):
            i = moving[k]
            node = tree.nodes[reached[i]]
            value = block[i, node.attribute]
            if not np.isnan(value):
                parents[i], reached[i] = reached[i], node.child + branch_of(node, tree.routes, value)
                moving[unsigned(still_moving)] = i
                still_moving += tree.nodes[reached[i]].test != LEAF
        n_moving = still_moving


@kernel
def _add_answers(tree: Tree, matrix: Floats, totals: Floats, forks: Forks, places: Ints) -> None:
    for first in range(0, len(matrix), _BLOCK):
        block = matrix[first : first + _BLOCK]
        _descend_together(tree, block, places)
        for i in range(len(block)):
            add_answer(tree, block[i], totals[first + i], forks, signed(places[1, i]), signed(places[2, i]))


def add_answers(tree: Tree, matrix: Floats, totals: Floats) -> Floats:
    """Add the answer for each row of `matrix` to `totals`, and return that."""
    _add_answers(tree, read_only(matrix), totals, new_forks(tree), np.empty((3, _BLOCK), np.uint32))
    return totals


def answers(tree: Tree, matrix: Floats) -> Floats:
    """For each row, the class probabilities in declared order, or one predicted number."""
    return add_answers(tree, matrix, np.zeros((len(matrix), tree.counts.shape[1])))

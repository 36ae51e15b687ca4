"""The one predictor for all trees."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Records, read_only
from wekabridge.compiled import inlined, kernel
from wekabridge.trees.tree import LEAF, Tree, branch_of

_FORK = np.dtype([("node", np.int64), ("branch", np.int64), ("weight", np.float64), ("factor", np.float64)])


class Forks(NamedTuple):
    """The open nodes at which a row's value was missing, and the answers summed so far at each."""

    open: Records
    sums: Floats


def new_forks(tree: Tree) -> Forks:
    return Forks(np.empty(tree.depth + 1, _FORK), np.empty((tree.depth + 1, tree.counts.shape[1])))


@inlined
def add_answer(tree: Tree, row: Floats, total: Floats, forks: Forks) -> None:
    """Add the tree's answer for one row to `total`."""
    nodes = tree.nodes
    level = node = parent = 0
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


@kernel
def _add_answers(tree: Tree, matrix: Floats, totals: Floats, forks: Forks) -> None:
    for i in range(len(matrix)):
        add_answer(tree, matrix[i], totals[i], forks)


def add_answers(tree: Tree, matrix: Floats, totals: Floats) -> Floats:
    """Add the answer for each row of `matrix` to `totals`, and return that."""
    _add_answers(tree, read_only(matrix), totals, new_forks(tree))
    return totals


def answers(tree: Tree, matrix: Floats) -> Floats:
    """For each row, the class probabilities in declared order, or one predicted number."""
    return add_answers(tree, matrix, np.zeros((len(matrix), tree.counts.shape[1])))

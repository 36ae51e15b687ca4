"""A REPTree's estimates, from the growing rows alone or with the held-out ones folded back in."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.trees.reptree.pruning import HeldOut
from wekabridge.learners.trees.tree import Tree, levels_of


class RepTree(NamedTuple):
    tree: Tree
    held_out: Floats  # printed for each node: the held-out rows' weight, and their error


def predictions(tree: Tree) -> Floats:
    """Each node's label or mean. One with no estimate takes its parent's."""
    if tree.counts.shape[1] == 1:
        own = tree.counts[:, 0]
    else:
        with np.errstate(invalid="ignore"):
            smoothed = tree.counts + tree.smoothing
            own = (smoothed / ordered_sum(smoothed)[:, None]).argmax(axis=1).astype(np.float64)
    return np.where(tree.nodes["empty"], own[levels_of(tree).parents], own)


def with_class_weights(grown: Tree, held: HeldOut, backfit: bool) -> RepTree:
    tree = grown._replace(counts=grown.counts + held.sums)
    nodes, everyone = tree.nodes, np.arange(len(tree.nodes))
    nodes["divisor"] = ordered_sum(tree.counts + tree.smoothing)
    if backfit:
        nodes["empty"] = ~(ordered_sum(tree.counts) > 0)
    nodes["label"] = predictions(tree)
    nodes["weight"], held_weight = ordered_sum(grown.counts), ordered_sum(held.sums)
    nodes["error"] = nodes["weight"] - grown.counts[everyone, nodes["label"]]
    return RepTree(tree, np.column_stack([held_weight, held_weight - held.sums[everyone, nodes["label"]]]))


def with_means(tree: Tree, held: HeldOut, backfit: bool) -> RepTree:
    nodes, means, (held_weight, held_sum) = tree.nodes, tree.counts[:, 0], held.sums.T
    if backfit:
        weight = nodes["weight"] + held_weight
        np.divide(means * nodes["weight"] + held_sum, weight, out=means, where=weight > 0)
        nodes["empty"] &= ~(weight > 0)
    return RepTree(tree, np.column_stack([held_weight, held.errors]))

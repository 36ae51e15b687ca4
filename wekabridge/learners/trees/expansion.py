"""Trees with a branch for every label, as Weka shows and saves them, from those that have LISTED tests."""

from collections.abc import Sequence

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.core.fitted import TooLargeToShowError
from wekabridge.data.dataset import Dataset
from wekabridge.learners.trees.tree import LABEL, LEAF, LISTED, Tree

MOST_NODES = 10_000_000


def _lacking(tree: Tree, header: Dataset) -> tuple[Ints, Ints]:
    """The nodes with a LISTED test, and how many more branches each would have."""
    listed = np.flatnonzero(tree.nodes["test"] == LISTED)
    n_labels = [len(header.attributes[at].values) for at in tree.nodes["attribute"][listed].tolist()]
    return listed, np.array(n_labels, np.int64) - tree.nodes["branches"][listed]


def full_size(tree: Tree, header: Dataset) -> int:
    """The number of nodes that Weka counts."""
    return len(tree.nodes) + int(_lacking(tree, header)[1].sum())


def check_expandable(trees: Sequence[Tree], header: Dataset) -> None:
    """Refuse trees that would get too many empty leaves, all together."""
    added = np.zeros(len(header.attributes), np.int64)
    for tree in trees:
        listed, lacking = _lacking(tree, header)
        np.add.at(added, tree.nodes["attribute"][listed], lacking)
    if added.sum() > MOST_NODES:
        attribute = header.attributes[added.argmax()]
        raise TooLargeToShowError(
            f"with a branch for each of the {len(attribute.values):,} labels of '{attribute.name}', the "
            f"model gains {added.sum():,} empty leaves, and at most {MOST_NODES:,} are written out. It can "
            "still predict, explain a row and be saved as .wbm. Or drop that column, or merge its labels."
        )


def expanded(tree: Tree, header: Dataset) -> tuple[Tree, Ints]:
    """The tree with LABEL for each LISTED test; and for each of its nodes, the one that it is a copy of."""
    listed, lacking = _lacking(tree, header)
    if not len(listed):
        return tree, np.arange(len(tree.nodes))
    check_expandable([tree], header)
    child = tree.nodes["child"].astype(np.int64)
    branches = (tree.nodes["branches"] * (tree.nodes["test"] != LEAF)).astype(np.int64)
    all_branches = branches.copy()
    all_branches[listed] += lacking
    first = 1 + all_branches.cumsum() - all_branches

    # Every branch starts as a copy of its node's last, and then the others are put in their places.
    sources = np.append(0, np.repeat(child + branches - 1, all_branches))
    n_others = np.maximum(branches - 1, 0)
    parents = np.repeat(np.arange(len(child)), n_others)
    ranks = np.arange(len(parents)) - (n_others.cumsum() - n_others)[parents]
    places, by_list = ranks.copy(), tree.nodes["test"][parents] == LISTED
    places[by_list] = tree.routes[(tree.nodes["routes"][parents] + ranks)[by_list]]
    sources[first[parents] + places] = child[parents] + ranks

    nodes = tree.nodes.copy()
    nodes["child"], nodes["branches"] = first, all_branches
    nodes["test"][listed], nodes["routes"][listed] = LABEL, 0
    return tree._replace(nodes=nodes.take(sources), counts=tree.counts[sources]), sources

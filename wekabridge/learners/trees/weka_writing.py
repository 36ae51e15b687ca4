"""Trees as the objects that Weka would have made in training them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Model
from wekabridge.data.dataset import Dataset
from wekabridge.jvm.blueprints import MODEL, Batch, Blueprint, Picks, Slices
from wekabridge.learners.trees.expansion import check_expandable, expanded
from wekabridge.learners.trees.tree import LEAF, Tree

NODES = "nodes"


def blueprint_of(model: Model) -> Blueprint:
    """An untrained classifier with the model's options, and its header."""
    return Blueprint(model.header, {MODEL: Batch(model.scheme.classname, 1, model.scheme.flags)})


class FlatNodes:
    """The nodes of all a model's trees, end to end."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        sizes = [len(tree.nodes) for tree in trees]
        self.records = np.concatenate([tree.nodes for tree in trees])
        self.counts, self.smoothing = np.concatenate([tree.counts for tree in trees]), trees[0].smoothing
        self.owners, self.roots = np.repeat(np.arange(len(trees)), sizes), np.cumsum(sizes) - sizes
        self.is_leaf = self.records["test"] == LEAF
        self.inner = np.flatnonzero(~self.is_leaf)
        self.first = (self.records["child"] + self.roots[self.owners])[self.inner]
        self.branches = self.records["branches"][self.inner]

    def __len__(self) -> int:
        return len(self.records)

    def by_branch(self, column: Any) -> Slices:
        """For each inner node, the array of its children's entries."""
        return Slices(column, self.first, self.branches)


def full_nodes(trees: Sequence[Tree], header: Dataset) -> FlatNodes:
    """With a branch for every label."""
    check_expandable(trees, header)
    return FlatNodes([expanded(tree, header)[0] for tree in trees])


def rows_of(matrix: Floats) -> Slices:
    height, width = matrix.shape
    return Slices(matrix.ravel(), np.arange(height) * width, np.full(height, width))


def repeat_first(batch: str, count: int) -> Picks:
    return Picks(batch, np.zeros(count, np.int64))


def add_plain_nodes(blueprint: Blueprint, nodes: FlatNodes, learner: str, owners: str) -> None:
    """What the nodes of a REPTree and of a RandomTree have in common."""
    records = nodes.records
    blueprint.batches[NODES] = Batch(f"weka.classifiers.trees.{learner}$Tree", len(nodes))
    blueprint.set(owners, m_Tree=Picks(NODES, nodes.roots))
    blueprint.set(
        NODES,
        m_Attribute=np.where(nodes.is_leaf, -1, records["attribute"].astype(int)),
        m_SplitPoint=records["threshold"],
        **{"this$0": Picks(owners, nodes.owners)},
    )
    blueprint.set(
        Picks(NODES, nodes.inner),
        m_Successors=nodes.by_branch(NODES),
        m_Prop=nodes.by_branch(records["share"]),
    )
    if nodes.counts.shape[1] == 1:
        blueprint.set(NODES, m_Distribution=rows_of(np.column_stack([records["error"], records["weight"]])))

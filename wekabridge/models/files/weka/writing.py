"""A native model as the objects that Weka would have made in training it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.jvm.blueprints import HEADER, MODEL, Batch, Blueprint, Picks, Slices
from wekabridge.models.files.weka.c45_trees import PACKAGE
from wekabridge.models.j48 import J48Model
from wekabridge.models.native import NativeModel
from wekabridge.models.randomized import RandomForestModel, RandomTreeModel, RandomTreeOptions
from wekabridge.models.reptree import REPTreeModel
from wekabridge.trees.tree import LEAF, Tree

WRITABLE = (J48Model, REPTreeModel, RandomTreeModel, RandomForestModel)

_NODES = "nodes"


class _Nodes:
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


def _rows(matrix: Floats) -> Slices:
    height, width = matrix.shape
    return Slices(matrix.ravel(), np.arange(height) * width, np.full(height, width))


def _same(batch: str, count: int) -> Picks:
    return Picks(batch, np.zeros(count, np.int64))


def _as_printed(counts: Floats, labels: Ints, weights: Floats, errors: Floats) -> Floats:
    """Class weights with the given totals and errors. Weka reads no more than that from them."""
    result, each = np.zeros_like(counts), np.arange(len(counts))
    others = counts.copy()
    others[each, labels] = -1
    result[each, others.argmax(axis=1)], result[each, labels] = errors, weights - errors
    return result


def _j48(plan: Blueprint, nodes: _Nodes, binary_splits: bool) -> None:
    records, inner, leaves = nodes.records, nodes.inner, np.flatnonzero(nodes.is_leaf)
    totals = np.nan_to_num(records["divisor"] - nodes.smoothing * nodes.counts.shape[1], posinf=0.0)
    plan.batches |= {
        _NODES: Batch(f"{PACKAGE}.C45PruneableClassifierTree", len(nodes)),
        "splits": Batch(f"{PACKAGE}.{'Bin' * binary_splits}C45Split", len(inner)),
        "ends": Batch(f"{PACKAGE}.NoSplit", len(leaves)),
        "tables": Batch(f"{PACKAGE}.Distribution", len(nodes)),
    }
    plan.set(MODEL, m_root=_same(_NODES, 1))
    plan.set(_NODES, m_isLeaf=nodes.is_leaf, m_isEmpty=records["empty"], m_train=_same(HEADER, len(nodes)))
    plan.set(Picks(_NODES, inner), m_localModel="splits", m_sons=nodes.by_branch(_NODES))
    plan.set(Picks(_NODES, leaves), m_localModel="ends")
    plan.set("ends", m_numSubsets=np.ones(len(leaves), int), m_distribution=Picks("tables", leaves))
    plan.set(
        "splits",
        m_numSubsets=nodes.branches,
        m_distribution=Picks("tables", inner),
        m_attIndex=records["attribute"][inner],
        m_splitPoint=records["threshold"][inner],
    )
    if not binary_splits:
        plan.set("splits", m_complexityIndex=nodes.branches)

    # A node's line in its parent's table is printed, and may differ from its own counts.
    lines, right = nodes.counts.copy(), records["weight"] - records["error"]
    lines[np.arange(len(nodes)), records["label"]] = right
    plan.set("tables", totaL=totals, m_perClass=_rows(nodes.counts))
    plan.set(
        Picks("tables", inner),
        m_perBag=nodes.by_branch(records["weight"]),
        m_perClassPerBag=nodes.by_branch(_rows(lines)),
    )
    own = Slices(_rows(nodes.counts), leaves, np.ones(len(leaves), int))
    plan.set(Picks("tables", leaves), m_perBag=_rows(totals[leaves, None]), m_perClassPerBag=own)


def _plain(plan: Blueprint, nodes: _Nodes, learner: str, owners: str) -> None:
    """What the nodes of a REPTree and of a RandomTree have in common."""
    records = nodes.records
    plan.batches[_NODES] = Batch(f"weka.classifiers.trees.{learner}$Tree", len(nodes))
    plan.set(owners, m_Tree=Picks(_NODES, nodes.roots))
    plan.set(
        _NODES,
        m_Attribute=np.where(nodes.is_leaf, -1, records["attribute"].astype(int)),
        m_SplitPoint=records["threshold"],
        **{"this$0": Picks(owners, nodes.owners)},
    )
    plan.set(
        Picks(_NODES, nodes.inner),
        m_Successors=nodes.by_branch(_NODES),
        m_Prop=nodes.by_branch(records["share"]),
    )
    if nodes.counts.shape[1] == 1:
        plan.set(_NODES, m_Distribution=_rows(np.column_stack([records["error"], records["weight"]])))


def _reptree(plan: Blueprint, nodes: _Nodes, held_out: Floats) -> None:
    _plain(plan, nodes, "REPTree", MODEL)
    records, counts, (held_weights, held_errors) = nodes.records, nodes.counts, held_out.T
    reached = np.flatnonzero(~records["empty"])
    answers = (counts[reached] + nodes.smoothing) / records["divisor"][reached, None]
    plan.set(Picks(_NODES, reached), m_ClassProbs=_rows(answers))
    plan.set(_NODES, m_Info=_same(HEADER, len(nodes)), m_HoldOutError=held_errors)
    if counts.shape[1] == 1:
        plan.set(_NODES, m_HoldOutDist=_rows(np.column_stack([held_weights, held_weights * counts[:, 0]])))
        return
    plan.set(
        _NODES,
        m_Distribution=_rows(_as_printed(counts, records["label"], records["weight"], records["error"])),
        m_HoldOutDist=_rows(_as_printed(counts, records["label"], held_weights, held_errors)),
    )


def _random_trees(plan: Blueprint, nodes: _Nodes, owners: str, allow_unclassified: bool) -> None:
    _plain(plan, nodes, "RandomTree", owners)
    records = nodes.records
    unclassified = np.isnan(records["divisor"]) if nodes.counts.shape[1] == 1 else records["weight"] == 0
    reached = np.flatnonzero(~(records["empty"] | (unclassified & allow_unclassified)))
    plan.set(Picks(_NODES, reached), m_ClassDistribution=_rows(nodes.counts[reached]))
    plan.set(owners, m_Info=_same(HEADER, len(nodes.roots)))


def _forest(plan: Blueprint, nodes: _Nodes, model: RandomForestModel) -> None:
    options, forest, n_trees = model.options, model.forest, len(nodes.roots)
    # Weka prints the out-of-bag figures from sums that a native forest does not keep.
    plan.batches[MODEL] = Batch(options.classname, 1, replace(options, oob_score=False).flags)
    member = RandomTreeOptions(**{name: getattr(options, name) for name, _ in RandomTreeOptions.declared()})
    plan.batches["trees"] = Batch(member.classname, n_trees, member.flags)
    _random_trees(plan, nodes, "trees", options.allow_unclassified)
    plan.set(
        MODEL,
        m_Classifiers=Slices("trees", np.array([0]), np.array([n_trees])),
        m_data=HEADER,
        m_Numeric=np.array([nodes.counts.shape[1] == 1]),
    )
    if options.print_importance:  # Weka adds up the trees' figures, so the first tree may hold them all
        sums = np.column_stack([forest.importance * forest.wins, forest.wins])
        width, lines = len(sums), _rows(np.concatenate([sums, np.zeros_like(sums)]))
        starts = width * (np.arange(n_trees) > 0)
        plan.set("trees", m_impurityDecreasees=Slices(lines, starts, np.full(n_trees, width)))


def file_content(model: NativeModel[Any]) -> bytes:
    """For one of the `WRITABLE` models."""
    options, nodes = model.options, _Nodes([tree for tree, _ in model.members()])
    plan = Blueprint(model.header, {MODEL: Batch(options.classname, 1, options.flags)})
    if isinstance(model, J48Model):
        _j48(plan, nodes, options.binary_splits)
    elif isinstance(model, REPTreeModel):
        _reptree(plan, nodes, model.held_out)
    elif isinstance(model, RandomForestModel):
        _forest(plan, nodes, model)
    else:
        _random_trees(plan, nodes, MODEL, options.allow_unclassified)
    return plan.file_content()

"""Cost-complexity pruning: the order in which a tree's nodes are cut, and each stage's held-out error."""

from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records, read_only
from wekabridge.compiled import inlined, kernel, routine, signed
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.trees.layout import Layout, layout_of
from wekabridge.learners.trees.predictor import Walk, make_trips, new_walk
from wekabridge.learners.trees.sums import first_largest
from wekabridge.learners.trees.tree import LEAF, Tree, branch_of

_NEVER = 2**62

_RATING = np.dtype(
    [
        ("own_error", np.float64),
        ("error", np.float64),  # of the leaves below
        ("alpha", np.float64),
        ("leaves", np.int64),
        ("parent", np.int64),
        ("weakest", np.int64),  # the next node to cut in this subtree; -1 at a leaf
        ("leaf_from", np.int64),  # the number of cuts after which this is a leaf
        ("stale", np.bool_),  # whether a node below has become a leaf since this one was rated
    ],
    align=True,
)


class Cutting(NamedTuple):
    alphas: Floats  # of each cut, in order
    leaf_from: Ints  # by node: the number of cuts after which it is a leaf

    def step_openers(self) -> Ints:
        """For each step of the sequence, the number of cuts made when it opens. Equal alphas share a step."""
        return np.flatnonzero(np.r_[True, np.diff(self.alphas, prepend=np.nan) != 0])

    def step_alphas(self) -> Floats:
        """Each step's alpha, and a closing 1."""
        return np.append(np.append(0.0, self.alphas)[self.step_openers()], 1.0)

    def cut_tree(self, tree: Tree, n_cuts: int) -> Tree:
        nodes = tree.nodes.copy()
        nodes["test"][self.leaf_from <= n_cuts] = LEAF
        return tree._replace(nodes=nodes)


@inlined
def _cut(ratings: Records, node: int, n_cuts: int) -> None:
    rating = ratings[node]
    rating.leaf_from, rating.error, rating.leaves, rating.weakest = n_cuts, rating.own_error, 1, -1
    while node and not ratings[ratings[node].parent].stale:
        node = ratings[node].parent
        ratings[node].stale = True


@inlined
def _weaker(ratings: Records, node: int, other: int) -> int:
    """The lower alpha, then the more leaves, then `node`."""
    if other < 0 or ratings[other].alpha > ratings[node].alpha:
        return node
    if ratings[other].alpha < ratings[node].alpha or ratings[other].leaves > ratings[node].leaves:
        return other
    return node


@inlined
def _sum_children(ratings: Records, rating: Any, child: int) -> None:
    rating.error = ratings[child].error + ratings[child + 1].error
    rating.leaves = ratings[child].leaves + ratings[child + 1].leaves


@routine
def _rate(nodes: Records, ratings: Records, stale: Ints, n_rows: int, n_cuts: int) -> None:
    """Give the stale nodes their alphas, and make leaves of those whose subtree gains nothing.

    As in Weka, an alpha still counts the leaves that this same pass removes; the next pass corrects it.
    """
    stale[0], count, done = 0, int(ratings[0].stale and ratings[0].leaf_from == _NEVER), 0
    while done < count:
        ratings[stale[done]].stale = False
        for child in range(nodes[stale[done]].child, nodes[stale[done]].child + 2):
            stale[count] = child
            count += ratings[child].stale and ratings[child].leaf_from == _NEVER
        done += 1
    for i in range(count - 1, -1, -1):
        _sum_children(ratings, ratings[stale[i]], signed(nodes[stale[i]].child))
    for i in range(count):
        rating = ratings[stale[i]]
        saved = rating.own_error - rating.error
        rating.alpha = np.floor(saved / n_rows / (rating.leaves - 1) * 1e10 + 0.5) / 1e10
        if saved <= 0:
            _cut(ratings, stale[i], n_cuts)
    for i in range(count - 1, -1, -1):
        rating, child = ratings[stale[i]], signed(nodes[stale[i]].child)
        if rating.leaf_from == _NEVER:
            _sum_children(ratings, rating, child)
            weakest = _weaker(ratings, stale[i], ratings[child].weakest)
            rating.weakest = _weaker(ratings, weakest, ratings[child + 1].weakest)


@kernel
def _cut_to_the_root(nodes: Records, ratings: Records, stale: Ints, n_rows: int, alphas: Floats) -> int:
    n_cuts = 0
    while True:
        _rate(nodes, ratings, stale, n_rows, n_cuts)
        weakest = ratings[0].weakest
        if weakest < 0:
            return n_cuts
        alphas[n_cuts] = ratings[weakest].alpha
        n_cuts += 1
        _cut(ratings, weakest, n_cuts)


def cutting_of(tree: Tree, own_errors: Floats, n_rows: int) -> Cutting:
    inner = np.flatnonzero(tree.nodes["test"] != LEAF)
    ratings = np.zeros(len(tree.nodes), _RATING)
    ratings["own_error"] = ratings["error"] = own_errors
    ratings["leaves"], ratings["weakest"] = 1, -1
    ratings["leaf_from"][inner], ratings["stale"][inner] = _NEVER, True
    ratings["parent"][tree.nodes["child"][inner]] = ratings["parent"][tree.nodes["child"][inner] + 1] = inner
    alphas = np.empty(len(inner))
    n_cuts = _cut_to_the_root(tree.nodes, ratings, np.empty(len(inner) + 1, np.int64), n_rows, alphas)
    return Cutting(alphas[:n_cuts], ratings["leaf_from"].copy())


class _HeldOut(NamedTuple):
    matrix: Floats
    labels: Ints
    weights: Floats
    wrong: Floats  # by row: its weight if it is now misclassified
    valid_until: Ints  # by row: the number of cuts at which its prediction may change
    answer: Floats
    stack: Ints


@inlined
def _next_cut_on_the_way(tree: Tree, leaf_from: Ints, row: Floats, stack: Ints) -> int:
    stack[0], waiting, soonest = 0, 1, _NEVER
    while waiting:
        waiting -= 1
        index = stack[waiting]
        while tree.nodes[index].test != LEAF:
            node, soonest = tree.nodes[index], min(soonest, leaf_from[index])
            if np.isnan(row[node.attribute]):
                stack[waiting], index = node.child + 1, signed(node.child)
                waiting += 1
            else:
                index = node.child + branch_of(node, tree.routes, row[node.attribute])
    return soonest


@kernel
def _error_after(
    tree: Tree, layout: Layout, leaf_from: Ints, n_cuts: int, held: _HeldOut, walk: Walk
) -> float:
    """`layout` is of the one tree, but goes on with each of its nodes as a leaf."""
    for node in range(len(leaf_from)):
        if leaf_from[node] <= n_cuts and tree.nodes[node].test != LEAF:
            tree.nodes[node].test, layout.steps[node] = LEAF, layout.steps[len(leaf_from) + node]
    error = 0.0
    for i in range(len(held.matrix)):
        if held.valid_until[i] <= n_cuts:
            held.answer[:] = 0.0
            make_trips(layout, held.matrix[i : i + 1], walk, 0, held.answer, held.answer[0, :0])
            held.wrong[i] = held.weights[i] * (first_largest(held.answer[0]) != held.labels[i])
            held.valid_until[i] = _next_cut_on_the_way(tree, leaf_from, held.matrix[i], held.stack)
        error += held.wrong[i]
    return error


def _tested_cells(tree: Tree, rows: Dataset) -> Floats:
    """Only the tested columns, so that sparse rows take little room. The tree is renumbered to suit."""
    tested, tree.nodes["attribute"] = np.unique(tree.nodes["attribute"], return_inverse=True)
    cells = rows.cells[:, tested]
    return read_only(cells if isinstance(cells, np.ndarray) else cells.toarray())


def error_rates(tree: Tree, cutting: Cutting, rows: Dataset, labels: Ints) -> Floats:
    """The held-out error rate of each step, which Weka measures right after the cut that opens it."""
    n, tree, walk = len(rows), cutting.cut_tree(tree, 0), new_walk(len(tree.nodes))
    matrix, weights = _tested_cells(tree, rows), rows.weights.astype(np.float64)
    layout = layout_of([tree, cutting.cut_tree(tree, _NEVER)])
    layout = layout._replace(starts=layout.starts[:2])
    answer, stack = np.empty((1, tree.counts.shape[1])), np.empty(tree.depth + 1, np.int64)
    held = _HeldOut(matrix, labels, weights, np.empty(n), np.zeros(n, np.int64), answer, stack)
    errors = [
        _error_after(tree, layout, cutting.leaf_from, n_cuts, held, walk) for n_cuts in cutting.step_openers()
    ]
    rates: Floats = np.array(errors) / ordered_sum(weights)
    return rates

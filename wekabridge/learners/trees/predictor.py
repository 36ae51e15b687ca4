"""The one predictor for all trees.

A *walker* takes a row down the tree. Where the row lacks the tested value, it stops and sends a new
walker down each branch. One walker's steps each wait for the last, so a block of rows is walked
together, a step for every walker in turn, and their reads from memory overlap.
"""

from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records, read_only
from wekabridge.compiled import inlined, kernel, signed, unsigned
from wekabridge.learners.trees.tree import LEAF, Tree, branch_of

BLOCK = 256  # rows

_WALKER = np.dtype(
    [
        ("node", np.uint32),
        ("above", np.uint32),  # the node that it came from
        ("row", np.uint32),
        ("sent", np.uint32),  # how many walkers it sent on
        ("share", np.float64),  # of the row; see `Tree.shares_first`
        ("first_sent", np.uint64),
    ],
    align=True,
)


class Walk(NamedTuple):
    """Work space. The first walkers are those of the block's rows, and each comes before those it sends."""

    walkers: Records
    moving: Ints
    answers: Floats  # by walker


def new_walk(tree: Tree, n_rows: int) -> Walk:
    """There is room for one row that reaches every node."""
    room = len(tree.nodes) + 8 * min(n_rows, BLOCK)
    return Walk(np.empty(room, _WALKER), np.empty(room, np.uint32), np.empty((room, tree.counts.shape[1])))


@inlined
def _send_on(tree: Tree, walk: Walk, walker: Any, count: int) -> int:
    """Add a walker for each branch that some training row took, and give the new number of walkers."""
    node, walker.first_sent = tree.nodes[walker.node], count
    share = walker.share if tree.shares_first else 1.0
    for b in range(node.branches):
        child, new = unsigned(node.child + b), walk.walkers[unsigned(count)]
        new.node, new.above, new.row = child, walker.node, walker.row
        new.share = share * tree.nodes[child].share
        count += not tree.nodes[child].empty
    walker.sent = unsigned(count) - walker.first_sent
    return count


@inlined
def _descend(tree: Tree, block: Floats, walk: Walk) -> int:
    """Walk until every walker has stopped. Gives their number, or 0 if there is no room for them."""
    for i in range(len(block)):
        walker = walk.walkers[i]
        walker.node, walker.above, walker.row, walker.share = 0, 0, i, 1.0
    count, started, n_moving = len(block), 0, 0
    while n_moving or started < count:
        for i in range(started, count):
            walk.moving[unsigned(n_moving)] = i
            n_moving += tree.nodes[walk.walkers[unsigned(i)].node].test != LEAF
        started, still_moving = count, 0
        for k in range(n_moving):
            i = walk.moving[k]
            walker = walk.walkers[i]
            node = tree.nodes[walker.node]
            value = block[walker.row, node.attribute]
            if not np.isnan(value):
                child = unsigned(node.child + branch_of(node, tree.routes, value))
                walker.above, walker.node = walker.node, child
                walk.moving[unsigned(still_moving)] = i
                still_moving += tree.nodes[child].test != LEAF
            elif count + node.branches <= len(walk.walkers):
                count = _send_on(tree, walk, walker, count)
            else:
                return 0
        n_moving = still_moving
    return count


@inlined
def walk_block(tree: Tree, rows: Floats, walk: Walk, last_size: int) -> tuple[int, int]:
    """Walk as many of the first `rows` as there is room for. Gives their number, and that of the walkers."""
    size = min(len(rows), last_size + last_size // 8 + 1, BLOCK)
    while True:
        count = _descend(tree, rows[:size], walk)
        if count:
            return size, count
        size //= 2


@inlined
def answering_node(tree: Tree, walker: Any) -> int:
    """For a walker at a leaf: that leaf, or if it is empty its parent."""
    leaf, parent = signed(walker.node), signed(walker.above)
    return leaf - signed(tree.nodes[leaf].empty) * (leaf - parent)


@inlined
def answer_leaves(tree: Tree, walk: Walk, count: int) -> None:
    for i in range(count):
        source = unsigned(answering_node(tree, walk.walkers[i]))
        for c in range(tree.counts.shape[1]):
            walk.answers[i, c] = (tree.counts[source, c] + tree.smoothing) / tree.nodes[source].divisor


@inlined
def add_up(tree: Tree, walk: Walk, count: int, totals: Floats) -> None:
    """Hand the leaves' answers up, in Weka's order, and add the rows' answers to `totals`."""
    answers, width = walk.answers, walk.answers.shape[1]
    for i in range(count - 1, -1, -1):
        walker = walk.walkers[unsigned(i)]
        if tree.nodes[walker.node].test == LEAF:
            continue
        answer = answers[unsigned(i)]
        answer[:] = 0.0
        for j in range(walker.first_sent, walker.first_sent + walker.sent):
            part = walk.walkers[j]
            factor = 1.0 if tree.shares_first and tree.nodes[part.node].test != LEAF else part.share
            for c in range(width):
                answer[c] += factor * answers[j, c]
    for i in range(len(totals)):
        for c in range(width):
            totals[i, c] += answers[i, c]


@inlined
def _bring_into_cache(tree: Tree, walk: Walk) -> None:
    """Reading a tree in order is many times quicker than meeting each of its nodes for the first time."""
    seen = 0
    for node in range(len(tree.nodes)):
        seen += tree.nodes[node].test + (tree.counts[node, 0] > 0)
    walk.moving[0] = seen  # or the compiler would leave the loop out


@kernel
def add_rows(tree: Tree, matrix: Floats, totals: Floats, walk: Walk) -> None:
    """Add the answer for each row of `matrix` to `totals`."""
    if len(matrix) > len(tree.nodes) // 4:
        _bring_into_cache(tree, walk)
    done, size = 0, BLOCK
    while done < len(matrix):
        size, count = walk_block(tree, matrix[done:], walk, size)
        answer_leaves(tree, walk, count)
        add_up(tree, walk, count, totals[done : done + size])
        done += size


def add_answers(tree: Tree, matrix: Floats, totals: Floats) -> Floats:
    add_rows(tree, read_only(matrix), totals, new_walk(tree, len(matrix)))
    return totals


def answers(tree: Tree, matrix: Floats) -> Floats:
    """For each row, the class probabilities in declared order, or one predicted number."""
    return add_answers(tree, matrix, np.zeros((len(matrix), tree.counts.shape[1])))

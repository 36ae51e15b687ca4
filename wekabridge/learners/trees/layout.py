"""Trees laid out for walking: small nodes, end to end, with the leaves' answers worked out once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import kernel
from wekabridge.learners.trees.tree import AT_MOST, BELOW, LEAF, Tree

LANES = 4  # classes whose answers are added together
NOT_TAKEN = -np.inf  # the share of a branch that no training row took

# Most nodes are *cuts*, which send a value above `cut` to the node after `link`, and any other to `link`.
# The rest have NaN for a cut. A leaf's `link` is minus its row of `Layout.answers`, and otherwise it is 0.
_STEP = np.dtype([("cut", np.float64), ("link", np.int32), ("attribute", np.uint32)], align=True)
_TEST = np.dtype(
    [
        ("threshold", np.float64),
        ("child", np.uint32),
        ("branches", np.int32),
        ("routes", np.int32),
        ("test", np.uint8),
    ],
    align=True,
)


class Layout(NamedTuple):
    steps: Records  # by node
    tests: Records  # by node, but filled in only for those that are neither cuts nor leaves
    shares: Floats  # by node
    routes: Ints
    answers: Floats  # row 0 is all zeros, and so are the columns that fill the last `LANES`
    starts: Ints  # each tree's root, and the end of the last
    width: int  # of an answer
    shares_first: bool
    cuts_in_a_row: int  # that a walk can expect before a test of another kind


class _Tally(NamedTuple):
    """How much has been laid out."""

    nodes: int = 0
    routes: int = 0
    answers: int = 1
    cuts: int = 0
    tests: int = 0


@kernel
def _add_tree(tree: Tree, layout: Layout, certain: Ints, tally: _Tally) -> _Tally:
    """Leaves that are sure of a class share one answer, whose row `certain` has by class."""
    first, first_route, n_answers, n_cuts, n_tests = tally
    for at in range(len(tree.nodes)):
        node, step = tree.nodes[at], layout.steps[first + at]
        layout.shares[first + at] = NOT_TAKEN if node.empty else node.share
        # The nodes that give this one's answer: itself, or its empty leaves.
        start, end = at, at + (not (node.empty and at))
        if node.test != LEAF:
            start, end = int(node.child), node.child + node.branches
            step.cut, step.link, step.attribute = np.nan, 0, node.attribute
            is_cut = node.test in (BELOW, AT_MOST) and node.threshold > -np.inf
            if is_cut and not (tree.nodes[start].empty or tree.nodes[start + 1].empty):
                step.cut = np.nextafter(node.threshold, -np.inf) if node.test == BELOW else node.threshold
                step.link = first + start
                n_cuts += 1
            else:
                test = layout.tests[first + at]
                test.test, test.threshold, test.branches = node.test, node.threshold, node.branches
                test.child, test.routes = first + start, first_route + node.routes
                n_tests += 1
        row = 0
        for leaf in range(start, end):
            if tree.nodes[leaf].test != LEAF or not (leaf == at or tree.nodes[leaf].empty):
                continue
            if not row:
                row, label, n_possible = n_answers, 0, 0
                for c in range(layout.width):
                    layout.answers[row, c] = (tree.counts[at, c] + tree.smoothing) / node.divisor
                    label += c * (layout.answers[row, c] != 0)
                    n_possible += layout.answers[row, c] != 0
                if n_possible == 1 and layout.answers[row, label] == 1:
                    row = certain[label] = certain[label] or row
                n_answers += row == n_answers
            step = layout.steps[first + leaf]
            step.cut, step.link, step.attribute = np.nan, -row, 0
    return _Tally(first + len(tree.nodes), first_route + len(tree.routes), n_answers, n_cuts, n_tests)


def layout_of(trees: Sequence[Tree]) -> Layout:
    """Of trees that one learner made for one header."""
    n_nodes, width = sum(len(tree.nodes) for tree in trees), trees[0].counts.shape[1]
    layout = Layout(
        steps=np.empty(n_nodes, _STEP),
        tests=np.empty(n_nodes, _TEST),
        shares=np.empty(n_nodes),
        routes=np.concatenate([tree.routes for tree in trees], dtype=np.int32),
        answers=np.zeros((1 + n_nodes, width + -width % LANES)),
        starts=np.zeros(len(trees) + 1, np.int64),
        width=width,
        shares_first=bool(trees[0].shares_first),
        cuts_in_a_row=0,
    )
    certain, tally = np.zeros(width, np.int64), _Tally()
    for index, tree in enumerate(trees):
        tally = _add_tree(tree, layout, certain, tally)
        layout.starts[index + 1] = tally.nodes
    layout.answers.resize((tally.answers, layout.answers.shape[1]), refcheck=False)
    return layout._replace(cuts_in_a_row=tally.cuts // (1 + tally.tests))


def answering_with(tree: Tree, numbers: Ints) -> Tree:
    """The same tree, in which each node answers with one of these numbers."""
    nodes = tree.nodes.copy()
    nodes["divisor"] = 1.0
    return tree._replace(nodes=nodes, counts=numbers[:, None].astype(float), smoothing=0.0)

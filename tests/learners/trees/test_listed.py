"""Tests that list their labels, in place of a branch for every label."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wekabridge.learners.trees.layout import layout_of
from wekabridge.learners.trees.predictor import answers
from wekabridge.learners.trees.tree import LISTED, NODE, Tree


@given(st.sets(st.integers(0, 19)).map(sorted))
def test_a_label_takes_its_own_branch_and_any_other_is_answered_by_the_parent(listed):
    nodes = np.zeros(len(listed) + 2, NODE)
    nodes[["test", "child", "branches", "routes"]][0] = LISTED, 1, len(listed) + 1, 1
    nodes["divisor"], nodes["empty"][-1] = 1.0, True
    tree = Tree(nodes, np.arange(len(nodes), dtype=float)[:, None], np.array([7, *listed], np.int32), 1)
    expected = [1 + listed.index(label) if label in listed else 0 for label in range(20)]
    assert answers(layout_of([tree]), np.arange(20.0)[:, None]).ravel().tolist() == expected

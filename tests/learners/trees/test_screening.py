"""What the quick ways to a best cut promise, against plain NumPy."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import xlogy

import wekabridge as wb
from wekabridge.compiled import kernel
from wekabridge.learners.trees.blocks import bound_blocks, new_blocks
from wekabridge.learners.trees.columns import MISSING, new_row_values
from wekabridge.learners.trees.ranking import rank_columns


@kernel
def bounds(blocks, items, row_values, counts):
    return bound_blocks(blocks, items, row_values, counts, 1e-300)


def ranked(values, classes, n_classes):
    attributes = [wb.Attribute("x"), wb.Attribute("y", "nominal", [str(c) for c in range(n_classes)])]
    columns, sorted_items = rank_columns(wb.Dataset("made", attributes, np.column_stack([values, classes])))
    return columns, sorted_items[0]


def impurities(sides):
    return xlogy(sides.sum(axis=1), sides.sum(axis=1)) - xlogy(sides, sides).sum(axis=1)


@given(st.integers(0, 10**6), st.integers(2, 12), st.sampled_from([3, 40, 10**6]), st.sampled_from([0, 1, 4]))
def test_no_cut_is_below_the_bound_of_its_block(seed, n_classes, n_values, unevenness):
    rng = np.random.default_rng(seed)
    n_rows = rng.integers(150, 1500)
    values, weights = rng.integers(n_values, size=n_rows), rng.uniform(size=n_rows) ** unevenness
    by_value = values * rng.integers(1, 40) // n_values % n_classes
    classes = np.where(
        rng.random(n_rows) < rng.choice([0, 0.05, 1]), rng.integers(n_classes, size=n_rows), by_value
    )
    columns, items = ranked(values, classes, n_classes)
    blocks, counts = new_blocks(n_rows, n_classes), np.bincount(classes, weights, n_classes)
    n_blocks = bounds(blocks, items, new_row_values(columns, weights), counts)

    order = items & 0xFFFFFFFF
    left = np.cumsum(np.eye(n_classes)[classes[order]] * weights[order, None], axis=0)
    by_position = impurities(left) + impurities(left[-1] - left)
    last_rows = np.flatnonzero(np.diff(values[order]))
    edges = blocks.edges[1 : n_blocks + 1]
    assert set(edges - 1) <= {*last_rows, n_rows - 1}
    np.testing.assert_allclose(blocks.at_edge[1 : n_blocks + 1], by_position[edges - 1], atol=1e-8)
    assert (blocks.lowest[np.searchsorted(edges, last_rows + 1)] < by_position[last_rows] + 1e-8).all()


ALIKE = st.builds(
    lambda base, steps: base * (1 + steps * 2.0**-52), st.sampled_from([1, -1]), st.integers(0, 5)
)


@given(st.lists(st.floats(-1e308, 1e308) | ALIKE | st.sampled_from([np.nan, 0.0, -0.0, 5e-324]), min_size=1))
def test_ranks_are_those_of_the_values_and_the_first_zero_gives_its_sign(values):
    values = np.array(values)
    columns, items = ranked(values, np.zeros(len(values)), 2)
    known = ~np.isnan(values)
    _, first, ranks = np.unique(values[known], return_index=True, return_inverse=True)
    assert columns.ranks[0, known].tolist() == ranks.tolist()
    assert (columns.ranks[0, ~known] == MISSING).all()
    assert columns.distinct[0, : columns.n_distinct[0]].tobytes() == values[known][first].tobytes()
    assert (items >> 32).tolist() == sorted(columns.ranks[0]) == columns.ranks[0, items & 0xFFFFFFFF].tolist()

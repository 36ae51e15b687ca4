"""The predictor, on made-up trees against the definition of an answer, and on sparse rows."""

import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, hstack

import wekabridge as wb
from wekabridge.learners.trees.layout import layout_of
from wekabridge.learners.trees.predictor import add_answers, answers
from wekabridge.learners.trees.tree import AT_MOST, BELOW, EQUALS, LABEL, LEAF, LISTED, NODE, SUBSET, Tree

NUMBERS = [-np.inf, -1.0, -5e-324, -0.0, 0.0, 5e-324, 0.5, np.nextafter(0.5, 1), np.inf]
N_LABELS = 4  # of the columns 2 and 3


def made_up_tree(rng, width, tests, shares_first):
    nodes, routes, count = np.zeros(64, NODE), [], 1
    for at, node in enumerate(nodes):
        if at >= count or count > 58 or rng.random() < 0.25:
            node["empty"] = at > 0 and rng.random() < 0.2
            continue
        test = node["test"] = rng.choice(tests)
        is_numeric = test in (BELOW, AT_MOST)
        node["attribute"] = rng.integers(2) + (0 if is_numeric else 2)
        node["threshold"] = rng.choice([*NUMBERS, np.nan]) if is_numeric else rng.integers(N_LABELS)
        own = rng.integers(2, size=N_LABELS)
        own = np.flatnonzero(own) if test == LISTED else own
        node["child"], node["routes"] = count, len(routes)
        node["branches"] = {LABEL: N_LABELS, LISTED: len(own) + 1}.get(test, 2)
        count, routes = count + node["branches"], [*routes, *own]
    counts = rng.random((64, width)) * (rng.random((64, width)) < 0.5)
    nodes["share"], nodes["divisor"] = rng.random(64), counts.max(axis=1) + (counts.max(axis=1) == 0)
    return Tree(nodes[:count], counts[:count], np.int32(routes), 64, rng.choice([0.0, 1.0]), shares_first)


def branch_taken(tree, node, value):
    own = tree.routes[node["routes"] :].tolist()
    if node["test"] == LISTED:
        listed = own[: node["branches"] - 1]
        return listed.index(value) if value in listed else len(listed)
    if node["test"] in (LABEL, SUBSET):
        return int(value) if node["test"] == LABEL else not own[int(value)]
    return not {BELOW: np.less, AT_MOST: np.less_equal, EQUALS: np.equal}[node["test"]](
        value, node["threshold"]
    )


def defined_answer(tree, row, at=0, parent=0, share=1.0):
    node = tree.nodes[at]
    if node["test"] == LEAF:
        source = parent if node["empty"] else at
        return share * ((tree.counts[source] + tree.smoothing) / tree.nodes["divisor"][source])
    if not np.isnan(value := row[node["attribute"]]):
        return defined_answer(tree, row, node["child"] + branch_taken(tree, node, value), at, share)
    total = np.zeros(tree.counts.shape[1])
    for child in range(node["child"], node["child"] + node["branches"]):
        part = tree.nodes["share"][child]
        if tree.nodes["empty"][child]:
            continue
        if tree.shares_first:
            total += defined_answer(tree, row, child, at, share * part)
        else:
            total += part * defined_answer(tree, row, child, at)
    return total


@given(
    st.integers(0, 2**32),
    st.integers(1, 9),
    st.sampled_from([[BELOW], [AT_MOST], [BELOW, AT_MOST, LABEL, EQUALS, SUBSET, LISTED]]),
    st.booleans(),
)
def test_any_trees_give_the_sum_of_their_defined_answers(seed, width, tests, shares_first):
    rng = np.random.default_rng(seed)
    trees = [made_up_tree(rng, width, tests, shares_first) for _ in range(rng.integers(1, 4))]
    rows = np.column_stack([rng.choice(NUMBERS, (12, 2)), rng.integers(N_LABELS, size=(12, 2))])
    rows[rng.random(rows.shape) < rng.choice([0, 0.3, 1])] = np.nan
    expected = np.array([sum(defined_answer(tree, row) for tree in trees) for row in rows])
    chosen = rng.integers(12, size=rng.choice([0, 1, 30, 700]))
    for cells in (rows[chosen], csr_array(rows[chosen])):
        np.testing.assert_array_equal(answers(layout_of(trees), cells), expected[chosen])


def test_a_row_may_reach_more_leaves_than_the_work_space_holds():
    nodes = np.zeros(2**16 - 1, NODE)
    inner = np.arange(2**15 - 1)
    nodes["test"][inner], nodes["child"][inner], nodes["branches"][inner] = BELOW, 2 * inner + 1, 2
    nodes["share"], nodes["divisor"] = 0.5, 1.0
    tree = Tree(nodes, np.arange(len(nodes), dtype=float)[:, None], np.zeros(0, np.int32), 15)
    first, last = len(inner), len(nodes) - 1
    totals, n_cast = np.zeros((3, 1)), np.zeros(3)
    add_answers(layout_of([tree, tree]), np.array([[-1], [np.nan], [1]]), totals, n_cast)
    assert (totals.ravel().tolist(), n_cast.tolist()) == ([2 * first, first + last, 2 * last], [2, 2, 2])


@pytest.mark.parametrize("name", ["labor", "cpu"])
@pytest.mark.parametrize("scheme", ["REPTree", "RandomForest -I 5", "Bagging -I 3"])
def test_a_row_of_a_large_batch_gets_the_answer_that_it_gets_in_a_small_one(scheme, name):
    data = wb.example(name)
    model = wb.parse_scheme(scheme).fit(data).model_
    chosen = np.random.default_rng(0).integers(len(data), size=30_001)
    np.testing.assert_array_equal(model.distributions(data.take(chosen)), model.distributions(data)[chosen])


@pytest.mark.parametrize("scheme", ["J48 -A", "RandomForest -I 5", "Bagging -I 3", "NBTree"])
def test_threads_may_share_a_model_and_predicting_leaves_its_pickle_as_it_was(scheme):
    data = wb.example("labor")
    model = wb.parse_scheme(scheme).fit(data)
    before = pickle.dumps(model.model_)
    rows = [data.take(np.arange(start, 3000) % len(data)) for start in range(8)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(model.predict_proba, rows))
    assert len(pickle.dumps(model.model_)) == len(before)
    for part, answer in zip(rows, found, strict=True):
        np.testing.assert_array_equal(answer, pickle.loads(before).distributions(part))


@pytest.mark.parametrize(
    "scheme",
    ["J48 -U", "RandomForest -I 3 -num-slots 2", "Bagging -I 2 -W RandomTree", "AdaBoostM1 -I 3 -W J48"],
)
def test_sparse_rows_get_the_same_answers_without_being_made_dense(scheme):
    rng = np.random.default_rng(0)
    places = rng.integers(10_000, size=100_000), rng.integers(4_997, size=100_000)
    noise = csr_array((rng.random(100_000), places), shape=(10_000, 4_997))
    X = hstack([csr_array(rng.choice([0, 1, np.nan], (10_000, 3))), noise], "csr")
    model = wb.parse_scheme(scheme).fit(
        X[:100], (X[:100, :1].toarray().ravel() > 0) ^ (rng.random(100) < 0.2)
    )
    data = wb.Dataset.from_scipy(X)
    expected = model.predict_proba(X[::37].toarray())
    assert len(np.unique(expected)) > 2
    for rows in (X, data):
        tracemalloc.start()
        found, (_, peak) = model.predict_proba(rows), tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < 8 * X.shape[0] * X.shape[1] / 10
        np.testing.assert_array_equal(found[::37], expected)

"""Sparse, wide and long data, and columns of many labels, against live Weka."""

import tracemalloc

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

import wekabridge as wb
from tests.support.parity import assert_same_as_weka, needing_weka
from tests.support.schemes import fit
from wekabridge.cli.main import main
from wekabridge.data import dense
from wekabridge.learners.trees import growth, ranking
from wekabridge.learners.trees.ranking import is_worth_keeping_sparse
from wekabridge.learners.trees.tree import LISTED

KINDS = ["plain", "whole weights", "fractional weights", "missing", "numeric class", "many classes"]
OF_ANY_CLASS = ["RandomTree", "RandomTree -N 3 -K 20", "RandomForest -I 3 -O", "REPTree", "REPTree -P -M 1"]
J48 = ["J48", "J48 -U -M 1 -J", "J48 -B -M 0", "J48 -R"]


def cases(schemes):
    return [
        needing_weka(scheme, kind)
        for scheme in schemes
        for kind in KINDS
        if kind != "numeric class" or scheme in OF_ANY_CLASS
    ]


def table(inputs, signal, kind, rng, labels=()):
    """The first inputs are nominal, with as many labels as `labels` says."""
    n_rows, n_classes = len(inputs), 11 if kind == "many classes" else 3
    target = signal + rng.normal(size=n_rows) * signal.std() / 3
    attributes = [
        wb.Attribute(f"n{at}", "nominal", [f"v{v}" for v in range(n)]) for at, n in enumerate(labels)
    ]
    attributes += [wb.Attribute(f"x{at}") for at in range(len(labels), inputs.shape[1])]
    if kind == "numeric class":
        attributes.append(wb.Attribute("y"))
    else:
        attributes.append(wb.Attribute("y", "nominal", [f"c{c}" for c in range(n_classes)]))
        target = target.argsort().argsort() * n_classes // n_rows
    if kind == "missing":
        inputs = np.where((inputs != 0) & (rng.random(inputs.shape) < 0.1), np.nan, inputs)
    weights = {"whole weights": rng.integers(1, 5, n_rows), "fractional weights": rng.uniform(0.2, 2, n_rows)}
    return wb.Dataset("made", attributes, np.column_stack([inputs, target]), weights=weights.get(kind))


def sparse_table(seed, kind):
    """Columns from empty to full. Some stored cells are 0 or -0, and some are too close to cut between."""
    rng = np.random.default_rng(seed)
    inputs = rng.choice([-2.5, -1, -1e-6, -0.0, 1, 1 + 1e-6, 1 + 1e-12, 2, 7], (400, 150))
    inputs[:, :10] = rng.integers(3, size=(400, 10))
    filled = rng.choice([0, 0.004, 0.02], 150)
    filled[8:14] = 0.3, 0.1, 1, 0.4, 0.2, 0.1
    stored = rng.random(inputs.shape) < filled
    inputs = np.where(stored, inputs, 0.0)
    data = table(inputs, inputs @ rng.normal(size=150), kind, rng, [3] * 10)
    places = np.column_stack([stored, np.ones(400, bool)]).nonzero()
    cells = csr_array((data.matrix[places], places), shape=data.matrix.shape)
    return data.replace(cells=cells, sparse_rows=rng.random(400) < 0.9)


@pytest.mark.parametrize(("scheme", "kind"), cases(J48 + OF_ANY_CLASS))
def test_sparse_data(scheme, kind):
    for seed in range(2):
        data = sparse_table(seed, kind)
        assert is_worth_keeping_sparse(data)
        assert_same_as_weka(scheme, data)


@pytest.mark.parametrize("scheme", ["J48 -M 0 -U", "RandomTree -M 0.001", "REPTree -I 1"])
def test_sparse_rows_that_weigh_nothing_give_the_tree_of_dense_ones(scheme):
    for seed in range(4):
        data = sparse_table(seed, "plain")
        data = data.replace(weights=np.random.default_rng(seed).integers(3, size=len(data)))
        assert fit(scheme, data).text() == fit(scheme, data.replace(cells=data.matrix)).text()


@pytest.mark.parametrize("scheme", ["J48 -M 20", "RandomForest -I 2 -depth 5", "REPTree -L 3"])
def test_sparse_data_is_not_made_dense(scheme):
    rng, size = np.random.default_rng(0), 4000
    attributes = [*(wb.Attribute(f"x{at}") for at in range(size - 1)), wb.Attribute("y", "nominal", "ab")]
    cells = random_array((size, size), density=0.002, rng=rng, format="lil")
    cells[:, -1] = cells[:, [0]] = rng.integers(2, size=(size, 1))
    data = wb.Dataset("made", attributes, csr_array(cells))
    fit(scheme, data.take(slice(100)))  # any compiling is not counted
    tracemalloc.start()
    try:
        fit(scheme, data)
        assert tracemalloc.get_traced_memory()[1] < size * size  # a byte for each cell
    finally:
        tracemalloc.stop()


def test_sparse_data_that_is_too_large_as_a_matrix_stays_sparse_or_is_refused(monkeypatch):
    data = sparse_table(0, "plain").take_columns([*range(8, 14), -1])
    assert not is_worth_keeping_sparse(data)
    as_matrix = fit("J48", data).text()
    monkeypatch.setattr(dense, "MOST_DENSE_CELLS", 2000)
    assert fit("J48", data).text() == as_matrix
    for scheme in ("PART", "OneR", "JRip", "DecisionStump", "SimpleCart", "NBTree"):
        with pytest.raises(wb.DataError, match="400 rows by 7 attributes are over its limit of 2,000 cells"):
            fit(scheme, data)


def test_a_lack_of_memory_for_sparse_data_names_the_likely_cause_once(monkeypatch, tmp_path, capsys):
    wb.write(sparse_table(0, "missing"), tmp_path / "sparse.arff")
    monkeypatch.setattr(ranking, "dense_cells", lambda data: np.empty(2**57))
    assert main(["evaluate", str(tmp_path / "sparse.arff"), "-m", "Bagging"]) == 2
    assert capsys.readouterr().err.count("Most learners make sparse data dense") == 1


@pytest.mark.parametrize(("scheme", "kind"), cases(OF_ANY_CLASS[:3]))
def test_a_few_random_trees_on_many_columns(scheme, kind):
    rng = np.random.default_rng(1)
    inputs = rng.normal(size=(150, 400))
    inputs[:, :40], inputs[:, 40:200] = rng.integers(4, size=(150, 40)), inputs[:, 40:200].round(1)
    inputs[:, 200:300] = 1.7e12 + inputs[:, 200:300].round(2)
    assert_same_as_weka(scheme, table(inputs, inputs[:, 30:50].sum(axis=1), kind, rng, [4] * 40))


@pytest.mark.parametrize(("scheme", "kind"), cases([*J48, *OF_ANY_CLASS[2:4]]))
def test_long_lists_with_few_ties_and_with_gaps_too_narrow_to_cut(scheme, kind):
    rng = np.random.default_rng(2)
    inputs = rng.normal(size=(3000, 6))
    signal = inputs @ [1, 1, 0.5, 0.3, 0.1, 0]
    inputs[:, 1], inputs[:, 2], inputs[:, 3] = inputs[:, 1] / 300, inputs[:, 2].round(3), inputs[:, 3].round()
    assert_same_as_weka(scheme, table(inputs, signal, kind, rng))


def table_of_many_labels(kind, n_rows=300, n_labels=200):
    rng = np.random.default_rng(3)
    inputs = np.column_stack([rng.integers(n_labels, size=(n_rows, 2)), rng.normal(size=n_rows)])
    return table(inputs, inputs[:, 0] % 3 + inputs[:, 2], kind, rng, [n_labels] * 2)


@pytest.mark.parametrize(("scheme", "kind"), cases([*OF_ANY_CLASS[:3], "RandomTree -U -B"]))
def test_random_trees_on_columns_of_many_labels(scheme, kind):
    data = table_of_many_labels(kind)
    assert_same_as_weka(scheme, data)
    tests = np.concatenate([view.tree.nodes["test"] for view in fit(scheme, data).tree_views()])
    assert (LISTED in tests) == ("-N" not in scheme)


def test_a_tree_of_too_many_branches_is_refused_by_the_name_of_its_column(monkeypatch):
    monkeypatch.setattr(growth, "MOST_SPARE_NODES", 1000)
    data = table_of_many_labels("plain", 1000, 300).take_columns([0, 1, 3])
    with pytest.raises(wb.DataError, match=r"attribute 'n[01]' makes the tree too large: .* 300 branches"):
        fit("REPTree -M 1", data)

"""What holds for the native learners without Weka to ask."""

import signal
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekabridge as wb
from tests.support.random_data import hard_data, large_data

LEARNERS = ["J48", "SimpleCart -U", "RandomTree", "RandomForest -I 3", "REPTree", "NBTree"]


def chain(levels, run):
    """Runs of alternating classes along one attribute, which a tree can only peel off one at a time."""
    x = np.arange(float(levels * run))
    return x[:, None], (x // run % 2).astype(int)


@pytest.mark.parametrize(
    ("scheme", "run"), [("J48", 40), ("SimpleCart", 4), ("RandomTree", 1), ("REPTree -P", 2)]
)
def test_a_tree_thousands_of_levels_deep_trains_prints_and_predicts(scheme, run):
    X, y = chain(2500, run)
    tree = wb.parse_scheme(scheme).fit(X, y)
    assert max(line.count("|") for line in tree.to_text().split("\n")) == 2498
    assert (tree.predict(X) == y).all()
    assert tree.predict_proba([[np.nan]])[0] == pytest.approx([0.5, 0.5])


@given(
    st.integers(0, 10**6),
    st.sampled_from(["J48", "J48 -B -A", "RandomTree", "RandomForest -I 3", "REPTree -I 1", "NBTree"]),
)
def test_probabilities_add_up_to_one(seed, scheme):
    data = hard_data(seed).replace(weights=None)
    probabilities = wb.parse_scheme(scheme).fit(data).predict_proba(data)
    assert probabilities.min() >= -1e-12
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-4)


@given(st.integers(0, 10**6), st.booleans())
def test_a_forest_does_not_depend_on_the_number_of_threads(seed, numeric_class):
    data = hard_data(seed, numeric_class=numeric_class)
    one, three = (wb.RandomForest(n_estimators=7, n_jobs=n, print_trees=True).fit(data) for n in (1, 3))
    assert one.to_text() == three.to_text()
    np.testing.assert_array_equal(one.model_.distributions(data), three.model_.distributions(data))


def test_threads_share_out_the_rows_to_predict():
    data = large_data(3000, missing=0.1)
    one, two = (wb.RandomForest(n_estimators=4, n_jobs=n).fit(data) for n in (1, 2))
    np.testing.assert_array_equal(one.predict_proba(data), two.predict_proba(data))


def test_missing_value_is_shared_between_branches():
    tree = wb.J48().fit(wb.example("weather.nominal"))
    day = wb.example("weather.nominal").to_pandas()[:1].assign(outlook=None, humidity="high", windy="FALSE")
    assert dict(zip(tree.classes_, tree.predict_proba(day)[0], strict=True)) == pytest.approx(
        {"no": 5 / 14, "yes": 9 / 14}
    )


@pytest.mark.parametrize("scheme", LEARNERS)
def test_training_leaves_the_data_as_it_was(scheme):
    data = hard_data(3, missing_classes=False)
    cells, weights = data.cells.copy(), data.weights.copy()
    wb.parse_scheme(scheme).fit(data).predict(data)
    np.testing.assert_array_equal(data.cells, cells)
    np.testing.assert_array_equal(data.weights, weights)


def two_columns(attribute, values, classes="abababab", **options):
    target = wb.Attribute("y", "nominal", "ab")
    labels = [{"a": 0, "b": 1, "?": np.nan}[c] for c in classes]
    return wb.Dataset(
        "made", [attribute, target], np.column_stack([np.resize(values, len(labels)), labels]), **options
    )


X = wb.Attribute("x")


@pytest.mark.parametrize(
    ("scheme", "data", "cause"),
    [
        (
            "J48",
            two_columns(wb.Attribute("note", "string"), [0.0], pools={0: ["t"]}),
            "string attribute 'note'",
        ),
        ("J48", two_columns(X, [1.0]).with_class("x"), "numeric attribute 'x'"),
        ("J48", two_columns(wb.Attribute("x", weight=2), [1.0]), "weight of attribute 'x'"),
        ("J48", two_columns(X, [1.0], weights=np.r_[np.ones(7), -1]), "row 8 has -1"),
        ("J48", two_columns(X, [np.inf, np.nan, 1]), "both infinite and missing"),
        ("J48 -M 1 -J", two_columns(X, [1e308, 1.7e308]), "without end"),
        ("J48 -R -N 9", two_columns(X, [1.0]), "9 folds"),
        ("RandomTree", two_columns(wb.Attribute("e", "nominal"), [np.nan]), "no labels"),
        ("RandomTree", two_columns(X, [np.inf]).with_class("x"), "infinity"),
        ("RandomForest", two_columns(X, [1.0], "????"), "rows with a class"),
        ("REPTree -N 9", two_columns(X, [1.0]), "9 or more rows"),
        ("REPTree", two_columns(X, [1.0], weights=np.zeros(8)), "weight is above zero"),
        ("NBTree", two_columns(X, [1.0]).with_class("x"), "numeric attribute 'x'"),
        ("SimpleCart", two_columns(wb.Attribute("d", "date"), [0.0]), "date attribute 'd'"),
        ("SimpleCart", two_columns(X, [1.0], "abab?bab"), "row 5 has none"),
        ("SimpleCart", two_columns(X, [1.0], "ababa"), "too few rows"),
    ],
)
def test_unusable_data_is_refused_with_the_cause(scheme, data, cause):
    with pytest.raises(wb.DataError, match=cause):
        wb.parse_scheme(scheme).fit(data)


def test_a_reptree_leaf_whose_rows_weigh_nothing_lets_its_parent_answer():
    colour = wb.Attribute("colour", "nominal", "rgb")
    data = two_columns(colour, [0.0, 1, 0, 1, 0, 1, 0, 2], weights=np.r_[np.ones(7), 0])
    tree = wb.parse_scheme("REPTree -P").fit(data)
    assert tree.predict_proba(data)[-1].tolist() == [4 / 7, 3 / 7]


def test_nbtree_does_not_depend_on_a_scale_at_which_bins_print_alike():
    data = wb.example("iris").take(np.random.default_rng(0).permutation(150)[:29])
    tiny = data.replace(cells=data.matrix * ([2.0**-40] * 4 + [1]))
    expected = wb.parse_scheme("NBTree").fit(data).predict_proba(data)
    np.testing.assert_array_equal(wb.parse_scheme("NBTree").fit(tiny).predict_proba(tiny), expected)


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_ctrl_c_stops_a_long_fit(n_jobs):
    program = f"""
import wekabridge as wb
from tests.support.random_data import large_data
data = large_data(20_000, missing=0.1)
wb.RandomForest(n_estimators=1).fit(data)
print("started", flush=True)
wb.RandomForest(n_estimators=20_000, n_jobs={n_jobs}).fit(data)
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as fit:
        try:
            assert fit.stdout.readline() == b"started\n"
            with pytest.raises(subprocess.TimeoutExpired):
                fit.wait(0.5)
            fit.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in fit.communicate(timeout=60)[1]
        finally:
            fit.kill()


@pytest.mark.parametrize("scheme", ["J48", "RandomTree", "NBTree"])
def test_a_row_gets_the_same_answer_alone_as_among_rows_that_reach_every_leaf(scheme):
    data = large_data(1500, missing=0.05)
    model, cells = wb.parse_scheme(scheme).fit(data).model_, data.to_numpy()
    cells[100:700:2] = np.nan
    tested = data.replace(cells=cells)
    alone = [model.distributions(tested.take(slice(row, row + 1)))[0] for row in range(len(tested))]
    np.testing.assert_array_equal(model.distributions(tested), alone)

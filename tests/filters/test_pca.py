import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import wekabridge as wb
from tests.support.live_filters import ask, assert_same_table
from tests.support.parity import four_rows_in_five
from tests.support.schemes import fit_filter
from wekabridge.evaluation.protocols import plan

KNOWN = [
    ("iris", 4, 2, 2, 2.91082),
    ("ionosphere", 33, 23, 24, 8.81214),
    ("labor", 26, 16, 9, 5.10432),
    ("anneal.ORIG", 38, 23, 1, 3.92189),
    ("credit-g", 59, 42, 1, 3.89455),
    ("mushroom", 112, 59, 41, 10.00136),
    ("zoo", 116, 94, 59, 5.68053),
]


@pytest.mark.parametrize(("name", "columns", "kept", "kept_unscaled", "largest"), KNOWN)
def test_known_sizes_and_eigenvalues(load, name, columns, kept, kept_unscaled, largest):
    fitted, _ = fit_filter("PCA", load(name))
    assert fitted.loadings.shape == (columns, kept)
    assert fitted.eigenvalues[0] == pytest.approx(largest, abs=5e-6)
    assert fit_filter("PCA -C", load(name))[0].loadings.shape[1] == kept_unscaled


def test_iris_has_wekas_names_and_signs():
    _, rows = fit_filter("PCA", wb.example("iris"))
    assert rows.rows()[0] == pytest.approx([2.256981, 0.504015, "Iris-setosa"], abs=5e-7)
    assert [attribute.name for attribute in rows.attributes[:2]] == [
        "-0.581petallength-0.566petalwidth-0.522sepallength+0.263sepalwidth",
        "0.926sepalwidth+0.372sepallength+0.065petalwidth+0.021petallength",
    ]


@pytest.mark.weka
@pytest.mark.parametrize("options", ["", "-C -A -1 -R 2", "-M 2 -A 3"])
@pytest.mark.parametrize("name", [*range(20), "labor", "ionosphere", "zoo"])
def test_the_weka_backend_gives_wekas_table_to_the_last_bit(load, name, options):
    data = load(name)
    fitted, rows = fit_filter(f"PCA {options}", four_rows_in_five(data), "weka")
    trained, unseen = ask("filtered", fitted.scheme.option_string, four_rows_in_five(data), data)
    assert_same_table(rows, trained)
    assert_same_table(fitted.transform(data), unseen)


def repeated_eigenvalues(fitted):
    """The places of each run of equal eigenvalues."""
    steps = -np.diff(fitted.eigenvalues) > 1e-9 * fitted.eigenvalues[0]
    return np.split(np.arange(len(fitted.eigenvalues)), np.flatnonzero(steps) + 1)


@pytest.mark.weka
@pytest.mark.parametrize("name", [*range(20), *wb.example_names(), "zoo", "balance-scale", "vowel"])
def test_native_values_are_wekas_up_to_sign_or_up_to_rotation_where_eigenvalues_repeat(load, name):
    data = load(name)
    fitted, rows = fit_filter("PCA -R 2", data)
    (theirs,) = ask("filtered", fitted.scheme.option_string, data)
    assert rows.matrix.shape == theirs.matrix.shape
    for places in repeated_eigenvalues(fitted):
        ours, wekas = rows.matrix[:, places], theirs.matrix[:, places]
        left, _, right = np.linalg.svd(ours.T @ wekas)  # the nearest rotation; for one column, a sign
        np.testing.assert_allclose(ours @ left @ right, wekas, rtol=0, atol=1e-9)
    assert fit_filter("PCA", data)[1].matrix.shape == fit_filter("PCA", data, "weka")[1].matrix.shape


@pytest.mark.weka("SimpleCart")
def test_the_first_studys_figures_need_wekas_signs_and_the_learners_own_seed():
    data = wb.example("ionosphere")
    figures = [
        wb.evaluate(learner, data, filter="PCA", split=66, backend="weka").percent_correct
        for learner in ("J48", "SimpleCart", "RandomForest")
    ]
    assert figures == pytest.approx([88.2353, 89.0756, 94.1176], abs=5e-5)


def test_the_first_studys_split_keeps_21_components_with_all_but_one_of_wekas_signs():
    (fold,) = plan(wb.example("ionosphere"), split=66)
    loadings = fit_filter("PCA", fold.train)[0].loadings.T
    signs = ["+" if component[np.abs(component).argmax()] > 0 else "-" for component in loadings]
    assert sum(a == b for a, b in zip(signs, "-++++--+------+-++-++", strict=True)) >= 20


@pytest.mark.weka
def test_rounding_in_a_filled_mean_keeps_a_column_as_in_weka():
    cells = np.array([[0.1, 0.0, 1, 0], [0.1, -0.0, 2, 1], [0.1, 0.0, 4, 0], [np.nan, 0.0, 3, 1]])
    data = wb.Dataset.from_numpy(cells, ["filled", "zeros", "x", "y"])
    fitted, rows = fit_filter("PCA -R 2", data, "weka")
    assert fitted.columns == ["filled", "zeros", "x"]
    assert_same_table(rows, *ask("filtered", fitted.scheme.option_string, data))


def test_the_number_of_threads_changes_no_bit():
    wide = wb.Dataset.from_numpy(np.random.default_rng(0).normal(size=(400, 300)))
    fit_filter("PCA", wide)  # loads the libraries, which a limit must find
    results = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            results.append(fit_filter("PCA", wide)[1].matrix)
    np.testing.assert_array_equal(*results)

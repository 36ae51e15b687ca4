import numpy as np
import pytest

import wekabridge as wb
from tests.support.live_filters import ask, unweighted
from tests.support.schemes import fit, fit_filter
from wekabridge.filters.projection.draws import random_matrix

KNOWN = [
    ("iris", "gaussian", 4, 4, [-0.897674, 1.028611, -1.336794], 147, 9),
    ("iris", "sparse", 4, 4, [-0.897674, 1.028611, -1.336794], 147, 9),
    ("ionosphere", "gaussian", 33, 17, [0.361039, 0.578761, 0.141839], 340, 23),
    ("ionosphere", "sparse", 33, 17, [-0.027482, 0.433002, -0.589856], 341, 19),
    ("labor", "gaussian", 26, 13, [-1.777564, 0.685814, -0.113134], 55, 9),
    ("sonar", "sparse", 60, 30, [-0.296490, -0.559127, -0.609419], 194, 25),
]


@pytest.mark.parametrize(("name", "projection", "columns", "rank", "first", "kept", "size"), KNOWN)
def test_known_answers(load, name, projection, columns, rank, first, kept, size):
    data = load(name)
    model = fit("J48", data, filter=f"RMPOD -projection {projection}")
    fitted, rows = fit_filter(model.filter.scheme.option_string, data)
    assert (len(rows.attributes) - 1, fitted.rank, len(rows), model.tree_size) == (columns, rank, kept, size)
    assert fitted.transform(data).matrix[0, :3] == pytest.approx(first, abs=5e-7)
    assert f"Removed {len(data) - kept} of {len(data)} training rows" in model.text()
    assert model.model.text() == fit("J48", rows).text()


@pytest.mark.parametrize("name", ["ionosphere", "credit-g", "soybean"])
def test_the_training_rows_are_projected_on_the_sketched_range_and_a_second_time_changes_nothing(name):
    data = wb.example(name)
    fitted, rows = fit_filter("RMPOD -outliers none", data)
    encoded = fitted.encode_rows(data)
    sketch = random_matrix(encoded.shape[1], fitted.rank + 10, 42, None)
    basis = np.linalg.svd(encoded @ sketch, full_matrices=False)[0][:, : fitted.rank]
    np.testing.assert_allclose(rows.matrix[:, :-1], basis @ basis.T @ encoded, rtol=0, atol=1e-11)
    whole = fitted.to_basis @ fitted.from_basis
    np.testing.assert_allclose(whole @ whole, whole, rtol=0, atol=1e-12)


def test_the_rank_is_lowered_to_that_of_the_rows():
    data = wb.example("ionosphere").take(slice(6))
    fitted, rows = fit_filter("RMPOD -outliers none", data)
    assert fitted.rank == 5
    np.testing.assert_allclose(rows.matrix[:, :-1], fitted.encode_rows(data), atol=1e-12)


@pytest.mark.weka
@pytest.mark.parametrize("seed", range(12))
def test_the_rows_that_stay_are_those_of_wekas_remove_misclassified(seed):
    data = unweighted(seed)
    fitted, rows = fit_filter("RMPOD", data)
    remover = "weka.filters.unsupervised.instance.RemoveMisclassified -W weka.classifiers.trees.J48 -F 0 -I 0"
    (theirs,) = ask("filtered", remover, fitted.transform(data))
    np.testing.assert_array_equal(rows.matrix, theirs.matrix)


@pytest.mark.parametrize("projection", ["gaussian", "sparse"])
def test_shuffled_labels_score_at_chance_unless_outliers_are_removed_before_the_folds(projection):
    data, filter, honest, leaky = wb.example("ionosphere"), f"RMPOD -projection {projection}", [], []
    for seed in range(4):
        cells = data.to_numpy()
        cells[:, -1] = np.random.default_rng(seed).permutation(len(data)) % 2
        shuffled = data.replace(cells=cells)
        result = wb.evaluate("J48", shuffled, filter=filter)
        assert result.total == len(data)
        honest.append(result.percent_correct)
        leaky.append(wb.evaluate("J48", fit_filter(filter, shuffled)[1]).percent_correct)
    assert np.mean(honest) == pytest.approx(50, abs=4)  # three standard errors
    assert np.mean(leaky) > 60

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import BaggingClassifier
from sklearn.model_selection import GridSearchCV

import wekabridge as wb

BACKENDS = ["native", pytest.param("weka", marks=pytest.mark.weka)]


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_dataset_pandas_and_polars_give_one_model(backend):
    data = wb.example("credit-g")
    polars = data.to_polars()
    inputs = [(data,), data.to_xy(), (polars.drop("class"), polars["class"])]
    texts = {wb.RandomTree(backend=backend).fit(*given).to_text() for given in inputs}
    assert texts == {wb.RandomTree().fit(data).to_text()}


@pytest.mark.parametrize("backend", BACKENDS)
def test_classes_are_sorted_and_the_probabilities_follow_them(backend):
    X, y = wb.example("weather.nominal").to_xy()
    assert list(y.cat.categories) == ["yes", "no"]
    tree = wb.J48(backend=backend).fit(X, y)
    assert tree.classes_.tolist() == ["no", "yes"]
    assert tree.predict_proba(X)[:, 1].tolist() == (y == "yes").tolist()
    assert tree.predict(X).tolist() == y.tolist()


def test_a_tie_goes_to_the_label_that_was_declared_first():
    y = pd.Categorical(["z", "a"], categories=["z", "a"])
    assert wb.J48().fit([[0], [0]], y).predict([[0]]).tolist() == ["z"]


def test_columns_and_labels_are_matched_by_name():
    X, y = wb.example("credit-g").to_xy()
    tree = wb.J48().fit(X, y)
    retyped = X.iloc[:, ::-1].astype(dict.fromkeys(X.select_dtypes("category"), str))
    np.testing.assert_array_equal(tree.predict_proba(retyped), tree.predict_proba(X))


def test_sample_weights_are_row_weights():
    data = wb.example("labor")
    weights = np.linspace(0.2, 2, len(data))
    expected = wb.J48().fit(data.replace(weights=weights)).to_text()
    assert expected != wb.J48().fit(data).to_text()
    assert wb.J48().fit(*data.to_xy(), sample_weight=weights).to_text() == expected
    assert wb.J48().fit(data, sample_weight=weights).to_text() == expected


def test_a_declared_numeric_class_is_predicted_as_a_number():
    data = wb.example("cpu")
    X, y = data.to_xy()
    expected = wb.RandomForestRegressor(n_estimators=5).fit(X, y.to_numpy()).predict(X)
    for given in [(data,), (X, y)]:
        forest = wb.RandomForest(n_estimators=5).fit(*given)
        np.testing.assert_array_equal(forest.predict(X), expected)
        assert forest.score(data) == forest.score(X, y) > 0.9
        with pytest.raises(wb.DataError, match="numeric attribute 'class'"):
            wb.J48().fit(*given)


def test_plain_numbers_are_labels_and_never_regressed_by_accident():
    X, y = wb.example("cpu").to_xy()
    forest = wb.RandomForest(n_estimators=5).fit(X, np.where(y > 50, 1.0, 0.0))
    assert set(forest.predict(X)) == {0, 1}
    with pytest.raises(wb.DataError, match="RandomForestRegressor"):
        forest.fit(X, y.to_numpy() + 0.5)


def test_labels_of_mixed_types_are_refused():
    with pytest.raises(wb.DataError, match="mixes text and numbers"):
        wb.J48().fit([[0], [1]], ["a", 1])


@pytest.mark.parametrize("backend", BACKENDS)
def test_j48_on_a_dataset_without_rows_is_one_empty_leaf(backend):
    tree = wb.J48(backend=backend).fit(wb.example("iris").header())
    assert "\n: Iris-setosa (0.0)\n" in tree.to_text()
    assert not tree.predict_proba(wb.example("iris")).any()


def test_an_unclassified_row_is_none():
    X = pd.DataFrame({"colour": pd.Categorical(["red", "blue"] * 2, categories=["red", "blue", "green"])})
    tree = wb.RandomTree(allow_unclassified=True).fit(X, [1, 2, 1, 2])
    assert tree.predict(pd.DataFrame({"colour": ["blue", "green"]})).tolist() == [2, None]


def test_changing_a_parameter_does_not_change_the_fitted_model():
    tree = wb.J48().fit(wb.example("iris"))
    text = tree.to_text()
    assert tree.set_params(unpruned=True, binary_splits=True).to_text() == text


def test_the_out_of_bag_score_is_the_printed_accuracy():
    forest = wb.RandomForest(oob_score=True, n_estimators=20).fit(wb.example("glass"))
    assert f" {100 * forest.oob_score_:.4f} %" in forest.to_text()
    assert not hasattr(wb.RandomForest(n_estimators=1).fit(wb.example("glass")), "oob_score_")


def test_j48_takes_the_seed_that_an_ensemble_gives_it():
    X, y = wb.example("ionosphere").to_xy()
    bagged = BaggingClassifier(wb.J48(), n_estimators=3, random_state=0).fit(X, y)
    assert len({tree.to_text() for tree in bagged.estimators_}) == 3


@pytest.mark.weka
def test_a_search_in_two_processes_scores_alike_on_both_backends():
    X, y = wb.example("labor").to_xy()
    grid = {"backend": ["native", "weka"], "min_samples_leaf": [2, 30]}
    search = GridSearchCV(wb.J48(), grid, cv=3, n_jobs=2, error_score="raise").fit(X, y)
    native, weka = search.cv_results_["mean_test_score"].reshape(2, 2).tolist()
    assert native == weka
    assert native[0] != native[1]


@pytest.mark.weka
def test_any_weka_classifier_fits_pickles_and_evaluates():
    data = wb.example("iris")
    machine = wb.WekaClassifier("weka.classifiers.functions.SMO -C 2").fit(*data.to_xy())
    copy = pickle.loads(pickle.dumps(machine))
    assert copy.to_text().startswith("SMO")
    np.testing.assert_array_equal(copy.predict_proba(data), machine.predict_proba(data))
    result = wb.evaluate(machine, data, folds=3)
    assert result.percent_correct > 90
    assert "Weka 3.9.7" in str(result)

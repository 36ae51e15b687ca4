"""scikit-learn's estimators and pipelines in `evaluate` and `experiment`."""

import threading

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline as make_sampling_pipeline
from numpy.testing import assert_array_equal, assert_equal
from scipy.sparse import csr_array, issparse
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import FixedThresholdClassifier, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC

import wekabridge as wb
from tests.support.experiments import untimed
from tests.support.made_up import reviews
from tests.support.random_data import hard_data
from wekabridge.jvm.scoring import weka_figures

IRIS, CREDIT = wb.example("iris"), wb.example("credit-g").take(slice(200))


@pytest.mark.parametrize(
    ("estimator", "name"),
    [
        (make_pipeline(StandardScaler(), LogisticRegression()), "diabetes"),
        (make_pipeline(StandardScaler(), wb.J48()), "iris"),
        (make_sampling_pipeline(SMOTE(random_state=1), GaussianNB()), "diabetes"),
        (SVC(), "iris"),
        (KNeighborsClassifier(2), "glass"),  # it has ties, and labels that are not declared in sorted order
        (FixedThresholdClassifier(GaussianNB(), threshold=0.1), "diabetes"),
        (make_pipeline(make_column_transformer((OneHotEncoder(), ["housing"])), GaussianNB()), "credit-g"),
        (Ridge(), "cpu"),
        (wb.J48(), "labor"),
    ],
)
def test_the_rows_predictions_are_those_of_cross_val_predict(estimator, name):
    data, folds = wb.example(name), wb.WekaFolds(4, random_state=7)
    result, (X, y) = wb.evaluate(estimator, data, folds=4, seed=7), data.to_xy()
    rows = result.to_pandas()
    assert rows["row"].tolist() == list(range(1, len(data) + 1))
    assert rows["actual"].tolist() == y.tolist()
    assert rows["predicted"].tolist() == cross_val_predict(estimator, X, y, cv=folds).tolist()
    for number, (_, test) in enumerate(folds.split(X, y), 1):
        assert set(rows.index[rows["fold"] == number]) == set(test)
    if result.labels:
        assert result.correct == (rows["predicted"] == y).sum()
    if hasattr(estimator, "predict_proba") and name != "labor":  # for which scikit-learn recodes the labels
        expected = cross_val_predict(estimator, X, y, cv=folds, method="predict_proba")
        ours = rows[[f"probability_{label}" for label in sorted(set(y))]]
        np.testing.assert_allclose(ours, expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("data", [wb.example("labor"), hard_data(31)], ids=["labor", "weighted"])
def test_our_learner_in_a_pipeline_has_its_own_figures(data):
    data = data.take(np.flatnonzero(~np.isnan(data.column(data.class_index))))
    piped = wb.evaluate(make_pipeline(FunctionTransformer(), wb.J48()), data, folds=3)
    assert_equal(piped.figures(), wb.evaluate("J48", data, folds=3).figures())


@pytest.mark.weka
def test_the_figures_are_wekas_for_the_same_answers():
    (X, y), folds = IRIS.to_xy(), []
    for train, test in wb.WekaFolds().split(X, y):
        model = GaussianNB().fit(X.iloc[train], y.iloc[train])
        folds.append((IRIS.take(train), IRIS.take(test), model.predict_proba(X.iloc[test])))
    assert_equal(wb.evaluate(GaussianNB(), IRIS, jobs=2).figures(), weka_figures(folds))


def test_an_estimator_that_refuses_labels_gets_one_hot_columns_with_one_note():
    with pytest.warns(wb.DataWarning, match="GaussianNB refused a frame") as notes:
        chosen = wb.evaluate(GaussianNB(), CREDIT, folds=3)
    assert len(notes) == 1
    assert_equal(chosen.figures(), wb.evaluate(GaussianNB, CREDIT, folds=3, inputs="one-hot").figures())
    assert chosen.kappa != wb.evaluate(GaussianNB(), CREDIT, folds=3, inputs="codes").kappa


def test_sparse_rows_stay_sparse_for_an_estimator_that_takes_them():
    seen = set()
    watch = FunctionTransformer(lambda X: seen.add(issparse(X)) or X, accept_sparse=True)
    data = IRIS.replace(cells=csr_array(IRIS.matrix))
    assert wb.evaluate(make_pipeline(watch, SVC()), data, folds=2).percent_correct > 90
    assert seen == {True}
    assert wb.evaluate(GaussianNB(), data, folds=2).percent_correct > 90


def test_a_filter_goes_before_it_in_each_way():
    results = [
        wb.evaluate(GaussianNB(), IRIS, filter="PCA"),
        wb.evaluate("PCA + sklearn.naive_bayes:GaussianNB", IRIS),
        wb.evaluate(wb.FilteredClassifier(wb.PrincipalComponents(), GaussianNB()), IRIS),
    ]
    assert len({result.mean_absolute_error for result in results}) == 1
    assert results[0].label == "PCA + GaussianNB"
    assert results[0].correct != wb.evaluate(GaussianNB(), IRIS).correct


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", [lambda X: X, np.asarray])
def test_a_fitted_estimator_is_scored_as_it_is(form):
    X, y = IRIS.to_xy()
    model = SVC().fit(form(X[::10]), y[::10])
    assert_array_equal(wb.evaluate(model, test=IRIS).to_pandas()["predicted"], model.predict(form(X)))


@pytest.mark.parametrize(
    ("estimator", "options", "message"),
    [
        (Ridge(), {}, "Ridge needs a numeric class"),
        (StandardScaler(), {}, "has no fit and predict"),
        (SVC(), {"data": reviews()}, "has no one-hot form. Drop it"),
        (SVC(C=-1), {}, "failed in fit: InvalidParameterError: The 'C' parameter"),
        (SVC(), {"inputs": "onehot"}, "Did you mean 'one-hot'"),
        (SVC(), {"data": None, "test": IRIS}, "SVC is not fitted"),
        (SVC(), {"data": wb.example("labor")}, "(?s)With one-hot columns.*contains NaN"),
        (
            KNeighborsClassifier(),
            {"data": IRIS.replace(weights=np.full(150, 2.0))},
            "cannot use the row weights",
        ),
    ],
)
def test_what_cannot_be_evaluated_says_why(estimator, options, message):
    with pytest.raises(wb.WekaBridgeError, match=message):
        wb.evaluate(estimator, **{"data": IRIS} | options)


class FailsOnSomeRows:
    """It has neither parameters nor tags, and takes any columns."""

    def fit(self, X, y):
        if len(X) == 134 and X.dtypes.eq("category").any():  # the last of three folds
            raise ValueError("my own words")
        self.label_ = y.iloc[0]

    def predict(self, X):
        return [self.label_] * len(X)


def test_an_estimator_that_fails_in_one_fold_fails_only_its_cell(tmp_path):
    sets, schemes = {"iris": IRIS, "credit": CREDIT}, {"tree": "J48", "mine": FailsOnSomeRows()}
    result = wb.experiment(sets, schemes, runs=1, folds=3, out=tmp_path)
    assert (
        result.failure_text()
        == "mine failed on credit: the estimator failed in fit: ValueError: my own words"
    )
    assert [len(cell.values("kappa")) for cell in result.cells] == [3, 3, 3, 0]
    assert len(list(tmp_path.iterdir())) == 3


def test_an_experiment_has_the_folds_of_evaluate_in_any_process():
    forest = RandomForestClassifier(3, random_state=0)
    schemes = [forest, make_pipeline(FunctionTransformer(lambda X: X * X), SVC()), wb.Bagging(GaussianNB())]
    lock = threading.Lock()  # which cannot be sent to another
    schemes.append(make_pipeline(FunctionTransformer(lambda X: X * (not lock.locked())), GaussianNB()))
    here, there = (wb.experiment(IRIS, schemes, runs=2, folds=3, jobs=jobs) for jobs in (1, 2))
    assert not here.failures
    assert untimed(here) == untimed(there)
    (alone,) = wb.experiment(IRIS, forest, runs=2, folds=3).cells  # an ensemble is no list of schemes
    assert alone.figures["correct"][1].sum() == wb.evaluate(forest, IRIS, folds=3, seed=2).correct


@pytest.mark.weka
def test_the_weka_inside_a_pipeline_is_named():
    piped = make_pipeline(StandardScaler(), wb.J48(backend="weka"))
    assert wb.evaluate(piped, IRIS, folds=2).version == "3.9.7"
    assert "Weka 3.9.7 ran (1)" in str(wb.experiment(IRIS, piped, runs=1, folds=2).table())


@pytest.mark.parametrize("scaled", [False, True])
def test_labels_that_look_like_numbers_are_not_taken_for_numbers(scaled):
    wards = np.arange(60) % 3
    attributes = [wb.Attribute("ward", "nominal", "123"), wb.Attribute("ill", "nominal", ["no", "yes"])]
    data = wb.Dataset("wards", attributes, np.column_stack([wards, wards == 1]).astype(float))
    estimator = make_pipeline(StandardScaler(), LogisticRegression()) if scaled else LogisticRegression()
    with pytest.warns(wb.DataWarning, match="a column of 0 and 1 for each label"):
        assert wb.evaluate(estimator, data).percent_correct == 100


class NeedsNumbers(LogisticRegression):
    def fit(self, X, y):
        if (found := np.unique(np.asarray(y))).tolist() != list(range(len(found))):
            raise ValueError(f"Invalid classes inferred from unique values of `y`, got {found}")
        return super().fit(X, y)


@pytest.mark.parametrize("name", ["glass", "weather.nominal"])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_an_estimator_that_needs_numbered_classes_gets_them(name):
    kinds = NeedsNumbers, LogisticRegression
    rows = [wb.evaluate(kind(max_iter=20), wb.example(name), folds=3).to_pandas() for kind in kinds]
    pd.testing.assert_frame_equal(*rows)


def watching(sizes, *steps):
    """A pipeline that notes the number of rows of each fit, and of each prediction."""
    return make_pipeline(FunctionTransformer(lambda X: sizes.append(len(X)) or X), *steps)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_only_the_first_fold_has_to_find_out_that_it_needs_numbered_classes():
    sizes = []
    wb.evaluate(watching(sizes, NeedsNumbers(max_iter=5)), IRIS, folds=3)
    assert sizes.count(100) == 1 + 3


@pytest.mark.parametrize(("least_rows", "whole_fits"), [(1, 3), (50, 4)])
def test_labels_that_look_like_numbers_are_tried_on_a_few_rows(least_rows, whole_fits, recwarn):
    def refuse_few(X):
        if len(X) < least_rows:
            raise ValueError("too few rows")
        return X

    wards, sizes = np.arange(300) % 3, []
    attributes = [wb.Attribute("ward", "nominal", "123"), wb.Attribute("ill", "nominal", ["no", "yes"])]
    data = wb.Dataset("wards", attributes, np.column_stack([wards, wards == 1]).astype(float))
    estimator = watching(sizes, FunctionTransformer(refuse_few), wb.J48())
    assert wb.evaluate(estimator, data, folds=3).percent_correct == 100
    assert (sizes.count(200), len(recwarn)) == (whole_fits, 0)


@pytest.mark.parametrize("text", ["sklearn.svm:SVC(C=10)", "sklearn.svm.SVC", "SVC()"])
def test_python_in_place_of_a_scheme_is_told_how_to_name_an_estimator(text):
    with pytest.raises(wb.OptionError, match="named as module:factory"):
        wb.evaluate(text, wb.example("iris"))

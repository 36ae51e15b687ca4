import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks

import wekabridge as wb
from tests.support.schemes import fit_filter
from wekabridge.estimators.filters import RandomProjection

TRANSFORMERS = [wb.PrincipalComponents(), wb.RMPOD(rank=2), RandomProjection()]


@pytest.mark.filterwarnings("ignore:Removed")
@estimator_checks.parametrize_with_checks(
    [
        wb.RMPOD(rank=2),
        wb.FilteredClassifier(wb.PrincipalComponents(), wb.J48()),
        wb.FilteredClassifier(wb.RMPOD(), wb.J48()),
        wb.FilteredClassifier(wb.RMPOD(), LogisticRegression()),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("transformer", TRANSFORMERS, ids=repr)
@pytest.mark.parametrize(
    "check",
    [
        "check_set_output_transform",
        "check_set_output_transform_pandas",
        "check_set_output_transform_polars",
        "check_global_output_transform_pandas",
        "check_transformer_get_feature_names_out",
        "check_transformer_get_feature_names_out_pandas",
        "check_get_feature_names_out_error",
    ],
)
def test_scikit_learns_checks_of_output(transformer, check):
    getattr(estimator_checks, check)(type(transformer).__name__, transformer)


@pytest.mark.parametrize("transformer", TRANSFORMERS, ids=repr)
def test_a_frame_and_a_dataset_give_the_same_rows_and_names(transformer):
    data = wb.example("labor")
    X, _ = data.to_xy()
    table = clone(transformer).fit_transform(data)
    fitted = pickle.loads(pickle.dumps(clone(transformer).set_output(transform="pandas").fit(X)))
    frame = fitted.transform(X.iloc[:, ::-1])
    pd.testing.assert_frame_equal(frame, table.to_xy()[0], check_exact=True)
    pd.testing.assert_frame_equal(fitted.transform(data), frame, check_exact=True)


def test_a_dataset_keeps_its_class_through_a_filter_that_was_fitted_on_a_frame():
    data = wb.example("weather.numeric")
    rows = wb.PrincipalComponents().fit(data.to_xy()[0]).transform(data)
    assert rows.class_attribute == data.class_attribute
    assert rows.column(-1).tolist() == data.column(-1).tolist()


def test_pca_shows_its_eigenvalues_and_loadings():
    X, _ = wb.example("iris").to_xy()
    pca = wb.PrincipalComponents().fit(X)
    assert pca.explained_variance_ == pytest.approx(np.linalg.eigvalsh(X.corr())[:1:-1])
    assert pca.explained_variance_ratio_ == pytest.approx(pca.explained_variance_ / 4)
    assert pca.columns_ == list(X)
    np.testing.assert_allclose(pca.transform(X), (X - X.mean()) / X.std() @ pca.components_.T, atol=1e-12)
    assert "2.91082" in pca.to_text()


def test_nested_parameters_reach_the_filter_and_the_classifier():
    X, y = wb.example("iris").to_xy()
    model = wb.FilteredClassifier(wb.PrincipalComponents(), wb.J48())
    grid = {"filter__max_components": [1], "classifier__min_samples_leaf": [2, 500]}
    best = GridSearchCV(model, grid, cv=3).fit(X, y).best_estimator_
    assert (best.filter_.n_components_, best.classifier_.min_samples_leaf) == (1, 2)
    assert best.classifier_.predict(best.filter_.transform(X)).tolist() == best.predict(X).tolist()
    assert not hasattr(model.classifier, "model_")


def test_without_outliers_it_is_a_pipeline():
    X, y = wb.example("vote").to_xy()
    for classifier in (wb.RandomTree(), LogisticRegression()):
        steps = wb.RMPOD(outliers="none"), classifier
        joined, piped = wb.FilteredClassifier(*steps).fit(X, y), make_pipeline(*steps).fit(X, y)
        np.testing.assert_allclose(joined.predict_proba(X), piped.predict_proba(X), atol=1e-12)


def test_scikit_learns_classifier_is_trained_without_the_outliers():
    data = wb.example("ionosphere")
    model = wb.FilteredClassifier(wb.RMPOD(), LogisticRegression()).fit(data)
    by_hand = LogisticRegression().fit(*fit_filter("RMPOD", data)[1].to_xy())
    np.testing.assert_allclose(model.classifier_.coef_, by_hand.coef_, atol=1e-9)
    assert len(model.predict(data)) == len(data)
    assert model.score(data) == model.score(*data.to_xy())


@pytest.mark.parametrize("classifier", [wb.J48(), LogisticRegression(), LinearSVC()], ids=repr)
def test_a_class_that_loses_every_row_is_warned_of_and_keeps_its_column(classifier):
    X, y = np.arange(21.0).reshape(-1, 1), ["b"] * 5 + ["a"] + ["b"] * 5 + ["c"] * 10
    with pytest.warns(UserWarning, match="Removed 1 of 21 .* No row is left of class a"):
        model = wb.FilteredClassifier(wb.RMPOD(), classifier).fit(X, y)
    assert hasattr(model, "predict_proba") == hasattr(classifier, "predict_proba")
    scores = model.predict_proba(X) if hasattr(model, "predict_proba") else model.decision_function(X)
    assert model.classes_.tolist() == ["a", "b", "c"]
    assert model.classes_[scores.argmax(axis=1)].tolist() == model.predict(X).tolist()
    assert (scores[:, 0] <= 0).all()


def test_the_one_class_that_is_left_is_always_predicted():
    X, y = np.arange(11.0).reshape(-1, 1), ["b"] * 5 + ["a"] + ["b"] * 5
    with pytest.warns(UserWarning, match="No row is left of class a"):
        model = wb.FilteredClassifier(wb.RMPOD(), LogisticRegression()).fit(X, y)
    assert model.predict(X).tolist() == ["b"] * 11
    assert model.predict_proba(X).tolist() == [[0, 1]] * 11
    assert (model.decision_function(X) > 0).all()


@pytest.mark.parametrize(
    "text",
    [
        'wekabridge.FilteredClassifier -F "RMPOD -rank 3" -W RandomTree -- -S 5',
        'FilteredClassifier -F "RandomProjection -N 3" -S 4 -W RandomTree',
        "wekabridge.FilteredClassifier -F RMPOD -W wekabridge.FilteredClassifier -- -F PCA -W J48 -- -U",
    ],
)
def test_an_option_string_and_its_estimator_give_one_result(text):
    data, model = wb.example("labor"), wb.parse_scheme(text)
    assert wb.parse_scheme(model.scheme).scheme == model.scheme
    assert str(wb.evaluate(model, data, folds=3)) == str(wb.evaluate(text, data, folds=3))
    revived = pickle.loads(pickle.dumps(model.fit(data)))
    np.testing.assert_array_equal(revived.predict_proba(data), model.predict_proba(data))


@pytest.mark.weka
def test_the_filter_and_the_classifier_each_keep_their_backend():
    data = wb.example("ionosphere")
    expected = {
        b: wb.evaluate("RandomForest", data, filter="PCA", split=66, backend=b) for b in ("native", "weka")
    }
    assert expected["native"].percent_correct != expected["weka"].percent_correct
    for ours, other in [("native", "weka"), ("weka", "native")]:
        pca, forest = wb.PrincipalComponents(backend=ours), wb.RandomForest(backend=other)
        model = wb.FilteredClassifier(pca, forest)
        for result in (wb.evaluate(model, data, split=66), wb.evaluate(forest, data, filter=pca, split=66)):
            assert result.figures() == expected[ours].figures()
            assert result.version == expected[other].version
        assert wb.evaluate(model, data, split=66, backend=other).figures() == expected[other].figures()


@pytest.mark.weka
def test_any_classifier_of_wekas_can_follow_a_filter():
    data = wb.example("iris")
    model = wb.FilteredClassifier(wb.RMPOD(), wb.WekaClassifier("IBk -K 3")).fit(data)
    assert "using 3 nearest" in model.to_text()
    assert wb.evaluate(model, data).percent_correct > 90


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ((wb.J48(), wb.RMPOD()), "the filter must be wekabridge's"),
        ((wb.RMPOD(), "J48"), "expected a classifier"),
        ((wb.RMPOD(projection="dense"), wb.J48()), "must be gaussian or sparse, not 'dense'"),
        ((wb.PrincipalComponents(backend="java"), wb.J48()), "backend must be"),
    ],
)
def test_wrong_parts_are_named(parts, message):
    with pytest.raises(wb.OptionError, match=message):
        wb.FilteredClassifier(*parts).fit(wb.example("iris"))

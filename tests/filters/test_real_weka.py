import pickle

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline

import wekabridge as wb
from wekabridge.cli.main import main

pytestmark = pytest.mark.weka

IRIS = wb.example("iris")
SUPERVISED = "weka.filters.supervised.attribute"


def test_a_dataset_gives_a_dataset_and_a_table_gives_a_table():
    doubling = wb.WekaFilter("weka.filters.unsupervised.attribute.MathExpression -E A*2")
    np.testing.assert_array_equal(doubling.fit_transform(IRIS).matrix, IRIS.matrix * [2, 2, 2, 2, 1])
    np.testing.assert_array_equal(doubling.fit_transform(IRIS.to_xy()[0]), IRIS.matrix[:, :4] * 2)


def test_later_rows_get_what_was_learned_from_the_training_rows():
    scaling = pickle.loads(pickle.dumps(wb.parse_filter("attribute.Normalize", "weka").fit([[0], [10]])))
    assert scaling.transform([[20], [5]]).tolist() == [[2], [0.5]]


def test_a_supervised_filter_learns_from_y_and_gives_categories():
    X, y = IRIS.to_xy()
    binning = wb.WekaFilter(f"{SUPERVISED}.Discretize")
    assert binning.fit_transform(X, y).equals(binning.fit_transform(IRIS).to_xy()[0])
    assert make_pipeline(binning, wb.J48()).fit(X, y).score(X, y) > 0.9


def test_a_filter_of_rows_changes_only_the_training_rows_and_refuses_a_table():
    halving = wb.WekaFilter("weka.filters.unsupervised.instance.Resample -Z 50")
    assert (len(halving.fit_transform(IRIS)), len(halving.transform(IRIS))) == (75, 150)
    assert wb.evaluate("J48", IRIS, filter=halving, folds=2).total == 150
    with pytest.raises(wb.DataError, match="y could not follow"):
        halving.fit(*IRIS.to_xy())


def test_in_front_of_a_native_learner_it_gives_wekas_filtered_classifier(tmp_path):
    ours = wb.FilteredClassifier(wb.WekaFilter(f"{SUPERVISED}.Discretize"), wb.RandomTree(), weka_seed=1).fit(
        IRIS
    )
    theirs = wb.WekaClassifier(ours.scheme).fit(IRIS)
    wb.save(ours, tmp_path / "m.wbm")
    for each in (ours, wb.load(tmp_path / "m.wbm")):
        assert each.to_text() == theirs.to_text()
        np.testing.assert_array_equal(each.predict_proba(IRIS), theirs.predict_proba(IRIS))


def test_the_class_of_a_test_row_is_hidden_from_the_filter():
    copying = wb.WekaFilter("weka.filters.unsupervised.attribute.Copy -R last")
    assert wb.evaluate("J48", IRIS, filter=copying, folds=3).percent_correct < 40


@pytest.mark.parametrize(
    ("filter", "error", "message"),
    [
        ("Normalise", wb.OptionError, "Did you mean 'Normalize'"),
        ("Standardize -X", wb.OptionError, "has no option '-X'"),
        ("weka.classifiers.trees.J48", wb.OptionError, "is not a filter"),
        ("RemoveWithValues -C 1 -S 5.0", wb.DataError, "rows to predict into"),
        ("MergeTwoValues -C 1", wb.WekaError, "not nominal"),
    ],
)
def test_what_goes_wrong_is_explained(filter, error, message):
    with pytest.raises(error, match=message):
        wb.evaluate("J48", IRIS, filter=wb.WekaFilter(filter), folds=2)


def test_the_filter_command_runs_it(tmp_path):
    assert not main(
        ["filter", "iris", "--filter", "Standardize", "--backend", "weka", "-o", str(tmp_path / "o.arff")]
    )
    np.testing.assert_allclose(wb.read(tmp_path / "o.arff").matrix[:, :4].std(axis=0, ddof=1), 1)


def test_both_sides_of_a_comparison_get_its_output():
    assert wb.compare("J48", IRIS, filter=wb.WekaFilter("supervised.Discretize"), folds=2).cases[0].same_model


@pytest.mark.parametrize(
    ("filter", "note"),
    [("AddExpression", "--class class"), ("RemoveWithValues -C 1 -S 5", "drops 22 of its 150")],
)
def test_the_command_says_if_the_class_moves_or_test_rows_go(filter, note, tmp_path, capsys):
    assert not main(
        [
            "filter",
            "iris",
            "--filter",
            filter,
            "--backend",
            "weka",
            "--test",
            "iris",
            "--test-out",
            str(tmp_path / "t.arff"),
        ]
    )
    assert note in capsys.readouterr().err

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.made_up import table
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, OptionError
from wekabridge.evaluation.protocols import plan
from wekabridge.formats.examples import example


@given(st.integers(0, 1000), st.integers(2, 12), st.integers(0, 40), st.sampled_from([0, 2, 5]))
def test_cross_validation_tests_each_row_once(seed, n_folds, more_rows, n_labels):
    data = table(np.random.default_rng(seed), n_folds + more_rows, n_labels)
    planned = plan(data, folds=n_folds, seed=seed)
    everything = list(range(len(data)))
    assert len(planned) == n_folds
    assert sorted(np.concatenate([fold.rows for fold in planned])) == everything
    for fold, (train, test) in zip(planned, planned.row_orders(), strict=True):
        assert sorted([*train, *test]) == everything
        np.testing.assert_array_equal(fold.test.cells, data.cells[fold.rows])
        np.testing.assert_array_equal(fold.train.weights, data.weights[train])


@given(st.integers(0, 1000), st.integers(2, 12))
def test_each_fold_gets_its_share_of_each_class(seed, n_folds):
    data = table(np.random.default_rng(seed), 60, 4)
    counts = [
        (fold.test.cells[:, 3:] == np.arange(4)).sum(axis=0) for fold in plan(data, folds=n_folds, seed=seed)
    ]
    assert np.ptp(counts, axis=0).max() <= 1


def test_ten_folds_are_the_default():
    assert len(list(plan(example("iris")))) == 10


def test_half_a_row_goes_to_the_training_side():
    [fold] = plan(example("iris").take(slice(5)), split=50, preserve_order=True)
    assert fold.rows.tolist() == [3, 4]


def test_a_test_set_takes_the_training_class():
    data = example("weather.nominal")
    [fold] = plan(data.with_class("outlook"), test=data)
    assert fold.test.class_attribute.name == "outlook"


def test_a_test_set_keeps_its_own_strings():
    attributes = [Attribute("note", "string"), Attribute("y")]
    train, test = (
        Dataset("notes", attributes, np.zeros((1, 2)), pools={0: [note]}) for note in ("seen", "new")
    )
    [fold] = plan(train, test=test)
    assert (fold.train.rows(), fold.test.rows()) == ([["seen", 0]], [["new", 0]])


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"folds": 15}, DataError, r"more folds \(15\) than rows \(14\)"),
        ({"folds": 1}, OptionError, "at least 2"),
        ({"folds": 2.5}, OptionError, "whole number"),
        ({"seed": "one"}, OptionError, "seed"),
        ({"split": 0}, OptionError, "above 0 and below 100"),
        ({"split": 100}, OptionError, "above 0 and below 100"),
        ({"split": float("nan")}, OptionError, "above 0 and below 100"),
        ({"split": 0.66}, OptionError, "give 66"),
        ({"split": 1}, DataError, "none to train on"),
        ({"split": 99}, DataError, "none to test on"),
        ({"folds": 3, "split": 50}, OptionError, "folds and split"),
        ({"preserve_order": True}, OptionError, "percentage split"),
    ],
)
def test_a_bad_protocol_is_refused_before_any_fold_is_made(arguments, error, message):
    with pytest.raises(error, match=message):
        plan(example("weather.nominal"), **arguments)


def test_a_test_set_with_another_header_is_refused():
    with pytest.raises(DataError, match=r"does not match.*temperature"):
        plan(example("weather.nominal"), test=example("weather.numeric"))


def test_tables_without_rows_are_refused():
    data = example("iris")
    with pytest.raises(DataError, match="test set has no rows"):
        plan(data, test=data.header())
    with pytest.raises(DataError, match="data has no rows"):
        plan(data.header(), test=data)


def test_a_string_class_is_refused():
    data = Dataset("notes", [Attribute("note", "string")], np.zeros((4, 1)), pools={0: ["a"]})
    with pytest.raises(DataError, match="nominal or numeric"):
        plan(data, folds=2)

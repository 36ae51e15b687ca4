from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import assume, given

from tests.support.strategies import assert_same, contents, datasets, has_question_mark
from wekabridge.data.attribute import DEFAULT_DATE_FORMAT, Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.formats.examples import example


def without_patterns(attributes):
    return tuple(
        replace(a, date_format=DEFAULT_DATE_FORMAT, attributes=without_patterns(a.attributes))
        for a in attributes
    )


@given(datasets(weighted=False, sparse=False))
def test_pandas_round_trip_keeps_header_and_rows(data):
    again = Dataset.from_frame(data.with_class(0).to_pandas())
    assert_same(again, data)
    assert again.class_index == 0


@given(datasets(weighted=False, sparse=False))
def test_polars_round_trip_keeps_types_labels_and_rows(data):
    assume(not has_question_mark(data))  # nothing in a Polars frame tells it from a missing value
    again = Dataset.from_frame(data.to_polars())
    assert again.attributes == without_patterns(data.attributes)
    assert contents(again) == contents(data)


@given(datasets(types=("numeric", "nominal", "date"), sparse=False))
def test_numpy_round_trip_keeps_everything(data):
    again = Dataset.from_numpy(data.to_numpy(), data.attributes, relation=data.relation, weights=data.weights)
    assert_same(again, data)


def test_nominals_are_categoricals_in_declared_order():
    data = example("weather")
    X, y = data.to_xy()
    assert list(X.columns) == ["outlook", "temperature", "humidity", "windy"]
    assert list(X["outlook"].cat.categories) == ["sunny", "overcast", "rainy"]
    assert (y.name, list(y.cat.categories), y[0]) == ("play", ["yes", "no"], "no")
    assert data.to_polars().schema["outlook"] == pl.Enum(["sunny", "overcast", "rainy"])


def test_attribute_weights_survive_pandas():
    data = Dataset("r", [Attribute("a", weight=0.5)], np.ones((1, 1)))
    assert Dataset.from_frame(data.to_pandas()).attributes == data.attributes


def test_changing_a_frame_leaves_the_data_alone():
    data = example("iris")
    frame, array = data.to_pandas(), data.to_numpy()
    frame.iloc[0, 0] = array[0, 0] = -1
    assert data.rows()[0][0] == 5.1


def test_pandas_dtypes_are_understood():
    frame = pd.DataFrame(
        {
            "int": pd.array([1, None], "Int64"),
            "float": pd.array([None, 0.5], "Float64"),
            "truth": pd.array([True, None], "boolean"),
            "text": pd.array(["a", None], "string"),
            "zoned": pd.to_datetime(["2020-01-01T02:00:00.000250+02:00", None]),
            "day": [date(2020, 1, 2), None],
            "grade": pd.Categorical([3, 1], [3, 2, 1]),
        }
    )
    data = Dataset.from_frame(frame)
    assert data.rows() == [
        [1.0, None, "True", "a", datetime(2020, 1, 1, 0, 0, 0, 250), datetime(2020, 1, 2), "3"],
        [None, 0.5, None, None, None, None, "1"],
    ]
    assert data.attributes[-1].values == ("3", "2", "1")
    assert data.to_pandas()["zoned"][0] == pd.Timestamp("2020-01-01T00:00:00.000250")


def test_polars_dtypes_are_understood():
    frame = pl.DataFrame(
        {
            "int": [1, None],
            "truth": [None, False],
            "kind": pl.Series(["b", "a"], dtype=pl.Categorical),
            "day": [date(2020, 1, 2), None],
            "zoned": pl.Series([datetime(2020, 1, 1, 1), None]).dt.replace_time_zone("Europe/Paris"),
        }
    )
    data = Dataset.from_frame(frame)
    assert data.rows() == [
        [1.0, None, "b", datetime(2020, 1, 2), datetime(2020, 1, 1)],
        [None, "False", "a", None, None],
    ]
    assert data.attributes[2].values == ("a", "b")


def test_plain_text_is_string_unless_nominal_is_asked_for():
    frame = pd.DataFrame({"a": ["y", "x"], "b": [1, 2]})
    assert Dataset.from_frame(frame).attributes[0] == Attribute("a", "string")
    data = Dataset.from_frame(frame, text="nominal", class_attribute="a")
    assert data.class_attribute == Attribute("a", "nominal", ("x", "y"))


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: Dataset.from_frame(pd.DataFrame([[1, 2]], columns=["a", "a"])), "two columns are named 'a'"),
        (lambda: Dataset.from_frame(pd.DataFrame()), "no columns"),
        (lambda: Dataset.from_frame(pd.DataFrame({"a": pd.to_timedelta([1])})), "a holds timedelta"),
        (lambda: Dataset.from_frame(pl.DataFrame({"a": [[1, 2]]})), "a holds list"),
        (lambda: Dataset.from_numpy([[1, 2]], ["a"]), "1 attributes for 2 columns"),
        (
            lambda: Dataset.from_numpy([[2]], [Attribute("c", "nominal", ["x"])]),
            "not the index of a value of c",
        ),
    ],
)
def test_unusable_table_is_explained(build, words):
    with pytest.raises(DataError, match=words):
        build()

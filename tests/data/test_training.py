import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from scipy.sparse import coo_matrix

from tests.support.strategies import assert_same, datasets
from wekabridge.data.frames.from_xy import from_xy
from wekabridge.errors import DataError
from wekabridge.formats.examples import example, example_names

CSV = "size,colour,ripe,kind\n1.5,red,true,b\n,green,false,a\n3,,true,\n"


@pytest.mark.parametrize("name", example_names())
def test_example_survives_x_and_y(name):
    data = example(name)
    again, labels = from_xy(*data.to_xy(), numeric_class=name == "cpu")
    assert_same(again, data)
    assert labels is None if name == "cpu" else tuple(labels) == data.class_attribute.values


@given(
    datasets(sparse=False, types=("numeric", "nominal", "string", "date")).filter(
        lambda data: (
            len(data.attributes) > 1 and data.class_attribute.type != "string" and data.class_attribute.name
        )
    )
)
def test_any_data_set_survives_x_and_y(data):
    again, _ = from_xy(*data.to_xy(), data.weights, numeric_class=data.class_attribute.type != "nominal")
    assert_same(again, data)


@pytest.mark.parametrize("read_csv", [pd.read_csv, pl.read_csv])
def test_text_and_truth_columns_become_nominal_with_sorted_labels(read_csv):
    frame = read_csv(io.StringIO(CSV))
    data, labels = from_xy(frame[["size", "colour", "ripe"]], frame["kind"], numeric_class=False)
    assert [a.values for a in data.attributes] == [(), ("green", "red"), ("False", "True"), ("a", "b")]
    assert data.rows() == [
        [1.5, "red", "True", "b"],
        [None, "green", "False", "a"],
        [3.0, None, "True", None],
    ]
    assert labels.tolist() == ["a", "b"]


@pytest.mark.parametrize("kind", [list, np.array, coo_matrix, pd.DataFrame, lambda X: np.array(X, object)])
def test_every_unnamed_table_gives_the_same_dense_rows(kind):
    data, _ = from_xy(kind([[0.1, 0], [np.nan, 2]]), [1, 0], [2, 0.5], numeric_class=False)
    assert [a.name for a in data.attributes] == ["x0", "x1", "class"]
    assert data.rows() == [[0.1, 0.0, "1"], [None, 2.0, "0"]]
    assert (data.weights.tolist(), data.sparse_rows.any()) == ([2, 0.5], False)


def test_list_may_mix_numbers_and_text():
    data, _ = from_xy([[1, "b"], [pd.NA, "a"], [2.5, None]], ["u", np.nan, "v"], numeric_class=False)
    assert data.rows() == [[1.0, "b", "u"], [None, "a", None], [2.5, None, "v"]]


def test_masked_cells_are_missing():
    data, _ = from_xy(np.ma.masked_equal([[1, -9]], -9), [0.5], numeric_class=True)
    assert data.rows() == [[1.0, None, 0.5]]


@pytest.mark.parametrize(
    ("y", "expected", "kind"),
    [
        ([10, 2, 10], [2, 10], "i"),
        ([10, None, 2], [2, 10], "i"),
        (np.array([[10], [2], [2]]), [2, 10], "i"),
        (np.array([2**60 + 1, 2**60, 2**60]), [2**60, 2**60 + 1], "i"),
        ([1.0, np.nan, 0.0], [0.0, 1.0], "f"),
        ([True, False, True], [False, True], "b"),
        (np.array(["b", "a", "b"]), ["a", "b"], "U"),
        (pd.Series([10, None, 2], dtype="Int64"), [2, 10], "i"),
        (pd.Categorical([1, 1, 3], [3, 2, 1]), [3, 2, 1], "i"),
        (pd.DataFrame({"y": pd.Categorical(["a"] * 3, ["b", "a"])}), ["b", "a"], "O"),
        (pl.Series([10, None, 2]), [2, 10], "i"),
    ],
)
def test_labels_are_the_users_own_values(y, expected, kind):
    _, labels = from_xy(np.zeros((3, 1)), y, numeric_class=False)
    assert (labels.tolist(), labels.dtype.kind) == (expected, kind)


def test_class_does_not_take_a_columns_name():
    data, _ = from_xy(pd.DataFrame({"class": [1.0]}), [0], numeric_class=False)
    assert [a.name for a in data.attributes] == ["class", "class_"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([1, 2], [1, 2]), "Reshape your data"),
        (([[1, 2], [3]], [1, 2]), "same length"),
        ((np.zeros((2, 0)), [1, 2]), "0 feature"),
        (([[1j]], [1]), "Complex"),
        (([[{}]], [1]), "x0 holds dict"),
        (([[1]], None), "y is None"),
        (([[1]], [1, 2]), "1d array of 1 values"),
        (([[1]], ["tall"]), "'tall' where a number is expected"),
        (([[1]], [1], [1, 2]), "one weight for each"),
        (([[1]], [1], [np.nan]), "missing or infinite"),
    ],
)
def test_unusable_input_is_explained(arguments, words):
    with pytest.raises(DataError, match=words):
        from_xy(*arguments, numeric_class=True)

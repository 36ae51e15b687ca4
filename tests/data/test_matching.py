from datetime import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_matrix

from tests.support.strategies import datasets, has_question_mark
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.from_xy import from_xy
from wekabridge.data.header_differences import header_difference
from wekabridge.data.matching import conform
from wekabridge.errors import DataError
from wekabridge.formats.arff import dumps, loads
from wekabridge.formats.examples import example
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for


def table(*declarations, rows=""):
    return loads("@relation r\n" + "".join(f"@attribute {d}\n" for d in declarations) + "@data\n" + rows)


HEADER = table("n real", "y {p,q}", "c {b,a}").with_class("y")


@given(datasets(weighted=False))
def test_own_rows_come_back_with_the_class_missing(data):
    expected = [[*row[:-1], None] for row in data.rows()]
    for X in (data, data.to_pandas(), data if has_question_mark(data) else data.to_polars()):
        rows = conform(X, data.header())
        assert (rows.attributes, rows.rows()) == (data.attributes, expected)


@pytest.mark.parametrize(
    "X",
    [
        pd.DataFrame(
            {"c": pd.Categorical(["a", "new", None]), "extra": [{}] * 3, "y": "q", "n": [1, 2, None]}
        ),
        pl.DataFrame({"c": ["a", "new", None], "n": [1, 2, None]}),
        table("c {a,new}", "n real", "y {z}", rows="a,1,z\nnew,2,z\n?,?,z"),
        table("c string", "n {2,1}", rows="a,1\nnew,2\n?,?"),
        [[1, "a"], [2, "new"], [None, None]],
        np.array([["1", "a"], ["2", "new"], ["nan", ""]]),
        pd.DataFrame([[1, "a"], [2, "new"], [None, None]]),
    ],
)
def test_columns_and_labels_are_matched_by_name(X):
    rows = conform(X, HEADER)
    assert rows.rows() == [[1.0, None, "a"], [2.0, None, None], [None, None, None]]
    assert (rows.attributes, rows.class_index) == (HEADER.attributes, 1)


@pytest.mark.parametrize(
    ("labels", "values", "expected"),
    [
        ("2,1", [1, 2, 3], ["1", "2", None]),
        ("2,1", [1.0, np.nan], ["1", None]),
        ("2,1", ["1.0", "01", "2"], ["1", None, "2"]),
        ("1.0,007", [1, 7], ["1.0", "007"]),
        ("1.0,2.0", ["1"], ["1.0"]),
        ("1,1.0", [1], ["1"]),
        ("1,1.0", [1.0], ["1.0"]),
        ("01,001", [1], [None]),
        ("TRUE,FALSE", [False, True], ["FALSE", "TRUE"]),
        ("a,b", [np.nan], [None]),
    ],
)
def test_label_is_found_under_another_spelling_of_its_value(labels, values, expected):
    rows = conform(pd.DataFrame({"c": values}), table(f"c {{{labels}}}", "y real"))
    assert [row[0] for row in rows.rows()] == expected


@pytest.mark.parametrize("kind", [np.array, csr_matrix, list])
def test_numbers_go_by_position_around_the_class(kind):
    header = table("a real", "y {p}", "b real").with_class(1)
    assert conform(kind([[1.5, 0], [0, 2]]), header).rows() == [[1.5, None, 0.0], [0.0, None, 2.0]]


def test_named_frame_goes_by_position_if_training_had_no_names():
    header, _ = from_xy(np.zeros((1, 2)), [0], numeric_class=False)
    assert conform(pd.DataFrame({"b": [1], "a": [2]}), header).rows() == [[1.0, 2.0, None]]
    assert conform(pd.DataFrame({1: [1], 0: [2]}), header).rows() == [[1.0, 2.0, None]]


def test_dates_may_be_text_in_the_attributes_pattern():
    rows = conform([["9/2/2020"], [datetime(2021, 1, 1)]], table("d date d/M/yyyy", "y real"))
    assert rows.rows() == [[datetime(2020, 2, 9), None], [datetime(2021, 1, 1), None]]


def test_data_set_keeps_its_weights_and_is_not_changed():
    data = example("iris").replace(weights=np.full(150, 2.0))
    assert conform(data, data.header()).weights.sum() == 300
    assert data.rows() == example("iris").rows()


@pytest.mark.parametrize(
    ("X", "words"),
    [
        (pd.DataFrame({"nn": [1], "c": ["a"]}), "no column 'n'.*Did you mean 'nn'"),
        (pd.DataFrame([[1, 2, "a"]], columns=["n", "n", "c"]), "two columns are named 'n'"),
        (Dataset.from_numpy([[1]], ["n"]), "no column 'c'"),
        (np.zeros((1, 3)), "X has 3 features.*expecting 2"),
        ([["tall", "a"]], "n holds 'tall' where a number is expected"),
        (pd.DataFrame({"n": pd.to_datetime(["2020"]).as_unit("ns"), "c": "a"}), "where a number is expected"),
        (np.zeros((1, 2)), "labels themselves, not their indices"),
    ],
)
def test_rows_that_do_not_fit_are_explained(X, words):
    with pytest.raises(DataError, match=words):
        conform(X, HEADER)


BAG = "b relational\n@attribute {}\n@end b"
PAIRS = [
    (["a real"], ["a integer"], None),
    (["a real {2}"], ["a real"], None),
    (["a date yyyy"], ["a date MM"], None),
    (["a real", "b real"], ["a real"], "2 attributes and the test data 1: only the training data has 'b'"),
    (["a real"], ["A real"], "attribute 1 is 'a' in the training data, but 'A'"),
    (["a real", "b real"], ["b real", "a real"], "Put the columns in the same order"),
    (["a real"], ["a date"], "a is numeric in the training data, but date"),
    (["a {x,y}"], ["a {y,x}"], "another order, with 'y' where the training data has 'x'"),
    (["a {x}"], ["a {x,z}"], "only the test data has 'z'"),
    ([BAG.format("i real")], [BAG.format("i string")], "inside b, i is numeric"),
]


@pytest.mark.parametrize(("train", "test", "words"), PAIRS)
def test_first_difference_is_named(train, test, words):
    difference = header_difference(table(*train), table(*test))
    assert difference is None if words is None else words in difference


def test_another_class_is_a_difference():
    assert "the class is attribute 2 (y)" in header_difference(HEADER, HEADER.with_class("c"))


@pytest.mark.weka
@pytest.mark.parametrize(("train", "test", "words"), PAIRS)
def test_weka_finds_the_same_headers_incompatible(train, test, words):
    texts = dumps(table(*train)), dumps(table(*test))
    assert worker_for(main_weka()).call("tests.support.in_weka.frames:equal_headers", *texts) == (
        words is None
    )


CELLS = st.sampled_from(
    [
        [1.5, -0.0, None, float("inf")],
        [1, 2, 7],
        [True, False],
        ["a", "1", "007", "new", None],
        ["1.5", "2"],
        [1.0, 7.0, float("nan")],
    ]
).flatmap(lambda values: st.lists(st.sampled_from(values), min_size=2, max_size=2))
DECLARATIONS = st.sampled_from(["real", "real", "{a,1,007}", "{2,1.0,1,TRUE}", "{False,True}", "string"])
TABLES = [
    pd.DataFrame,
    pl.DataFrame,
    lambda columns: pd.DataFrame(columns, dtype="category"),
    lambda columns: pd.DataFrame(columns, dtype=object),
    lambda columns: pd.DataFrame(columns).convert_dtypes(),
    lambda columns: list(zip(*columns.values(), strict=True)),
]


@settings(max_examples=300)
@given(st.lists(st.tuples(DECLARATIONS, CELLS), min_size=1, max_size=3), st.sampled_from(TABLES))
def test_a_row_is_matched_alike_in_a_short_table_and_in_a_long_one(columns, make):
    header = table("y real", *(f"c{i} {kind}" for i, (kind, _) in enumerate(columns))).with_class(0)

    def matched(copies):
        with np.errstate(invalid="ignore"):
            X = make({f"c{i}": values * copies for i, (_, values) in enumerate(columns)})
        try:
            return conform(X, header).rows()[:2]
        except DataError as error:
            return str(error)

    assert matched(2) == matched(20)


def test_a_long_frame_keeps_every_row_in_its_place():
    data = example("credit-g").take(np.arange(5000) % 997)
    X, _ = data.to_xy()
    for frame in (X, X.astype({"purpose": str}), data.to_polars().cast({"purpose": pl.String})):
        np.testing.assert_array_equal(conform(frame, data.header()).matrix[:, :-1], data.matrix[:, :-1])


@pytest.mark.parametrize("kind", [np.array, csr_matrix])
def test_a_data_set_of_integers_holds_doubles(kind):
    header = table("x real", "y {a,b}")
    data = Dataset("ints", header.attributes, kind([[3, 1]]), weights=np.array([2]))
    assert data.cells.dtype == data.weights.dtype == np.float64
    assert conform(data, header).rows() == [[3.0, None]]

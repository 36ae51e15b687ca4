"""New rows get the answers that they should, in Python and on the command line alike."""

import csv
import io
import warnings
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.io import arff as scipy_arff

import wekabridge as wb
from wekabridge.cli.main import main

WEATHER = wb.example("weather")
TREE = wb.J48().fit(WEATHER)


@pytest.fixture
def predict(tmp_path, monkeypatch, capsys):
    """The status, the rows and the notes of the command, for a model and some CSV."""
    monkeypatch.chdir(tmp_path)

    def run(model, text, *flags):
        if not isinstance(model, str):
            wb.save(model, "m.wbm")
        Path("new.csv").write_text(text)
        capsys.readouterr()
        status = main(["predict", model if isinstance(model, str) else "m.wbm", "new.csv", *flags])
        out, notes = capsys.readouterr()
        return status, [row["predicted"] for row in csv.DictReader(io.StringIO(out))], notes

    return run


@pytest.mark.parametrize("labels", [[3, 2, 1, 0], ["x3", "x2", "x1", "x0"], [1, 2, 3, 4]])
def test_a_model_of_an_array_takes_a_frame_by_position(tmp_path, labels):
    X, y = wb.example("iris").to_xy()
    X.columns = labels
    tree = wb.J48().fit(X.to_numpy(), y)
    wb.save(tree, tmp_path / "m.wbm")
    assert tree.score(X, y) == wb.load(tmp_path / "m.wbm").score(X, y) == tree.score(X.to_numpy(), y) == 0.98


def test_a_model_of_a_frame_with_numbers_for_names_goes_by_them():
    X, y = wb.example("iris").to_xy()
    X.columns = [3, 2, 1, 0]
    tree = wb.J48().fit(X, y)
    assert tree.score(X[[0, 1, 2, 3]], y) == tree.score(X.to_numpy(), y) == 0.98
    assert tree.score(X[[0, 1, 2, 3]].rename(columns=str), y) == 0.98
    assert wb.J48().fit(X.rename(columns=str), y).score(X[[0, 1, 2, 3]], y) == 0.98


def test_dates_may_be_iso_text_but_not_digits():
    tree = wb.J48().fit({"d": pd.date_range("2020", periods=20)}, ["a"] * 10 + ["b"] * 10)
    assert tree.predict({"d": ["2020-01-01", "2020-01-19"]}).tolist() == ["a", "b"]
    with pytest.raises(wb.DataError, match="numbers such as 20200101"):
        tree.predict({"d": [20200101, 20200119]})


@pytest.mark.parametrize("respell", [str.title, str.upper, " {} ".format])
def test_another_letter_case_is_the_same_label_and_the_same_name(predict, respell):
    X, expected = WEATHER.to_xy()[0].astype(object), TREE.predict(WEATHER).tolist()
    X["outlook"] = X["outlook"].map(respell)
    X.columns = X.columns.str.upper()
    for table in (X, pl.DataFrame(X.to_dict("list")), X.to_dict("records"), wb.Dataset.from_frame(X)):
        assert TREE.predict(table).tolist() == expected
    assert predict(TREE, X.to_csv(index=False))[:2] == (0, expected)


def test_a_new_label_warns_as_the_command_notes(predict):
    X = WEATHER.to_xy()[0].astype(object)
    X.loc[0, "outlook"] = "foggy"
    with pytest.warns(wb.DataWarning, match="1 row has a label of outlook unseen") as caught:
        expected = TREE.predict(X).tolist()
    assert predict(TREE, X.to_csv(index=False)) == (0, expected, f"new.csv: {caught[0].message}\n")
    with pytest.warns(wb.DataWarning, match="'foggy'"):
        assert TREE.predict(X.iloc[0].to_dict()).tolist() == expected[:1]


def test_a_column_in_which_nothing_matches_is_an_error(predict):
    X = WEATHER.to_xy()[0].assign(outlook=["sonnig", "Regen"] * 7)
    with pytest.raises(wb.DataError, match="no value of outlook"):
        TREE.predict(X)
    status, _, error = predict(TREE, X.to_csv(index=False))
    assert (status, error[:28]) == (2, "new.csv: no value of outlook")


def test_the_indices_of_labels_that_are_numbers_do_not_pass_unnoticed(predict):
    data = wb.Dataset.from_frame({"rank": list("123") * 4, "y": list("abc") * 4}, text="nominal")
    tree, indices = wb.J48().fit(data), data.to_numpy()[:, :1]
    with pytest.raises(wb.DataError, match="not their indices"):
        tree.predict(indices)
    assert predict(tree, "rank\n0\n1\n2\n")[0] == 2
    with pytest.warns(wb.DataWarning, match="could be the indices"):
        tree.predict(indices[1:3])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert tree.predict(indices + 1).tolist() == list("abc") * 4


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "outlook,temperature,humidity,windy\n,,,\nsunny,80,90,TRUE\n\n,,,\nsunny,80,90,TRUE\n,,,\n\n",
            "ynyny",
        ),
        (",,,\nsunny,80,90,TRUE\n,,,\nsunny,81,95,TRUE\n", "ynyn"),
        ("sunny,,90,TRUE\nsunny,,95,TRUE\n", "nn"),
    ],
)
def test_an_empty_row_or_column_holds_its_place(predict, text, rows):
    assert "".join(label[0] for label in predict(TREE, text)[1]) == rows


def test_an_empty_line_is_a_row_of_a_file_of_one_column(predict):
    tree = wb.J48().fit(WEATHER.take_columns(["humidity", "play"]))
    assert len(predict(tree, 'humidity\n80\n\n""\n90\n\n')[1]) == 4


@pytest.mark.parametrize("name", ["m.wbm", pytest.param("m.model", marks=pytest.mark.weka)])
def test_a_model_keeps_its_marks_of_a_missing_value(predict, name):
    Path("a.csv").write_text("x,y\n" + "1,low\n" * 3 + "9,high\n" * 6 + "-999,high\n")
    assert main(["train", "a.csv", "-m", "J48", "--missing=-999", "--missing=gone", "-o", name]) == 0
    assert predict(name, "x\n-999.0\n-998\ngone\n")[1] == ["high", "low", "high"]
    for tree in (wb.load(name), wb.J48().fit(wb.read("a.csv", missing=[-999, "gone"]))):
        assert tree.predict([[-999], [-998]]).tolist() == ["high", "low"]
        assert tree.predict({"x": ["gone", "-999", 1]}).tolist() == ["high", "high", "low"]
        assert tree.score(wb.read("a.csv")) == 1


def test_a_model_of_decimal_commas_asks_about_a_point(predict):
    Path("a.csv").write_text("x;y\n" + "1.500,5;low\n" * 3 + "9.000,5;high\n" * 3)
    status, _, error = predict(wb.J48().fit(wb.read("a.csv")), "x,id\n9.000,1\n")
    assert (status, "--decimal" in error) == (2, True)


@pytest.mark.parametrize("mark", ["?", " ?", b"?"])
def test_a_question_mark_in_a_frame_is_missing(mark):
    columns = {"n": [1.5, mark, 3], "t": ["1.5", mark, "3"], "w": ["a", mark, "b"]}
    frame = pd.DataFrame(columns | {"c": pd.Categorical(["a", mark, "b"])})
    data = wb.Dataset.from_frame(frame, text="nominal")
    assert data.rows() == [[1.5, 1.5, "a", "a"], [None] * 4, [3, 3, "b", "b"]]
    assert data.attributes[3].values == ("a", "b")


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
def test_a_frame_of_a_csv_file_with_question_marks_gives_the_same_tree(read):
    data = wb.example("labor")
    frame = read(io.StringIO(data.to_pandas().to_csv(index=False, na_rep="?")))
    X, y = frame[data.names[:-1]], frame["class"]
    clean = pd.read_csv(io.StringIO(data.to_pandas().to_csv(index=False)))
    tree = wb.J48().fit(clean[data.names[:-1]], y)
    assert wb.J48().fit(X, y).to_text() == tree.to_text()
    np.testing.assert_array_equal(tree.predict_proba(X), tree.predict_proba(data))


def test_scipys_records_are_taken_with_their_missing_values():
    text = "@relation r\n@attribute c {1,2}\n@attribute y {a,b}\n@data\n1,a\n1,a\n2,b\n2,b\n?,b\n2,?\n"
    records, _ = scipy_arff.loadarff(io.StringIO(text))
    tree = wb.J48().fit(records[["c"]], records["y"])
    assert (tree.classes_.tolist(), tree.model_.header.attributes[0].values) == ([b"a", b"b"], ("1", "2"))
    assert tree.score(records[["c"]][:4], records["y"][:4]) == 1


def test_a_label_that_is_a_question_mark_survives_pandas():
    data = wb.Dataset("r", [wb.Attribute("c", "nominal", ("?", "a"))], np.array([[0.0], [np.nan]]))
    assert wb.Dataset.from_frame(data.to_pandas()).rows() == [["?"], [None]]


def test_a_list_of_dicts_is_a_table():
    X, y = WEATHER.to_xy()
    rows = X.to_dict("records")
    assert wb.J48().fit(rows, list(y)).predict(rows).tolist() == TREE.predict(X).tolist()
    assert wb.Dataset.from_frame([{"a": 1, "b": "p"}, {"b": "q"}]).rows() == [[1, "p"], [None, "q"]]
    assert TREE.explain(rows[:1]).prediction == "no"


@pytest.mark.parametrize("make", [list, np.array, lambda v: pd.array([*v], "Int64"), pl.Series])
def test_large_integers_are_not_merged(make):
    ids = [2**53, 2**53 + 1, 5]
    table = pl.DataFrame({"id": make(ids)}) if make is pl.Series else pd.DataFrame({"id": make(ids)})
    with pytest.warns(wb.DataWarning, match="id is text"):
        assert wb.Dataset.from_frame(table).rows() == [[str(number)] for number in ids]
    for X in (table, np.array(ids)[:, None]):
        with pytest.raises(wb.DataError, match="one number to Weka"):
            wb.J48().fit(X, [0, 1, 0])


@pytest.mark.parametrize(
    "huge", [10**400, Fraction(-(10**400), 3), Decimal("1e400")], ids=["whole", "fraction", "decimal"]
)
@pytest.mark.parametrize("others", [[0.5, 1.5], ["p", "q"]])
@pytest.mark.parametrize("n_rows", [1, 3, 100])
def test_a_number_past_the_largest_double_is_refused_by_its_column(huge, others, n_rows):
    X, y = pd.DataFrame({"size": [1, 2], "other": others}), ["a", "b"]
    model, rows = wb.J48().fit(X, y), [{"size": huge, "other": others[0]}] * n_rows
    for table in (rows, pd.DataFrame(rows, dtype=object), [list(row.values()) for row in rows]):
        with pytest.raises(wb.DataError, match="in size is too large"):
            model.predict(table)
    with pytest.raises(wb.DataError, match="in the weights is too large"):
        wb.J48().fit(X, y, sample_weight=[huge, 1])


@pytest.mark.parametrize(
    ("columns", "names", "target"),
    [
        (["play", "windy"], ["play", "windy"], "play"),
        ([-1, 0], ["play", "outlook"], "play"),
        (np.array([0, -2]), ["outlook", "windy"], "windy"),
        ("play", ["play"], "play"),
    ],
)
def test_columns_are_taken_by_name_or_from_the_end(columns, names, target):
    taken = WEATHER.take_columns(columns)
    assert (taken.names, taken.class_attribute.name) == (names, target)


@pytest.mark.parametrize("columns", [["wind"], [5], [], [0, -5], [True, False], [1.5]])
def test_columns_that_cannot_be_taken_are_explained(columns):
    with pytest.raises(wb.DataError):
        WEATHER.take_columns(columns)

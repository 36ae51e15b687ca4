"""A cell is never changed on a guess, and each decision about a column is a warning."""

import warnings
from datetime import datetime

import pandas as pd
import pytest

import wekabridge as wb
from wekabridge.cli.main import main


def column(*cells, separator=";"):
    return "".join(
        f"{cell}{separator}{label}\n" for cell, label in zip(["x", *cells], "yabababab", strict=False)
    )


def values(result):
    return [row[0] for row in result.data.rows()]


@pytest.mark.parametrize("separator", ",;\t|")
def test_wekas_quotes_are_read_with_any_separator(from_text, separator):
    text = column("'Rio, Sul'", "Bern", r"'l\'Aquila'", r"'a\\b; c'", separator=separator)
    assert values(from_text(text)) == ["Rio, Sul", "Bern", "l'Aquila", r"a\b; c"]


@pytest.mark.parametrize(
    "cells",
    ["10² 20²", "5 7 10²", "1- 3-", "1 2 3 1- 2+", "10- 20-", "½ 1 2", "① ②", "(1) (2) (3)", "2₁ 3₂"],
)
def test_what_only_looks_like_a_number_is_text(from_text, cells):
    assert values(from_text(column(*cells.split()))) == cells.split()


def test_a_minus_at_the_end_takes_a_flag(from_text):
    text = column("120", "45-", "300")
    with pytest.raises(wb.FormatError, match=r":3: '45-' .*--numeric x"):
        from_text(text)
    assert values(from_text(text, numeric="x")) == [120, -45, 300]


def test_brackets_are_negative_only_in_place_of_a_minus(from_text):
    assert values(from_text(column("7", "(5)", "\uff11\uff12"))) == [7, -5, 12]
    with pytest.raises(wb.FormatError, match=r"'\(5\)' is not a number"):
        from_text(column("7", "(5)", "-2"))


def test_a_thousand_is_not_the_label_1(from_text):
    assert values(from_text(column("1,000", "1"), nominal="x")) == ["1,000", "1"]


@pytest.mark.parametrize("cells", ["24/01/15 23/12/31", "24.01.15 23.12.31", "24-01-15 23-12-31"])
def test_a_year_of_two_digits_may_come_first(from_text, cells):
    pattern = "yy/MM/dd".replace("/", cells[2])
    with pytest.raises(wb.FormatError, match=f":2: .*--date x={pattern}"):
        from_text(column(*cells.split()))
    assert values(from_text(column(*cells.split()), date={"x": pattern}))[1] == datetime(2023, 12, 31)


@pytest.mark.parametrize(
    ("cells", "first"),
    [("99/01/15", (1999, 1, 15)), ("15/01/99", (1999, 1, 15)), ("01/15/24", (2024, 1, 15))],
)
def test_a_date_that_has_one_reading_is_read(from_text, cells, first):
    result = from_text(column(cells))
    assert values(result) == [datetime(*first)]
    assert "years of two digits" in result.notes[0]


def test_a_later_column_settles_the_order_of_a_date(from_text):
    assert values(from_text("a,b,y\n01/02/2024,31/01/2024,p\n")) == [datetime(2024, 2, 1)]


def test_a_pattern_of_four_digits_does_not_make_the_year_24(from_text):
    with pytest.raises(wb.FormatError, match="not a date under"):
        from_text(column("15/01/24"), date="x=dd/MM/yyyy")


@pytest.fixture
def two_files(tmp_path):
    (tmp_path / "a.csv").write_text('x,y\n"1.500,5",p\n2.250,q\n')
    (tmp_path / "b.csv").write_text("x,y\n2.250,q\n")
    return [tmp_path / "a.csv", tmp_path / "b.csv"]


@pytest.mark.parametrize("step", [1, -1])
def test_files_that_are_converted_together_have_one_decimal_mark(two_files, step):
    assert [result.data.rows()[-1][0] for result in wb.convert(two_files[::step], to="arff")] == [2250, 2250]


def test_a_test_file_has_the_decimal_mark_of_its_training_file(two_files):
    assert wb.read(two_files[1], like=two_files[0]).rows() == [[2250, "q"]]
    with pytest.raises(wb.FormatError, match="--decimal"):
        wb.read(two_files[0], like=wb.read(two_files[1]).replace(attributes=wb.read(two_files[0]).attributes))


def test_a_decimal_comma_far_down_another_column_counts(from_text):
    assert values(from_text("x,z,y\n" + "2.250,1,p\n" * 1500 + '2.250,"1,5",q\n'))[0] == 2250


def test_a_comma_in_a_column_of_words_does_not(from_text):
    assert values(from_text('x,z,y\n2.250,see,p\n2.250,also,p\n2.250,"1,5",q\n'))[0] == 2.25


@pytest.mark.parametrize(
    ("missing", "row"), [("-", [None, None]), ("", ["-", "NA"]), (["-", ""], [None, "NA"])]
)
def test_a_mark_adds_to_the_usual_words_unless_it_is_empty(from_text, missing, row):
    assert from_text("a,b\n-,NA\nred,big\nred,big\n", missing=missing).data.rows()[0] == row


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c,d,y\n1.5,none,NULL,2024-01-31,0\nnull,2,red,N/A,1\n",
        'a,b,c,d,e,y\n1.5,none,NULL,2024-01-31,"NA",0\nnull,2,red,N/A,k,1\n',
    ],
)
def test_each_note_is_a_warning_and_a_line_of_the_command(tmp_path, capsys, text):
    (tmp_path / "a.csv").write_text(text)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        wb.read(tmp_path / "a.csv")
    assert {(warning.category, warning.filename) for warning in caught} == {(wb.DataWarning, __file__)}
    notes = [str(warning.message) for warning in caught]
    for note, words in zip(
        notes, ["null in a", "none in b", "NULL in c", "N/A in d", "class y"], strict=True
    ):
        assert words in note
    assert main(["info", str(tmp_path / "a.csv")]) == 0
    assert capsys.readouterr().err.splitlines() == notes


def test_a_clean_file_gives_no_warning(tmp_path):
    (tmp_path / "a.csv").write_text("a,b,y\n1.5,?,p\n,red,q\n\n,,\n")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(wb.read(tmp_path / "a.csv")) == 2


def test_an_empty_row_is_noted_and_can_be_kept(from_text):
    text = "a,b\n,\n1.5,p\n\n,\n2,q\n"
    assert (values(from_text(text)), values(from_text(text, keep_empty_rows=True))) == (
        [1.5, 2],
        [None, 1.5, None, 2],
    )
    assert "on line 2 and 1 more" in from_text(text).notes[0]


@pytest.mark.parametrize(
    ("index", "first"),
    [
        (pd.Index([7, 3], name="id"), ["id"]),
        (pd.Index(["p", "q"]), ["index"]),
        (pd.MultiIndex.from_tuples([("p", 1), ("q", 2)], names=["k", None]), ["k"]),
        (pd.RangeIndex(2000, 2002, name="year"), ["year"]),
        (pd.Index([7, 3]), []),
    ],
)
def test_the_index_in_a_parquet_file_is_never_the_class(tmp_path, index, first):
    pd.DataFrame({"x": [1.5, 2.5], "y": [0, 1]}, index=index).to_parquet(tmp_path / "a.parquet")
    with pytest.warns(wb.DataWarning) as caught:
        data = wb.read(tmp_path / "a.parquet")
    assert (data.names, data.class_attribute.values) == ([*first, "x", "y"], ("0", "1"))
    assert "index" in str(caught[0].message)


@pytest.mark.parametrize(
    "values", [pd.period_range("2020-01", periods=2, freq="M"), pd.to_timedelta([1, 2], "h")]
)
def test_periods_and_durations_are_not_read_as_their_counts(tmp_path, values):
    pd.DataFrame({"t": values, "y": ["p", "?"]}).to_parquet(tmp_path / "a.parquet")
    with pytest.raises(wb.FormatError, match="t holds periods or durations"):
        wb.read(tmp_path / "a.parquet")
    assert wb.read(tmp_path / "a.parquet", drop="t").rows() == [["p"], [None]]


def test_minutes_in_place_of_the_month_are_refused(from_text):
    with pytest.raises(wb.OptionError, match="Write MM for the month"):
        from_text(column("2024-03-01"), date="x=yyyy-mm-dd")


def test_a_code_in_one_file_is_one_in_the_others(tmp_path):
    (tmp_path / "a.data").write_text("NA,1.5,low\nEU,2.5,high\nAS,3.5,low\n")
    (tmp_path / "a.test").write_text("|a comment\nNA,1.5,low.\nNA,2.5,high.\n")
    _, test = wb.convert([tmp_path / "a.data", tmp_path / "a.test"], to="arff")
    assert test.data.rows() == [["NA", 1.5, "low"], ["NA", 2.5, "high"]]

from datetime import datetime

import pytest

import wekabridge as wb

TEXT = "id,x,day,kind,y\n1,1.50,20240131,a,0\n2,-999,20240201,NA,1\n"


def column(cells, is_class=False):
    return (
        "y,x\n" * is_class
        + ("x,y\n" if not is_class else "")
        + "".join(f"a,{cell}\n" if is_class else f"{cell},a\n" for cell in cells)
    )


@pytest.mark.parametrize(
    ("cells", "kind", "first"),
    [
        (["1e-7", "0.1", "0"], "numeric", 1e-7),
        (["0", "1", "0", "1"], "numeric", 0),
        (["inf", "none", "1"], "numeric", float("inf")),
        (["9007199254740992", "1"], "numeric", 2**53),
        (["9007199254740993", "1"], "string", "9007199254740993"),
        (["10000000000000000000", "1"], "string", "10000000000000000000"),
        (["9" * 400, "1"], "string", "9" * 400),
        (["none", "none"], "nominal", "none"),
        (["007", "12", "NA"], "string", "007"),
        (["007", "12", "12"], "nominal", "007"),
        (["00.5", "1.5"], "numeric", 0.5),
        (["None", "some"], "nominal", "None"),
        (["NA", "EU", "AS"], "nominal", "NA"),
        (["NA", "red", "blue"], "nominal", None),
        (["2", "3", "4", "5more"] * 2, "nominal", "2"),
        (["1.2.10", "1.3.11"], "nominal", "1.2.10"),
        (["40.11.95", "41.13.95"], "nominal", "40.11.95"),
        ([f"name {n}" for n in range(30)], "string", "name 0"),
        ([f"town {n}" for n in range(30)] * 2, "nominal", "town 0"),
        (["2024-01-31 10:00:00.123456"], "date", datetime(2024, 1, 31, 10, 0, 0, 123456)),
        (["", "?"], "numeric", None),
    ],
)
def test_a_column_gets_the_type_that_a_person_would_choose(from_text, cells, kind, first):
    data = from_text(column(cells)).data
    assert (data.attributes[0].type, data.rows()[0][0]) == (kind, first)


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["1", "0"], ("0", "1")),
        (["1.0", "-1.0", ""], ("-1", "1")),
        (["10", "2", "2", "10"], ("2", "10")),
        (list(range(26)) * 5, tuple(map(str, range(26)))),
        (["no", "yes", "maybe"], ("no", "yes", "maybe")),
        ([f"c{n}" for n in range(30)], tuple(f"c{n}" for n in range(30))),
        (["0.5", "1", "1", "0.5"], ()),
        ([120, 95, 300], ()),
    ],
)
def test_a_class_is_nominal_unless_it_is_a_quantity(from_text, cells, labels):
    assert from_text(column(cells, is_class=True)).data.class_attribute.values == labels


@pytest.mark.parametrize(
    ("choices", "row"),
    [
        ({}, [2, -999, 20240201, None, "1"]),
        ({"numeric": "y", "string": "id,2"}, ["2", "-999", 20240201, None, 1]),
        ({"nominal": "1-2", "drop": ["day", 3]}, ["2", "-999", "1"]),
        ({"date": "day", "missing": ["-999", ""]}, [2, None, datetime(2024, 2, 1), "NA", "1"]),
        ({"date": {"day": "yyyyMMdd"}, "class_attribute": "kind"}, [2, -999, datetime(2024, 2, 1), None, 1]),
    ],
)
def test_choices_override_the_types(from_text, choices, row):
    assert from_text(TEXT, **choices).data.rows()[1] == row


def test_choices_change_declared_types_too(from_text):
    text = "@relation r\n@attribute x real\n@attribute n {5,x,7}\n@attribute s string\n@data\n"
    text += "2,7,2024-01-31\n-1,x,?"
    data = from_text(text, "a.arff", nominal="x", numeric="n", date="s", missing="x").data
    assert data.rows() == [["2", 7, datetime(2024, 1, 31)], ["-1", None, None]]
    with pytest.raises(wb.FormatError, match="in row 2, 'x' is not a number"):
        from_text(text, "a.arff", numeric="n")


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"nominal": "knd"}, "Did you mean 'kind'"),
        ({"nominal": "x", "string": "x"}, "both nominal and string"),
        ({"drop": "first-last"}, "no columns left"),
        ({"drop": "y", "class_attribute": "y"}, "both the class and dropped"),
        ({"numeric": "kind"}, ":2: 'a' is not a number"),
        ({"date": "day=YYYY"}, "the year is y"),
        ({"separator": ";;"}, "one character"),
    ],
)
def test_a_choice_that_cannot_be_met_is_explained(from_text, choices, message):
    with pytest.raises(wb.WekaBridgeError, match=message):
        from_text(TEXT, **choices)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (column(["Red", "red"]), "both 'Red' and 'red'"),
        (column(["NA", "red"]), "NA in x is missing"),
        (column(["1", "2", "about 2"] * 2), "on line 4 'about 2' is not a number"),
        ("date,y\n45322,a\n", "--date date"),
        ("Survey,,\nx,y,z\n1,2,a\n", "names are on line 2"),
    ],
)
def test_a_decision_that_could_be_wrong_is_noted(from_text, text, note):
    assert note in " ".join(from_text(text).notes)


def test_a_spreadsheets_day_numbers_become_dates_on_request(from_text):
    assert from_text("d,y\n45322.5,a\n", date="d").data.rows() == [[datetime(2024, 1, 31, 12), "a"]]


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("yy/MM/dd", "24/02/01"),
        ("MM/dd/yyyy", "02/01/2024"),
        ("ddMMyyyy", "01022024"),
        ("M/d/y", "1 Feb 2024"),
    ],
)
def test_the_pattern_of_a_header_settles_a_date(tmp_path, pattern, text):
    (tmp_path / "a.arff").write_text(f"@relation r\n@attribute d date {pattern}\n@attribute y {{a}}\n@data\n")
    (tmp_path / "a.csv").write_text(f"d,y\n{text},a\n")
    assert wb.read(tmp_path / "a.csv", like=tmp_path / "a.arff").rows() == [[datetime(2024, 2, 1), "a"]]

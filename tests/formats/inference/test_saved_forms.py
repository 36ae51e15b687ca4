"""One table, saved in the ways that people and their programs save it."""

import csv
import io
from contextlib import suppress
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wekabridge as wb

TABLE = [
    ["id", "name", "height", "count", "day", "class"],
    ["007", "Zoë; €", "1.75", "1200", "2024-01-15", "yes"],
    ["012", 'Smith, "Jo"\nJr', "-0.5", "3", "2024-02-03", "no"],
    ["130", "Ann", "1234.5", "45000", "2023-12-25", "no"],
    ["131", "", "", "7", "", "yes"],
]
ROWS = [
    ["007", "Zoë; €", 1.75, 1200, datetime(2024, 1, 15), "yes"],
    ["012", 'Smith, "Jo"\nJr', -0.5, 3, datetime(2024, 2, 3), "no"],
    ["130", "Ann", 1234.5, 45000, datetime(2023, 12, 25), "no"],
    ["131", None, None, 7, None, "yes"],
]
BLANK = [""] * 6


def respelled(**columns):
    rows = [list(row) for row in TABLE]
    for name, cells in columns.items():
        for row, cell in zip(rows[1:], cells, strict=False):
            row[TABLE[0].index(name)] = cell
    return rows


FORMS = {
    "clean": TABLE,
    "title": [["Report", *BLANK[1:]], BLANK, *TABLE],
    "short title": [["Report"], ["Exported", "2024"], [], *TABLE],
    "comments": [["# from the survey"], ["# version 2"], *TABLE],
    "group names": [["Who", "", "Size", "", "", ""], *TABLE],
    "empty rows": [[], *TABLE[:2], BLANK, [], ["  "], *TABLE[2:], BLANK, []],
    "empty columns": [["", *row, ""] for row in TABLE],
    "index": [[str(9 - at) if at else "", *row] for at, row in enumerate(TABLE)],
    "index saved twice": [
        [str(at), str(at), *r] if at else ["", "Unnamed: 0", *r] for at, r in enumerate(TABLE)
    ],
    "totals": [*TABLE, ["Total", "", "1235.75", "46210", "", ""]],
    "NA": [[cell or "NA" for cell in row] for row in TABLE],
    "errors": [[cell or "#N/A" for cell in row] for row in TABLE],
    "spaces": [[f"{name} " for name in TABLE[0]], *respelled(height=[" 1.75 "], **{"class": [" yes "]})[1:]],
    "decimal commas": respelled(height=["1,75", "-0,5", "1234,5"]),
    "thousands": respelled(height=["1.75", "(0.5)", "1,234.5"], count=["1,200", "3", "45,000"]),
    "thousands points": respelled(height=["1,75", "(0,5)", "1.234,5"], count=["1.200", "3", "45.000"]),
    "thousands spaces": respelled(height=["1,75", "\u22120,5", "1\xa0234,5"], count=["1\u202f200"]),
    "accent apart": respelled(name=["Zoe\u0308; €"]),
    "day first": respelled(day=["15/01/2024", "03/02/2024", "25/12/2023"]),
    "month first": respelled(day=["1/15/24", "2/3/24", "12/25/23"]),
    "dots": respelled(day=["15.01.2024", "3.2.2024", "25.12.2023"]),
    "month names": respelled(day=["15 Jan 2024", "February 3, 2024", "25-DEC-23"]),
    "times": respelled(day=["2024/01/15 12:00 AM", "2024-02-03T01:00:00+01:00", "2023-12-25 00:00:00.000Z"]),
}


def as_text(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def as_workbook(**sheets):
    book, stream = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(stream)
    return stream.getvalue()


def assert_clean(result):
    assert [(a.name, a.type) for a in result.data.attributes] == list(
        zip(TABLE[0], ["string", "nominal", "numeric", "numeric", "date", "nominal"], strict=True)
    )
    assert result.data.rows() == ROWS


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result(from_text, form):
    for name, separator in [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("a.csv", "|")]:
        assert_clean(from_text(as_text(FORMS[form], delimiter=separator), name))
    assert_clean(from_text(as_text(FORMS[form], quoting=csv.QUOTE_ALL)))
    assert_clean(from_text(as_workbook(data=FORMS[form]), "a.xlsx"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_encodings_and_line_endings_need_no_flag(from_text, encoding, ending):
    text = as_text(TABLE, delimiter=";", lineterminator=ending)
    assert_clean(from_text(text.encode(encoding)))
    assert_clean(from_text(f"sep=;{ending}{text.rstrip()}".encode(encoding)))


def test_a_merged_cell_gives_its_value_to_each_of_its_rows(from_text):
    book, stream = (
        openpyxl.load_workbook(io.BytesIO(as_workbook(d=[["g", "y"], ["p", "a"], ["", "b"]]))),
        io.BytesIO(),
    )
    book.active.merge_cells("A2:A3")
    book.save(stream)
    assert from_text(stream.getvalue(), "a.xlsx").data.rows() == [["p", "a"], ["p", "b"]]


def test_a_workbooks_own_numbers_and_dates_are_kept_and_its_sheet_is_found(from_text):
    rows = [TABLE[0], *([c.date() if isinstance(c, date) else c for c in row] for row in ROWS)]
    assert_clean(from_text(as_workbook(notes=[["Read me"]], data=rows), "a.xlsx"))
    two = as_workbook(key=[["a", "b"], [1, 2]], data=rows)
    with pytest.raises(wb.FormatError, match="--sheet with one of key, data"):
        from_text(two, "a.xlsx")
    assert_clean(from_text(two, "a.xlsx", sheet="data"))
    mixed = as_workbook(data=[["x", "y"], [1.234, "2,5"], [2.345, "1,5"]])
    assert from_text(mixed, "a.xlsx").data.rows() == [[1.234, 2.5], [2.345, 1.5]]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("a,a,a_2,,b\nw,x,y,z,v\n", "a a_3 a_2 column4 b", [["w", "x", "y", "z", "v"]]),
        ("a,b\r1.5,x\r", "a b", [[1.5, "x"]]),
        ('a, b\n1.5, "x, y"\n', "a b", [[1.5, "x, y"]]),
        ("a,b\n1.5,x,\n2,y,\n", "a b", [[1.5, "x"], [2, "y"]]),
        ("a,b,\n1.5,x\n", "a b", [[1.5, "x"]]),
        ('"a","b"\n"1",1.5,"NA"\n"2",NA,NA\n', "a b", [[1.5, "NA"], [None, None]]),
        ("a\n1,5\n2,25\n", "a", [[1.5], [2.25]]),
        (",a\n0,x\n1,y\n", "a", [["x"], ["y"]]),
        ("0,1,2\n1.5,2.5,0.5\n", "0 1 2", [[1.5, 2.5, 0.5]]),
        ("land,2019,2020\nx,1.5,2.5\n", "land 2019 2020", [["x", 1.5, 2.5]]),
        ("# of cars,b\n1.5,x\n", "# of cars|b", [[1.5, "x"]]),
        ("a,b\n'90s,it's\nx,C:\\new\n", "a b", [["'90s", "it's"], ["x", "C:\\new"]]),
        ('a,b\nx,5" disk\n', "a b", [["x", '5" disk']]),
        ('a\tb\nx\t"Hi" she said\n', "a b", [["x", '"Hi" she said']]),
        ("a,b\n", "a b", []),
    ],
)
def test_odd_layouts_are_read(from_text, text, names, rows):
    data = from_text(text).data
    assert [a.name for a in data.attributes] == names.split("|" if "|" in names else " ")
    assert data.rows() == rows


@pytest.mark.parametrize(
    ("text", "message", "choices", "row"),
    [
        (
            "d,y\n01/02/2024,a\n",
            ":2: .*--date d=dd/MM/yyyy or",
            {"date": "d=dd/MM/yyyy"},
            [datetime(2024, 2, 1), "a"],
        ),
        ("x;y\n1,234;a\n", ":2: .*1234 or 1.234. Give --decimal", {"decimal": ","}, [1.234, "a"]),
        ("x;y\n1.234;a\n", ":2: .*--decimal", {"decimal": "."}, [1.234, "a"]),
        ("2019,2020\n2.5,1\n", ":1: .*--header-row 0", {"header_row": 1}, [2.5, "1"]),
        ("x,y\ncm,\n1.5,a\n2,b\n", ":2: 'cm' is not a number.*--skip", {"skip": 2}, [1.5, "a"]),
        ('x,y\n1.5,"a\nb"\n\n2,a\n-,b\n', ":6: .*--missing=-", {"missing": "-"}, [1.5, "a\nb"]),
        ("x,y\n1.5,a\n2,b\nSource: us\n", ":4: this row has 1 value, not 2", {"skip": [4]}, [1.5, "a"]),
        ("x,y\n1,5,a\n2,b\n3.5,c\n", ":2: this row has 3 values", {"skip": 2}, [2, "b"]),
        ("x,y\n1,a\n".encode("utf-16-le"), "--encoding", {"encoding": "utf-16-le"}, [1, "a"]),
    ],
)
def test_a_doubt_names_its_line_and_the_flag_that_settles_it(from_text, text, message, choices, row):
    with pytest.raises(wb.FormatError, match=message):
        from_text(text)
    assert from_text(text, **choices).data.rows()[0] == row


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('x,y\n1,"a\n2,b\n3,c\n', ":2: a quote"),
        ('x,y\n1,"a\n2,"b"\n3,c\n', ":2: a quote"),
        ("d,y\n2024-01-30,a\n2024-02-30,b\n2024-03-30,b\n", ":3: '2024-02-30' is not a date"),
        ('x,y\n1,"Hi" she said\n', ":2: a quote"),
        ("\n \n", "empty"),
        ("@relation r\n@attribute x real\n@data\n1\n", "extension .arff"),
        (b"PK\3\4", "workbook"),
    ],
)
def test_a_broken_file_is_explained(from_text, text, message):
    with pytest.raises(wb.FormatError, match=message):
        from_text(text)


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*",,,;\t\n\n\n\r\"' a1.0-#?", "NA", "1/2/2024", "Total", "\0"]), max_size=30)
)
def test_any_text_is_read_or_explained(from_text, pieces):
    with suppress(wb.FormatError):
        data = from_text("".join(pieces)).data
        assert len({a.name for a in data.attributes}) == data.cells.shape[1]

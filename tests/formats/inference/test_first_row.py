"""Whether the first row is names or data."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekabridge as wb
from tests.formats.inference.test_saved_forms import as_text, as_workbook

DATA = [
    "0,1,a 5,3,b 2,2,a",
    "1.5,a 2.5,b",
    "5.1,3.5,setosa 4.9,3.0,virginica",
    "1,2,3 4,5,6 7,8,9",
    "1999,2004,x 2001,2003,y",
    "y,n,y,dem n,y,y,rep y,n,n,dem",
    "2024-01-31,up 2024-02-01,down",
    "?,1.5,a 3,2.5,b",
    "1.5,,, 2.5,a,b,c 3.5,a,b,d",
    "5more,2,low 3,4,high 5more,2,high 4,4,low 2,2,low 2,2,low 3,4,low 4,2,high",
    "1.5,a",
    "overcast,hot,FALSE sunny,mild,TRUE",
]
NAMES = [
    "a,b 1,2",
    "name,town Ann,Oslo Bob,Bern",
    "land,2019,2020 x,1.5,2.5",
    "land,2019,2020,2021 x,1500,1700,2100 y,1900,2050,2200",
    "land,2020-01-22,2020-01-23 x,1,2",
    "id,1,2,3 7,5,1,4",
    "0,1,2,3 5.1,3.5,1.4,0.2 4.9,3.1,1.5,0.3",
    "age,smoker 31,smoker 45,non-smoker",
    "sex,town,smoker m,Oslo,smoker f,Oslo,no m,Bern,no f,Bern,smoker",
]
EITHER = [
    "2019,2020,2021 1.5,2.5,0.5",
    "0,1,2 5,3,4 2,2,1",
    "400,410,420 0.1,0.5,0.2",
    "gene,0,24,48 abc,1.5,2.25,0.5",
    "item,10,20,30 pen,45,12,19 ink,7,31,8",
    "name,smoker Ann,smoker Bob,no",
]


def lines(table):
    return table.replace(" ", "\n") + "\n"


@pytest.mark.parametrize("table", DATA)
def test_a_first_row_that_is_like_the_rest_is_data(from_text, table):
    data, notes = from_text(lines(table))
    assert data.rows() == from_text(lines(table), header_row=0).data.rows()
    assert len(data) == len(table.split())
    assert "so it is data" in notes[0]


@pytest.mark.parametrize("table", NAMES)
def test_a_first_row_that_is_unlike_the_rest_is_names(from_text, table):
    assert from_text(lines(table)).data.names == table.split()[0].split(",")


@pytest.mark.parametrize("table", EITHER)
def test_a_first_row_that_could_be_either_is_asked_about(from_text, table):
    with pytest.raises(wb.FormatError, match=r":1: .*--header-row 0.*--header-row 1"):
        from_text(lines(table))


@pytest.mark.parametrize("name", wb.example_names())
def test_no_row_of_an_example_is_lost_without_its_names(from_text, name):
    rows = [["?" if cell is None else cell for cell in row] for row in wb.example(name).rows()]
    assert len(from_text(as_text(rows)).data) == len(rows)


@given(st.lists(st.lists(st.integers(0, 9), min_size=3, max_size=3), min_size=2, max_size=6))
def test_a_row_of_small_numbers_is_never_taken_for_names(from_text, rows):
    try:
        assert len(from_text(as_text(rows)).data) == len(rows)
    except wb.FormatError as error:
        assert "--header-row 0" in error.cause  # noqa: PT017


def test_a_workbook_tells_names_by_their_type(from_text):
    assert len(from_text(as_workbook(d=[[0, 1, "a"], [5, 3, "b"], [2, 2, "a"]]), "a.xlsx").data) == 3
    assert from_text(as_workbook(d=[["2019", "2020"], [1, 2]]), "a.xlsx").data.names == ["2019", "2020"]


def test_columns_of_spaces_are_read(from_text):
    data = from_text(" 0.5   18.0  yes\n12.25   0.0  no\n 3.5    7.0  yes \n", "a.dat").data
    assert data.rows() == [[0.5, 18, "yes"], [12.25, 0, "no"], [3.5, 7, "yes"]]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("A12 46 A34 1\nA11 8 A30 2\n", ["A12", 46, "A34", 1]),
        ("age sex kind\n51 m well\n40 f ill\n", [51, "m", "well"]),
        ('18.0   8  307.5\t"a b"\n15.0   6  350.5\t"c"\n', [18, 8, 307.5, "a b"]),
        ("15.2\t14.8\t0.5\n14.8\t\t14.5\t1.5\n14.2\t14.1\t0.5\n", [15.2, 14.8, 0.5]),
        ("full name\tage\nAnn Lee\t3.5\nBo Ek\t4.5\n", ["Ann Lee", 3.5]),
        ("town\nNew York\nSan Jose\n", ["New York"]),
    ],
)
def test_white_space_parts_values_only_where_the_rows_show_it(from_text, text, first):
    assert from_text(text).data.rows()[0] == first


def test_a_first_row_that_is_like_another_files_rows_is_asked_about(tmp_path):
    (tmp_path / "a.csv").write_text(lines("sunny,hot,no sunny,mild,no rainy,hot,yes rainy,mild,yes"))
    (tmp_path / "b.csv").write_text(lines("rainy,hot,yes sunny,mild,no"))
    with pytest.raises(wb.FormatError, match=r"b\.csv: its first row"):
        wb.convert([tmp_path / "a.csv", tmp_path / "b.csv"], to="arff")


def test_a_last_row_with_other_words_holds_no_totals(from_text):
    assert len(from_text(lines("cut,nodes,end Partial,1,alive None,2,dead Total,3,dead")).data) == 3


def test_a_test_file_with_no_names_goes_by_position(tmp_path):
    (tmp_path / "test.csv").write_text("rainy,60,70,TRUE,no\nsunny,80.5,90,FALSE,no\n")
    assert wb.read(tmp_path / "test.csv", like=wb.example("weather")).rows()[0] == [
        "rainy",
        60,
        70,
        "TRUE",
        "no",
    ]

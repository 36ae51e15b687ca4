import io
import re
import zipfile
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.sparse import issparse

import wekabridge as wb
from tests.support.strategies import assert_same, contents, datasets
from wekabridge.formats.arff import dumps, loads
from wekabridge.formats.inference.sheet import clean
from wekabridge.formats.registry import FORMATS

FLAT = ("numeric", "nominal", "string", "date")
NAMES = st.text("ab,;\t\"'=é#", min_size=1, max_size=4).map(clean).filter(bool)
WEIGHTED = "@relation r\n@attribute x numeric\n@attribute y {b,a}\n@data\n1,a,{2}\n0.1,b\n"
STORED = """@relation stored
@attribute kind {b,a,unused} {0.5}
@attribute day date dd/MM/yyyy
@attribute note string
@attribute bag relational
@attribute x numeric
@end bag
@data
a,31/01/2024,007,'1\\n2',{2}
{1 ?,2 '',3 ''}
"""


def texts(*values):
    pools = {0: ["", *values]}
    cells = np.arange(1.0, len(values) + 1)[:, None]
    return wb.Dataset("r", [wb.Attribute("s", "string")], cells, pools=pools)


@given(data=datasets(), target=st.integers(0, 3))
def test_parquet_keeps_everything(tmp_path, data, target):
    data = data.with_class(target % len(data.attributes))
    wb.write(data, tmp_path / "a.parquet")
    back = wb.read(tmp_path / "a.parquet")
    assert_same(back, data)
    assert back.class_index == data.class_index
    assert issparse(back.cells) == data.sparse_rows.any()


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx"])
@settings(max_examples=80)
@given(data=datasets(FLAT, NAMES, weighted=False))
def test_a_table_read_like_its_source_has_every_value(tmp_path, extension, data):
    assume(not FORMATS[extension].module.losses(data))
    wb.write(data, tmp_path / f"a.{extension}")
    back = wb.read(tmp_path / f"a.{extension}", like=data)
    assert back.attributes == data.attributes
    assert contents(back)[0] == contents(data)[0]


@pytest.mark.parametrize("extension", ["csv", "tsv.gz", "xlsx", "parquet"])
@pytest.mark.parametrize("name", ["labor", "credit-g", "cpu", "vote"])
def test_examples_come_back_with_no_help(tmp_path, name, extension):
    wb.write(wb.example(name), tmp_path / f"a.{extension}")
    assert wb.read(tmp_path / f"a.{extension}").rows() == wb.example(name).rows()


def test_a_row_of_missing_values_stays_one_beside_a_label_that_is_a_question_mark(tmp_path):
    data = loads("@relation r\n@attribute y {a,'?'}\n@data\na\n?\n")
    wb.write(data, tmp_path / "a.csv")
    assert wb.read(tmp_path / "a.csv", like=data).rows() == [["a"], [None]]


def test_text_that_spells_a_missing_value_survives_csv(tmp_path):
    data = texts("NA", "?", "x").take([0, 0, 1, 2])
    data.cells[1] = np.nan
    wb.write(data, tmp_path / "a.csv")
    assert wb.read(tmp_path / "a.csv").rows() == [["NA"], [None], ["?"], ["x"]]


@pytest.mark.parametrize(
    ("data", "name", "kind"),
    [
        (loads(WEIGHTED), "a.csv", "weights"),
        (loads(WEIGHTED), "a.xlsx", "weights"),
        (texts(""), "a.tsv", "missing"),
        (texts("NA"), "a.xlsx", "missing"),
        (texts("x" * 40_000), "a.xlsx", "strings"),
        (wb.Dataset("r", [wb.Attribute("t", "date")], np.array([[0.25]])), "a.arff", "dates"),
        (loads("@relation r\n@attribute s string\n@attribute class real\n@data\nx,1"), "a.libsvm", "strings"),
    ],
)
def test_a_loss_is_refused_until_it_is_accepted(tmp_path, data, name, kind):
    with pytest.raises(wb.FormatError, match=f"--lose-{kind}"):
        wb.write(data, tmp_path / name, lose="order")
    assert not list(tmp_path.iterdir())
    wb.write(data, tmp_path / name, lose=[kind, "names"])
    assert len(wb.read(tmp_path / name)) == len(data)


def test_a_relational_attribute_is_left_out_of_a_table_on_request(tmp_path):
    wb.write(loads(STORED), tmp_path / "a.csv", lose="all")
    assert (tmp_path / "a.csv").read_text() == "kind,day,note\na,2024-01-31,007\nb,,\n"


def test_text_never_becomes_a_formula(tmp_path):
    values = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "'=1", "{=A1}", "<r><t>x</t></r>", "http://x", "-", "-5"]
    data = texts(*values)
    for name in ("a.xlsx", "a.csv"):
        wb.write(data, tmp_path / name)
        assert wb.read(tmp_path / name).rows() == data.rows()
    cells = [row[0] for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active.iter_rows(min_row=2)]
    assert [(cell.data_type, cell.value) for cell in cells] == [("s", value) for value in values]
    assert [text for text in pd.read_csv(tmp_path / "a.csv").s if text[0] in "=+-@"] == ["-", "-5"]


def test_other_libraries_read_what_is_written(tmp_path):
    data = loads(
        "@relation r\n@attribute x real\n@attribute t date\n@attribute y {'b,\"',a}\n@data\n"
        "0.30000000000000004,2024-01-31T10:00:01,a\n?,1999-12-31T00:00:00,'b,\"'\n"
    )
    readers = {
        "a.csv": lambda path: pd.read_csv(
            path, parse_dates=["t"], converters={"x": lambda x: float(x or "nan")}
        ),
        "a.xlsx": lambda path: pd.read_excel(path, engine="openpyxl"),
        "a.parquet": pd.read_parquet,
    }
    for name, read in readers.items():
        wb.write(data, tmp_path / name)
        assert wb.Dataset.from_frame(read(tmp_path / name)).rows() == data.rows()
    assert list(pd.read_parquet(tmp_path / "a.parquet").y.cat.categories) == ['b,"', "a"]


def test_parquet_from_elsewhere_is_typed_by_its_columns(tmp_path):
    frame = pd.DataFrame(
        {
            "id": [2**60 + 1, 5, 6],
            "zip": ["007", "NA", None],
            "size": pd.Categorical(["s", "l", "s"], ["s", "m", "l"]),
            "at": pd.to_datetime(["2024-01-31 01:00+01:00", None, "2024-02-01 01:00+01:00"]),
            "ok": [True, False, True],
            "list": [[1], [], [2]],
            "y": [1, 0, 1],
        },
        index=[7, 3, 4],
    )
    frame.to_parquet(tmp_path / "a.parquet")
    with pytest.raises(wb.FormatError, match="Give --drop 'list'"):
        wb.read(tmp_path / "a.parquet")
    data = wb.read(tmp_path / "a.parquet", drop="list")
    assert data.rows()[0] == [str(2**60 + 1), "007", "s", datetime(2024, 1, 31), "true", "1"]
    assert [a.values for a in data.attributes[1:]] == [
        ("007", "NA"),
        ("s", "m", "l"),
        (),
        ("true", "false"),
        ("0", "1"),
    ]


def test_parquet_of_version_1_opens_and_a_newer_one_is_refused(tmp_path):
    stored = Path(__file__).parent.parent / "stored" / "version-1.parquet"
    assert_same(wb.read(stored), loads(STORED))
    assert wb.read(stored).class_index == 0
    table = pq.read_table(stored)
    for header, words in [('{"version": 3}', "newer wekabridge"), ("[", "damaged")]:
        pq.write_table(table.replace_schema_metadata({"wekabridge": header}), tmp_path / "a.parquet")
        with pytest.raises(wb.FormatError, match=words):
            wb.read(tmp_path / "a.parquet")


def test_parquet_changed_by_another_program_keeps_what_still_fits(tmp_path):
    wb.write(loads(WEIGHTED), tmp_path / "a.parquet")
    table = pq.read_table(tmp_path / "a.parquet").drop_columns("x").set_column(0, "y", pa.array(["c", "a"]))
    pq.write_table(table, tmp_path / "a.parquet")
    data = wb.read(tmp_path / "a.parquet")
    assert data.attributes == (replace(loads(WEIGHTED).attributes[1], values=("b", "a", "c")),)
    assert (data.rows(), data.weights.tolist()) == ([["c"], ["a"]], [2, 1])


def test_sparse_data_stays_sparse_through_a_change_of_columns(tmp_path):
    header = "@relation r\n@attribute id real\n@attribute x real\n@attribute y real\n@data\n"
    (tmp_path / "a.arff").write_text(header + "{0 1,2 1}\n{0 2,1 5}\n")
    data = wb.read(tmp_path / "a.arff", drop="id", nominal="y")
    assert issparse(data.cells)
    assert dumps(data).endswith("@attribute y {0,1}\n\n@data\n{1 1}\n{0 5}\n")


@pytest.mark.parametrize("extension", ["xlsx", "parquet"])
@given(place=st.floats(0, 1), noise=st.binary(max_size=4))
def test_a_damaged_file_is_read_or_explained(tmp_path, extension, place, noise):
    path = tmp_path / f"a.{extension}"
    wb.write(wb.example("weather"), path)
    content = path.read_bytes()
    at = int(place * len(content))
    path.write_bytes(content[:at] + noise + (content[at + len(noise) :] if noise else b""))
    try:
        outcome = wb.read(path).relation
    except wb.FormatError as error:
        outcome = error.source
    assert outcome


def test_a_stray_cell_far_from_the_table_is_refused(tmp_path):
    wb.write(wb.example("weather"), tmp_path / "a.xlsx")
    with zipfile.ZipFile(io.BytesIO((tmp_path / "a.xlsx").read_bytes())) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as book:
        for name, part in parts.items():
            book.writestr(name, re.sub(b'r="E15"', b'r="XFD1048576"', part))
    with pytest.raises(wb.FormatError, match="column XFD and row 1048576"):
        wb.read(tmp_path / "a.xlsx")

"""Parquet's layout for large sparse data."""

import json
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import wekabridge as wb
from tests.support.strategies import assert_same, datasets
from wekabridge.formats.arff import loads
from wekabridge.formats.inference.export import dense_parts
from wekabridge.formats.parquet import lists, writer

STORED = Path(__file__).parent / "stored" / "version-2.parquet"
STORED_ROWS = """@relation stored
@attribute x numeric
@attribute kind {b,a,unused} {0.5}
@attribute y {no,yes}
@attribute day date dd/MM/yyyy
@attribute note string
@data
{0 1.5,1 a,2 yes,3 31/01/2024,4 007},{2}
{}
-0,?,no,?,?
"""


@pytest.fixture
def always_lists(monkeypatch):
    monkeypatch.setattr(writer, "needs_lists", lambda data: data.sparse_rows.any())
    monkeypatch.setattr(writer, "dense_parts", lambda data: dense_parts(data, 2))


def diagonal(n_rows, width):
    cells = csr_array((np.arange(1.0, n_rows + 1), (np.arange(n_rows),) * 2), (n_rows, width))
    return wb.Dataset.from_scipy(cells)


def version_of(path):
    return json.loads(pq.read_schema(path).metadata[b"wekabridge"])["version"]


@pytest.mark.usefixtures("always_lists")
@given(
    data=datasets(names=st.sampled_from(["indices", "values", "weight", "a", ""])), target=st.integers(0, 3)
)
def test_lists_keep_everything(tmp_path, data, target):
    data = data.with_class(target % len(data.attributes))
    wb.write(data, tmp_path / "a.parquet")
    back = wb.read(tmp_path / "a.parquet")
    assert_same(back, data)
    assert back.class_index == data.class_index
    assert version_of(tmp_path / "a.parquet") == (2 if data.sparse_rows.any() else 1)


@pytest.mark.usefixtures("always_lists")
def test_unsorted_cells_and_signed_zeros_come_back(tmp_path):
    cells = csr_array(([-0.0, 0.0, 3.0, -0.0, np.nan], [3, 2, 1, 0, 1], [0, 4, 5]), (2, 4))
    data = wb.Dataset("r", map(wb.Attribute, "abcd"), cells, sparse_rows=[True, False])
    wb.write(data, tmp_path / "a.parquet")
    assert_same(wb.read(tmp_path / "a.parquet"), data)
    assert pq.read_table(tmp_path / "a.parquet")["indices"].to_pylist() == [[0, 1], [1]]


def test_the_size_of_a_file_follows_the_stored_cells(tmp_path):
    data = diagonal(20_000, 20_000)
    wb.write(data, tmp_path / "a.parquet")
    back = wb.read(tmp_path / "a.parquet")
    assert (back.attributes, (back.cells != data.cells).nnz) == (data.attributes, 0)
    assert (tmp_path / "a.parquet").stat().st_size < 50 * data.cells.nnz


@pytest.mark.parametrize(
    ("data", "most", "version"),
    [
        (diagonal(30, 30), 899, 2),
        (diagonal(30, 30), 900, 1),
        (diagonal(2, 10_001), 30_000, 2),
        (diagonal(20, 20), 0, 1),
        (diagonal(30, 30).replace(sparse_rows=None), 0, 1),
    ],
)
def test_only_large_data_of_nearly_all_zeros_loses_its_columns(tmp_path, monkeypatch, data, most, version):
    monkeypatch.setattr(lists, "MOST_CELLS_IN_COLUMNS", most)
    wb.write(data, tmp_path / "a.parquet")
    assert version_of(tmp_path / "a.parquet") == version
    assert (pq.read_schema(tmp_path / "a.parquet").names == data.names) == (version == 1)


def test_a_file_of_version_2_opens():
    assert_same(wb.read(STORED), loads(STORED_ROWS))
    assert wb.read(STORED).class_index == 2
    assert wb.read(STORED, drop="1").rows() == [row[1:] for row in loads(STORED_ROWS).rows()]


def test_other_programs_read_the_lists_as_the_manual_says():
    in_pandas = pd.read_parquet(STORED).explode(["indices", "values"])
    in_polars = pl.read_parquet(STORED).with_row_index().explode("indices", "values")
    query = (
        'SELECT file_row_number, unnest(indices), unnest("values") FROM read_parquet(?, file_row_number=true)'
    )
    for cells in (
        list(in_pandas[["indices", "values"]].itertuples()),
        in_polars.select("index", "indices", "values").rows(),
        duckdb.execute(query, [str(STORED)]).fetchall(),
    ):
        assert cells[:3] == [(0, 0, 1.5), (0, 1, 1), (0, 3, 1706659200000)]


def changed(tmp_path, **columns):
    table = pq.read_table(STORED)
    for name, values in columns.items():
        table = table.drop_columns([name] if name in table.column_names else [])
        table = table if values is None else table.append_column(name, pa.array(values))
    pq.write_table(table, tmp_path / "a.parquet")
    return tmp_path / "a.parquet"


def test_columns_that_another_program_changed_are_read_as_they_stand(tmp_path):
    data = wb.read(changed(tmp_path, note=None, more=[7, 8, 9], y=["new", "no", "no"]))
    assert data.names == ["x", "kind", "y", "day", "more"]
    assert data.take_columns(["x", "y", "more"]).rows() == [[1.5, "new", 7], [0, "no", 8], [0, "no", 9]]
    assert data.class_attribute.name == "y"


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"values": None}, "column values is gone"),
        ({"values": [1, 2, 3]}, "damaged"),
        ({"values": [[1.0], [], []]}, "row 1, indices and values differ in length"),
        ({"indices": [[0, 1, 3], [], [0, 1, 5]]}, "row 3, indices holds what is the index of no listed"),
        ({"indices": [[0, 1, None], [], [0, 1, 3]]}, "row 1, indices holds"),
        ({"indices": [[0, 0, 3], [], [0, 1, 3]]}, "two values for one attribute"),
        ({"indices": [[0, 1, 3], [], [0, 1, 2]]}, "row 3, indices holds"),
        ({"indices": [[1, 0, 3], [], [0, 1, 3]]}, "1.5 is not the index of a value of kind"),
    ],
)
def test_lists_that_do_not_fit_the_header_are_refused(tmp_path, columns, words):
    with pytest.raises(wb.FormatError, match=f"a.parquet.*{words}"):
        wb.read(changed(tmp_path, **columns))


def test_lists_without_their_header_are_refused_with_that_cause(tmp_path):
    pq.write_table(pq.read_table(STORED).replace_schema_metadata(None), tmp_path / "a.parquet")
    with pytest.raises(wb.FormatError, match="lost its header"):
        wb.read(tmp_path / "a.parquet")


@pytest.mark.usefixtures("always_lists")
def test_too_many_stored_cells_are_neither_written_nor_read(tmp_path, monkeypatch):
    monkeypatch.setattr(lists, "MOST_CELLS", 3)
    with pytest.raises(wb.FormatError, match="over 3 stored cells"):
        wb.write(loads(STORED_ROWS), tmp_path / "a.parquet")
    with pytest.raises(wb.FormatError, match="more than 3 stored cells"):
        wb.read(STORED)


def test_an_empty_batch_of_wide_sparse_data_has_the_columns_of_a_full_one(tmp_path):
    data = wb.Dataset.from_scipy(csr_array(([1.0], ([0], [5])), (2, 20_000)), y=["a", "b"])
    wb.write(data, tmp_path / "full.parquet")
    wb.write(data.take(slice(0)), tmp_path / "empty.parquet")
    assert pq.read_schema(tmp_path / "empty.parquet").equals(pq.read_schema(tmp_path / "full.parquet"))
    assert_same(wb.read(tmp_path / "empty.parquet"), data.header())

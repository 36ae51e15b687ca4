"""Nothing is lost to an output, and what is written can be read."""

import gzip
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekabridge as wb
from wekabridge.cli.main import main
from wekabridge.formats import files

WEATHER = wb.example("weather")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A function that gives the content of every file."""
    monkeypatch.chdir(tmp_path)
    for name in ("a.csv", "b.csv", "b.arff", "d.data", "old.data", "locked.csv"):
        wb.write(WEATHER.take(slice(None if name[0] in "ad" else 9)), name)
    wb.save(wb.J48().fit(WEATHER), "m.wbm")
    for name in ("locked.csv", "locked.wbm", "locked.svg"):
        Path(name).touch()
        Path(name).chmod(0o444)
    return lambda: {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "command",
    [
        "convert a.csv b.csv --drop outlook",
        "convert a.csv b.csv --like b.arff",
        "convert a.csv b.arff --to arff",
        "convert a.csv b.csv --to arff",
        "convert b.csv --to arff --out-dir .",
        "convert a.csv old.names",
        "convert d.data locked.csv",
        "predict m.wbm a.csv -o old.data --lose-all",
        "predict m.wbm a.csv -o locked.csv",
        "filter a.csv --filter PCA -o old.data --lose-all",
        "train a.csv -m J48 -o locked.wbm",
        "show m.wbm -o locked.svg",
    ],
)
def test_only_overwrite_replaces_a_file_that_may_not_be_meant(folder, capsys, command):
    before = folder()
    assert main(command.split()) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert folder() == before
    assert main([*command.split(), "--overwrite"]) == 0
    assert folder() != before


@pytest.mark.parametrize(
    "command",
    [
        "filter d.names --filter PCA -o d.data --lose-all",
        "filter a.csv --filter PCA --test d.data --test-out d.names --lose-all",
        "convert d.names d.data",
        "convert a.csv d.data --like d.names",
        "predict m.wbm d.data -o d.test",
    ],
)
def test_nothing_replaces_an_input(folder, capsys, command):
    before = folder()
    assert main([*command.split(), "--overwrite"]) == 2
    assert "is an input" in capsys.readouterr().err
    assert folder() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda **flag: wb.convert("a.csv", "b.csv", drop="outlook", **flag),
        lambda **flag: wb.convert("b.csv", to="arff", **flag),
        lambda **flag: wb.write(WEATHER, "old.data", **flag),
        lambda **flag: wb.write(WEATHER, "locked.csv", **flag),
        lambda **flag: wb.save(wb.load("m.wbm"), "locked.wbm", **flag),
        lambda **flag: wb.load("m.wbm").draw("locked.svg", **flag),
    ],
)
def test_python_has_the_same_guards(folder, call):
    before = folder()
    with pytest.raises(wb.WekaBridgeError, match="overwrite=True"):
        call()
    assert folder() == before
    call(overwrite=True)
    assert folder() != before


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_terminated_writer_leaves_nothing_behind(tmp_path, name):
    program = f"""
import os, signal, time
from wekabridge.formats.outputs import replacing
signal.signal(signal.{name}, signal.SIG_DFL)
with replacing("a.names"), replacing("a.data") as stream:
    stream.write(b"new")
    os.kill(os.getpid(), signal.{name})
    time.sleep(60)
"""
    (tmp_path / "a.data").write_text("old")
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == -getattr(signal, name)
    assert (os.listdir(tmp_path), (tmp_path / "a.data").read_text()) == (["a.data"], "old")


@pytest.fixture
def tight_limits(monkeypatch):
    monkeypatch.setattr(files, "ANY_RATIO_BYTES", 1 << 16)
    monkeypatch.setattr(files, "HIGHEST_ZIP_RATIO", 10)


@pytest.mark.usefixtures("tight_limits")
def test_very_repetitive_data_is_zipped_so_that_it_opens(tmp_path):
    data = WEATHER.take(np.zeros(300_000, int))
    wb.write(data, tmp_path / "a.arff.gz")
    np.testing.assert_array_equal(wb.read(tmp_path / "a.arff.gz").cells, data.cells)
    (tmp_path / "tight.arff.gz").write_bytes(
        gzip.compress(gzip.decompress((tmp_path / "a.arff.gz").read_bytes()))
    )
    with pytest.raises(wb.FormatError, match="unzips to more than"):
        wb.read(tmp_path / "tight.arff.gz")


@pytest.mark.weka
@pytest.mark.usefixtures("tight_limits")
def test_weka_reads_such_a_file_too(tmp_path):
    from wekabridge.jvm.tables import read_with_weka

    wb.write(WEATHER.take(np.zeros(20_000, int)), tmp_path / "a.arff.gz")
    assert len(read_with_weka(tmp_path / "a.arff.gz")) == 20_000


@pytest.mark.usefixtures("tight_limits")
def test_a_model_of_very_many_zeros_opens(tmp_path):
    X, y = np.random.default_rng(1).integers(60, size=(400, 2)).astype(str), np.arange(400) % 50
    forest = wb.RandomForest(n_estimators=2).fit(X, y)
    wb.save(forest, tmp_path / "m.wbm")
    np.testing.assert_array_equal(wb.load(tmp_path / "m.wbm").predict_proba(X), forest.predict_proba(X))


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("a.arff.gz", "files.MOST_UNZIPPED_BYTES"),
        ("a.xlsx", "excel.writer.MOST_CELLS"),
        ("a.xlsx", "excel.writer.MOST_UNZIPPED_BYTES"),
        ("a.parquet", "parquet.writer.MOST_CELLS"),
        ("a.csv", "csv.writer.LONGEST_ROW"),
        ("a.libsvm", "libsvm.HIGHEST_INDEX"),
    ],
)
def test_a_writer_keeps_to_the_limits_of_its_reader(tmp_path, monkeypatch, name, limit):
    monkeypatch.setattr(f"wekabridge.formats.{limit}", 3)
    with pytest.raises(wb.FormatError, match=r"could not be read|limit"):
        wb.write(WEATHER, tmp_path / name, lose="all")
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize("text", ["x" * 20_000_000, "a,\n" * 7_000_000], ids=["plain", "quoted"])
def test_a_cell_of_20_megabytes_comes_back(tmp_path, text):
    data = wb.Dataset.from_frame({"note": [text, "b"], "y": [0.5, 1.5]})
    wb.write(data, tmp_path / "a.csv")
    assert wb.read(tmp_path / "a.csv").rows() == data.rows()


@pytest.mark.parametrize("extension", ["arff", "xrff", "json", "parquet"])
def test_a_header_that_no_reader_takes_is_not_written(tmp_path, extension):
    twice = wb.Dataset("r", [wb.Attribute("c", "nominal", ("a", "a"))], np.zeros((1, 1)))
    with pytest.raises(wb.DataError, match="same label twice"):
        wb.write(twice, tmp_path / f"a.{extension}")


WORDS = st.sampled_from(["1", "2", "3", "2019", "2020", "0", "1.5", "x", "y", "01/02/2024", "24/01/15", "5-"])


def assert_opens_whole(columns, path):
    wb.write(data := wb.Dataset.from_frame(columns, text="nominal"), path)
    assert (wb.read(path).names, len(wb.read(path))) == (data.names, len(data))


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@given(st.lists(WORDS, min_size=1, max_size=3, unique=True), st.integers(0, 4), st.booleans())
def test_names_that_look_like_data_come_back(tmp_path, extension, names, n_rows, as_words):
    cells = ["x", "y", "x", "y"][:n_rows] if as_words else np.arange(n_rows) / 2
    assert_opens_whole(dict.fromkeys(names, cells), tmp_path / f"a.{extension}")


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@given(st.lists(WORDS, max_size=8))
def test_labels_that_look_like_numbers_or_dates_come_back(tmp_path, extension, labels):
    assert_opens_whole({"c": labels}, tmp_path / f"a.{extension}")
    assert_opens_whole({"c": labels, "n": np.arange(len(labels)) / 2}, tmp_path / f"a.{extension}")


@pytest.mark.parametrize(
    "columns",
    [
        {"2019": ["15/01/24", "16/01/24"], "2020": [1.5, 2]},
        {"#id": ["15/01/24", "16/01/24"], "b": [1.5, 2]},
        {"0": ["#a"] * 3, "1": ["2,5", "1,5", "2,5"]},
    ],
)
def test_names_and_labels_that_both_need_quotes_come_back(tmp_path, columns):
    assert_opens_whole(columns, tmp_path / "a.csv")


def test_names_that_no_quotes_set_apart_are_refused(tmp_path):
    with pytest.raises(wb.DataError, match="could not be told from the values"):
        assert_opens_whole({"0": ["x", "3", "1"]}, tmp_path / "a.csv")


@pytest.mark.parametrize("format", ["arff", "csv", "xlsx", "parquet", "json", "xrff", "arff.gz"])
def test_an_open_file_will_do_for_a_name(format):
    stream = io.BytesIO()
    wb.write(WEATHER, stream, format=format)
    assert wb.read(io.BytesIO(stream.getvalue())).rows() == WEATHER.rows()


def test_a_file_may_be_open_as_text(tmp_path):
    with open(tmp_path / "a.csv", "w", encoding="cp1251") as stream:
        wb.write(wb.Dataset.from_frame({"c": ["снег"]}), stream)
    with open(tmp_path / "a.csv", encoding="cp1251") as stream:
        assert wb.read(stream).rows() == [["снег"]]
    with pytest.raises(OSError, match="closed file"):
        wb.read(stream)
    with pytest.raises(OSError, match="with 'wb'"):
        wb.write(WEATHER, io.StringIO(), format="parquet")


def test_a_model_goes_through_an_open_file():
    stream, tree = io.BytesIO(), wb.J48().fit(WEATHER)
    wb.save(tree, stream)
    assert wb.load(io.BytesIO(stream.getvalue())).to_text() == tree.to_text()


@pytest.mark.parametrize("given", [[{"a": 1}], None, 3])
def test_what_is_no_file_is_explained(given):
    with pytest.raises(wb.OptionError, match="expected the name of a file"):
        wb.read(given)

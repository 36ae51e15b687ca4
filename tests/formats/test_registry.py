import gzip
import subprocess
import sys

import numpy as np
import pytest

from tests.support.strategies import assert_same
from wekabridge.errors import DataError, FormatError, OptionError, WekaBridgeError
from wekabridge.formats import files
from wekabridge.formats.examples import example, example_names
from wekabridge.formats.registry import read, write

TEXT = "@relation r\n@attribute s string\n@data\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("comment", ["", "% Größe\n", "% encoding: latin-1\n"])
@pytest.mark.parametrize("word", ["é", "€5"])
def test_unicode_encodings_need_no_option(tmp_path, encoding, comment, word):
    (tmp_path / "a.arff").write_bytes((comment + TEXT + word).encode(encoding))
    assert read(tmp_path / "a.arff").rows() == [[word]]


def test_other_encodings_are_named(tmp_path):
    path = tmp_path / "a.arff"
    path.write_bytes((TEXT + "да").encode("cp1251"))
    assert read(path, encoding="cp1251").rows() == [["да"]]
    with pytest.raises(FormatError, match=":4: this line is not UTF-8"):
        read(path, encoding="utf-8")
    with pytest.raises(OptionError, match="not a text encoding"):
        read(path, encoding="klingon")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "the file is empty"),
        (b"a,b\n1,2\n", "not an ARFF file"),
        (bytes(range(256)), "not text"),
        (TEXT.encode("utf-16-le"), "give --encoding utf-16-le"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-9], "damaged or cut short"),
        (b"\x1f\x8b\x08" + bytes(range(99)), "damaged or cut short"),
    ],
    ids=range(6),
)
def test_content_that_is_not_arff_is_explained(tmp_path, content, words):
    (tmp_path / "a.arff").write_bytes(content)
    with pytest.raises(FormatError, match=words):
        read(tmp_path / "a.arff")


def test_paths_that_cannot_be_used_are_explained(tmp_path):
    with pytest.raises(FileNotFoundError, match="no such file") as caught:
        read(tmp_path / "absent.arff")
    assert isinstance(caught.value, WekaBridgeError)
    with pytest.raises(WekaBridgeError, match="it is a folder"):
        read(tmp_path)
    with pytest.raises(WekaBridgeError, match="folder does not exist"):
        write(example("weather"), tmp_path / "absent" / "a.arff")
    with pytest.raises(FormatError, match=r"must end in \.arff"):
        write(example("weather"), tmp_path / "a.docx")


def test_gzip_is_written_by_name_and_read_by_content(tmp_path):
    write(example("labor"), tmp_path / "A.ARFF.GZ")
    assert gzip.decompress((tmp_path / "A.ARFF.GZ").read_bytes()).startswith(b"@relation")
    assert_same(read((tmp_path / "A.ARFF.GZ").rename(tmp_path / "a.arff")), example("labor"))


def test_gzip_bomb_is_refused_but_large_ordinary_data_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ANY_RATIO_BYTES", 1 << 16)
    path = tmp_path / "a.arff.gz"
    path.write_bytes(gzip.compress(TEXT.encode() + b"\n" * (1 << 22)))
    with pytest.raises(FormatError, match="unzip it first"):
        read(path)
    write(example("credit-g"), path)
    assert len(read(path)) == 1000


def test_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path, data = tmp_path / "a.arff", example("weather")
    path.write_text("old")
    with pytest.raises(DataError):
        write(data.replace(cells=np.full(data.cells.shape, 9.0)), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_class_is_last_unless_named(tmp_path):
    path = tmp_path / "a.arff"
    write(example("weather"), path)
    assert [read(path, class_attribute=choice).class_index for choice in (None, "windy", 0)] == [4, 3, 0]
    with pytest.raises(DataError, match="Did you mean 'windy'"):
        read(path, class_attribute="wind")


def test_examples_are_found_by_name():
    assert len(example_names()) == 12
    assert all(len(example(name)) >= 14 for name in example_names())
    assert example("iris").rows()[0] == [5.1, 3.5, 1.4, 0.2, "Iris-setosa"]
    assert_same(example("weather"), example("weather.numeric"))
    with pytest.raises(DataError, match="Did you mean 'iris'"):
        example("irs")


def test_dense_file_needs_no_frame_library_and_no_sparse_arrays():
    code = (
        "import sys; from wekabridge.formats.examples import example; example('labor');"
        "print({'pandas', 'polars', 'scipy.sparse', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

from datetime import datetime

import arff
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import random_array

from tests.support.strategies import assert_same, datasets
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.formats.arff import dumps, loads
from wekabridge.formats.registry import read, write
from wekabridge.jvm.tables import read_with_weka

# liac-arff undoes no escapes in names, and strips quotes from their ends.
LIAC_NAMES = st.from_regex(r"[a-c]([ ,%{}'é?]{0,2}[a-c])?", fullmatch=True)


def one_column(attribute, cells):
    return Dataset("r", [attribute], np.array(cells, float)[:, None])


def hard_numbers():
    draw = np.random.default_rng(1)
    any_bits = draw.integers(0, 2**64, 20000, dtype=np.uint64).view(float)
    powers = np.r_[2.0 ** np.arange(-1074, 1024), [float(f"1e{n}") for n in range(-323, 309)]]
    everyday = draw.normal(size=20000) * 10.0 ** draw.integers(-9, 20, 20000)
    edges = [powers, np.nextafter(powers, 0), np.nextafter(powers, np.inf), [-0.0, np.inf, -np.inf]]
    return np.concatenate([any_bits[np.isfinite(any_bits)], everyday, everyday.round(3), *edges])


def test_layout_is_wekas():
    text = (
        "@relation 'two words'\n\n@attribute n numeric {0.5}\n@attribute c {a,'?',\"it's\"}\n"
        "@attribute s string\n\n@data\n1.5,'?','a\\nb',{2.5}\n?,?,''\n{1 \"it's\",2 ''}\n"
    )
    assert dumps(loads(text)) == text


@pytest.mark.parametrize(
    "word",
    ["0", "-0", "100", "0.1", "-12.345", "0.0000001", "1e-8", "1.5e300", "9007199254740991", "Infinity"],
)
def test_numbers_are_short(word):
    assert dumps(one_column(Attribute("a"), [float(word)])).endswith(f"@data\n{word}\n")


def test_numbers_lose_no_bit():
    numbers = hard_numbers()
    text = dumps(one_column(Attribute("a"), numbers))
    assert np.array([float(word) for word in text.split("@data")[1].split()]).tobytes() == numbers.tobytes()
    assert loads(text).cells.tobytes() == numbers.tobytes()


@pytest.mark.weka
def test_weka_reads_numbers_bit_for_bit(tmp_path):
    write(one_column(Attribute("a"), hard_numbers()), tmp_path / "a.arff")
    assert read_with_weka(tmp_path / "a.arff").matrix.tobytes() == hard_numbers().tobytes()


@given(datasets())
def test_any_data_set_survives_a_file(tmp_path, data):
    write(data, tmp_path / "a.arff")
    assert_same(read(tmp_path / "a.arff"), data)


@pytest.mark.weka
@given(datasets())
def test_weka_reads_what_is_written(tmp_path, data):
    write(data, tmp_path / "a.arff")
    assert_same(read_with_weka(tmp_path / "a.arff"), data)


@settings(max_examples=150)
@given(datasets(types=("numeric", "nominal", "string"), names=LIAC_NAMES, weighted=False))
def test_liac_arff_reads_what_is_written(data):
    loaded = arff.loads(dumps(data))
    declared = [(a.name, list(a.values) or a.type.upper()) for a in data.attributes]
    assert (loaded["relation"], loaded["attributes"]) == (data.relation, declared)
    assert loaded["data"] == data.rows()


def test_large_sparse_table_survives():
    cells = random_array((3000, 2000), density=0.02, format="csr", random_state=1)
    data = Dataset("r", [Attribute(f"a{i}") for i in range(2000)], cells, sparse_rows=np.ones(3000, bool))
    assert (loads(dumps(data)).cells != cells).nnz == 0


@pytest.mark.parametrize(
    ("pattern", "date", "written_pattern"),
    [
        ("yyyy-MM-dd", datetime(2020, 2, 29), "yyyy-MM-dd"),
        ("yyyy-MM-dd", datetime(2020, 2, 29, 1), "yyyy-MM-dd'T'HH:mm:ss"),
        ("MM-dd", datetime(2020, 2, 29), "yyyy-MM-dd'T'HH:mm:ss"),
        ("yyMMdd", datetime(1850, 1, 1), "yyyy-MM-dd'T'HH:mm:ss"),
        ("yyyy", datetime(2020, 1, 1, 0, 0, 0, 5000), "yyyy-MM-dd'T'HH:mm:ss.SSS"),
    ],
)
def test_date_pattern_is_widened_only_if_it_would_lose_something(pattern, date, written_pattern):
    milliseconds = np.datetime64(date, "ms").astype(float)
    again = loads(dumps(one_column(Attribute("d", "date", date_format=pattern), [milliseconds])))
    assert (again.rows(), again.attributes[0].date_format) == ([[date]], written_pattern)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (one_column(Attribute("d", "date"), [0.5]), "whole milliseconds"),
        (one_column(Attribute("d", "date"), [1e18]), "end of 9999"),
        (one_column(Attribute("c", "nominal", ["x"]), [1]), "not the index of a value of c"),
        (one_column(Attribute("c", "nominal", ["x", "x"]), [0]), "two labels of c"),
        (one_column(Attribute("\ud800"), [0]), "not a Unicode character"),
        (Dataset("r", [Attribute("a")] * 2, np.zeros((1, 2))), "two attributes are named 'a'"),
    ],
)
def test_what_arff_cannot_hold_is_refused(data, words):
    with pytest.raises(DataError, match=words):
        dumps(data)

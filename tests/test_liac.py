"""liac-arff itself is the reference."""

import io
from datetime import datetime

import arff as theirs
import numpy as np
import pytest
from hypothesis import given
from scipy.sparse import coo_matrix

from tests.support.strategies import datasets
from wekabridge import liac as ours
from wekabridge.formats.arff import dumps
from wekabridge.formats.examples import example

HEADER = """% Weather
%
%  of a week
@RELATION 'the weather'
% not part of the description
@ATTRIBUTE heat real
@ATTRIBUTE count INTEGER
@ATTRIBUTE 'the numeric one' NUMERIC
@ATTRIBUTE sky {sunny, 'light rain', 1}
@ATTRIBUTE note STRING
@DATA
"""
DENSE = HEADER + "1.5,2,3,sunny,'it\\'s'\n?,?,?,?,?\n0,0,0,1,x\n"
SPARSE = HEADER + "{0 1.5,3 'light rain',4 x}\n{1 0,2 ?,4 y}\n"


def settled(result):
    """Types count too: 2 is not 2.0."""
    return repr(sorted({**result, "data": list(result["data"])}.items()))


@pytest.mark.parametrize("encode_nominal", [False, True])
@pytest.mark.parametrize(
    ("text", "form"),
    [(DENSE, "DENSE"), (DENSE, "DENSE_GEN"), *((SPARSE, f) for f in ("DENSE", "COO", "LOD", "LOD_GEN"))],
    ids=lambda value: value[-9:],
)
def test_loading_gives_what_liac_arff_gives(text, form, encode_nominal):
    expected = theirs.loads(text, encode_nominal, getattr(theirs, form))
    actual = ours.load(io.StringIO(text), encode_nominal=encode_nominal, return_type=getattr(ours, form))
    assert type(actual["data"]) is type(expected["data"])
    assert settled(actual) == settled(expected)


@pytest.mark.parametrize("name", ["iris", "credit-g", "labor", "soybean"])
def test_the_examples_load_alike(name):
    text = dumps(example(name))
    assert ours.ArffDecoder().decode(text.splitlines()) == theirs.loads(text)


@pytest.mark.parametrize(("text", "form"), [(DENSE, ours.DENSE), (SPARSE, ours.LOD)], ids=["dense", "sparse"])
def test_what_we_dump_loads_as_what_liac_arff_dumps(text, form):
    loaded = theirs.loads(text, return_type=form)
    written = ours.dump(loaded, io.StringIO()).getvalue()
    assert theirs.loads(written) == theirs.loads(theirs.dumps(loaded)) == ours.loads(written)


@pytest.mark.parametrize(
    "rows",
    [np.array([[1.5, 0], [np.nan, 1]]), [("1.5", 0), ("", "1")], coo_matrix([[1.5, 0], [np.nan, 1]])],
    ids=["array", "text", "coo"],
)
def test_rows_may_be_given_in_other_forms(rows):
    dictionary = {"relation": "r", "attributes": [("x", "REAL"), ("y", ["0", "1"])], "data": rows}
    assert ours.loads(ours.dumps(dictionary))["data"] == [[1.5, "0"], [None, "1"]]


@given(datasets(types=("numeric", "nominal", "string", "date")))
def test_a_data_set_survives_as_a_dictionary(data):
    back = ours.to_dataset(ours.from_dataset(data))
    assert (back.relation, back.attributes) == (data.relation, data.attributes)
    assert (back.rows(), back.weights.tolist()) == (data.rows(), data.weights.tolist())


def test_what_liac_arff_would_cut_or_refuse_is_kept():
    text = "@relation r\n@attribute n integer\n@attribute d date yyyy\n@data\n2.7,2001,{3}\n"
    loaded = ours.loads(text)
    assert (loaded["data"], loaded["weights"]) == ([[2.7, datetime(2001, 1, 1)]], [3])
    assert ours.loads(ours.dumps(loaded)) == loaded


def test_a_bad_file_raises_liac_arffs_exception_with_its_line():
    with pytest.raises(ours.BadNominalValue) as caught:
        ours.loads(DENSE + "1,1,1,hail,x")
    assert isinstance(caught.value, ours.ArffException)
    assert caught.value.line == 15


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"relation": None}, "needs a name"),
        ({"attributes": [("x", "FLOAT")]}, "is not an attribute"),
        ({"data": [["a"], ["c"]]}, "in row 2: 'c' is not a value of x"),
        ({"data": [["a", "b"]]}, "expected 1 values"),
        ({"data": [{3: "a"}]}, "out of range"),
        ({"data": [{"x": "a"}]}, "numbers of its columns"),
        ({"data": [1]}, "in row 1"),
    ],
)
def test_a_bad_dictionary_is_explained(changes, words):
    with pytest.raises(ours.ArffException, match=words):
        ours.dumps({"relation": "r", "attributes": [("x", ["a", "b"])]} | changes)


@pytest.mark.parametrize("wrap", [str, str.encode, str.splitlines, io.StringIO])
def test_text_and_its_escapes_are_read_as_liac_arff_reads_them(wrap):
    labels = r"'caf\u00e9', 'a\\u00e9', '\u0027\u000a'"
    text = f"@relation r\n@attribute c {{{labels}}}\n@data\n" + labels.replace(", ", "\n") + "\n"
    expected = theirs.load(text)
    assert expected["data"] == [["café"], [r"a\u00e9"], ["'\n"]]
    assert ours.load(wrap(text)) == ours.loads(wrap(text)) == expected


def test_an_integer_that_would_lose_a_digit_is_not_dumped():
    with pytest.raises(ours.ArffException, match="would lose a digit"):
        ours.dumps({"relation": "r", "attributes": [("id", "INTEGER")], "data": [[2**53 + 1]]})

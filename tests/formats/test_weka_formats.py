"""What holds for XRFF, Weka's JSON, C4.5 and LibSVM alike."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support.saving import ask_weka, read_file, write_file
from tests.support.strategies import EVERY_TYPE, assert_same, awkward_texts, contents, datasets
from wekabridge.data.base import BaseDataset
from wekabridge.formats import arff, c45, libsvm, weka_json, xrff
from wekabridge.formats.examples import example
from wekabridge.jvm.tables import read_with_weka

MODULES = {"xrff": xrff, "json": weka_json, "names": c45, "libsvm": libsvm}
SAVERS = {"xrff": "XRFFSaver", "json": "JSONSaver", "names": "C45Saver", "libsvm": "LibSVMSaver"}

NAMES = st.one_of(awkward_texts, st.sampled_from(["Class", "a@@-@@", "<&>", "x.", "a:b", "|", "'?'"]))
TEXTS = r"""@relation 'it\'s <a> & "b"'
@attribute 'n n' numeric
@attribute s string
@attribute d date 'yyyy-MM-dd HH'
@attribute c {a,'b c','?',"it's",'','5%','x\ny\\n','é🍐'}
@data
1.5,"it's",'2001-02-03 04','b c',{2}
?,'?',?,'?'
-Infinity,'a\tb\\t "c"',?,"it's"
0.125,'',?,'x\ny\\n'
{0 2,1 'x: y',3 '5%'}
{1 ?,3 'é🍐'}
"""


@st.composite
def with_any_class(draw, extension):
    types = draw(st.sampled_from([EVERY_TYPE, ("numeric", "nominal")]))
    data = draw(datasets(types, NAMES, weighted=draw(st.booleans())))
    wanted = EVERY_TYPE if extension in ("xrff", "json") else ("numeric", "nominal", "date")
    columns = [i for i, a in enumerate(data.attributes) if a.type in wanted]
    assume(columns and any(a.type != "relational" for a in data.attributes))
    return data.with_class(draw(st.sampled_from(columns)))


def values_of(data):
    """The rows and their weights, whichever form the rows are in."""
    return data.rows(), data.weights.tolist()


@pytest.mark.parametrize("extension", MODULES)
@given(st.data())
def test_a_round_trip_loses_only_what_was_announced(extension, tmp_path, drawn):
    data, module = drawn.draw(with_any_class(extension)), MODULES[extension]
    lost = set(module.losses(data))
    back = read_file(module, write_file(module, data, tmp_path / f"a.{extension}"))
    assert len(back) == len(data)
    assert set(module.losses(back)) <= {"missing"}
    if not lost:
        assert (back.attributes, back.class_index) == (data.attributes, data.class_index)
    if lost <= {"names", "missing"} and (len(data) or not lost):
        assert values_of(back) == values_of(data)
    if not lost and extension in ("xrff", "json"):
        assert_same(back, data)
    if lost <= {"names", "missing", "labels", "weights", "dates"} and extension == "libsvm" and len(data):
        np.testing.assert_array_equal(back.matrix, data.matrix)


@pytest.mark.weka
@pytest.mark.parametrize("extension", MODULES)
@given(st.data())
def test_weka_loads_what_we_write_to_the_same_values(extension, tmp_path, drawn):
    data, module = drawn.draw(with_any_class(extension)), MODULES[extension]
    path = write_file(module, data, tmp_path / f"a.{extension}")
    ours, theirs = read_file(module, path), read_with_weka(path, seconds=60)
    assert contents(theirs) == contents(ours)
    assert theirs.class_index == ours.class_index or extension == "json"  # its loader ignores the class
    if extension == "names":  # Weka has its own name for the class
        assert theirs.attributes[:-1] == ours.attributes[:-1]
        assert theirs.class_attribute.values == ours.class_attribute.values
    else:
        assert theirs.attributes == ours.attributes


@pytest.mark.weka
@given(datasets())
def test_weka_loads_our_arff_to_the_same_values(tmp_path, data):
    assert_same(read_with_weka(write_file(arff, data, tmp_path / "a.arff"), seconds=60), data)


@pytest.mark.weka
@pytest.mark.parametrize("extension", MODULES)
@pytest.mark.parametrize("name", ["iris", "credit-g", "labor"])
def test_the_examples_are_read_as_weka_saves_them(extension, name, tmp_path):
    data, path = example(name), tmp_path / f"a.{extension}"
    if extension == "libsvm":  # Weka's saver refuses missing values
        data = data.replace(cells=np.nan_to_num(data.cells))
    ask_weka("save", data, SAVERS[extension], str(path))
    back = read_file(MODULES[extension], path)
    np.testing.assert_array_equal(back.matrix, data.matrix)
    assert extension == "libsvm" or back.rows() == data.rows()


@pytest.mark.weka
@pytest.mark.parametrize("extension", ["xrff", "json"])
def test_awkward_text_is_read_as_it_was_before_weka_saved_it(extension, tmp_path):
    data, path = arff.loads(TEXTS).with_class("d"), tmp_path / f"a.{extension}"
    ask_weka("save", data, SAVERS[extension], str(path))
    back = read_file(MODULES[extension], path)
    assert_same(back, data)
    assert back.class_index == 2


@pytest.mark.weka
@given(datasets(names=st.sampled_from("abcdef"), weighted=False, sparse=False))
def test_xrff_that_weka_saves_is_read_as_weka_reads_it(tmp_path, data):
    assume(not xrff.losses(data))
    ask_weka("save", data, "XRFFSaver", str(tmp_path / "a.xrff"))
    assert read_file(xrff, tmp_path / "a.xrff").rows() == read_with_weka(tmp_path / "a.xrff").rows()


@pytest.mark.parametrize(
    ("extension", "kinds"),
    [
        ("xrff", set()),
        ("json", set()),
        ("names", {"weights", "strings", "dates", "labels"}),
        ("libsvm", {"weights", "strings", "dates", "labels", "missing", "names"}),
    ],
)
def test_each_kind_of_loss_is_named(extension, kinds):
    assert set(MODULES[extension].losses(arff.loads(TEXTS))) == kinds


@pytest.mark.parametrize("extension", ["xrff", "json", "names"])
@pytest.mark.parametrize("name", ["iris", "credit-g", "soybean"])
def test_the_examples_lose_nothing(extension, name, tmp_path):
    data, module = example(name), MODULES[extension]
    assert module.losses(data) == {}
    assert_same(read_file(module, write_file(module, data, tmp_path / f"a.{extension}")), data)


@pytest.mark.parametrize("extension", ["xrff", "json", "libsvm"])
def test_sparse_data_is_never_made_dense(extension, tmp_path, monkeypatch):
    data = arff.loads(
        "@relation r\n@attribute a real\n@attribute b real\n@attribute c real\n@data\n{1 2}\n{2 1}"
    )
    with monkeypatch.context() as patch:
        patch.delattr(BaseDataset, "matrix")
        back = read_file(
            MODULES[extension], write_file(MODULES[extension], data, tmp_path / f"a.{extension}")
        )
    assert back.cells.format == "csr"
    assert (back.rows(), back.sparse_rows.all()) == (data.rows(), True)

"""Files that are cut short, changed or made to do harm."""

import zipfile

import numpy as np
import pytest

import wekabridge as wb
from tests.core.files.test_wbm import EXPECTED, STORED
from tests.support.live_model_files import saved_by_weka
from tests.support.mutations import (
    EFFORT,
    is_refused,
    repacked,
    with_a_changed_value,
    with_changed_bytes,
)
from wekabridge.core.files import archive
from wekabridge.core.files.saving import load_model
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.files.weka_headers import items_of
from wekabridge.core.parsing import read_learner
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, FormatError
from wekabridge.javalike.serialization.objects import written_by
from wekabridge.javalike.serialization.stream import MARK, Stream

NODES = ("trees", "nodes")
FILTER = ("filters", 0, "fields")


@pytest.mark.parametrize(
    ("name", "place", "value", "cause"),
    [
        ("j48", (*NODES, "child", 0), 0, "leads back up"),
        ("j48", (*NODES, "child", 0), 2, "two parents"),
        ("j48", (*NODES, "child", 0), 2**32 - 1, "outside the tree"),
        ("j48", (*NODES, "attribute", 0), 17, "attribute that does not exist"),
        ("j48", (*NODES, "attribute", 0), 16, "does not suit"),
        ("j48", (*NODES, "test", 0), 9, "does not make"),
        ("j48", (*NODES, "label", 1), 2, "class that does not exist"),
        ("j48", ("trees", "counts"), np.zeros((5, 1)), "class weights do not fit"),
        ("j48", ("options", "confidence"), 7, "options are not valid"),
        ("simplecart", ("trees", "n_routes", 0), 1, "sizes do not add up"),
        ("simplecart", (*NODES, "routes", slice(None)), 1000, "subset of labels lies outside"),
        ("reptree", ("held_out",), np.zeros((1, 2)), "held-out"),
        ("nbtree", ("bayes", "starts", 1), 10**6, "tables do not fit"),
        ("nbtree", ("bayes", "cuts", slice(None)), 0.0, "last bin"),
        ("pca", (*FILTER, "sources", 0), 17, "reads an attribute"),
        ("pca", (*FILTER, "loadings"), np.zeros((3, 3)), "do not fit"),
        ("discretize", (*FILTER, "starts", 1), 1, "outputs are not"),
        ("replacement", (*FILTER, "fills", 4), 3.0, "label that does not exist"),
        ("replacement", (*FILTER, "fills"), np.zeros(3), "do not fit"),
    ],
)
def test_an_index_that_compiled_code_would_follow_is_checked(name, place, value, cause, tmp_path):
    parent = document = archive.read_archive((STORED / f"{name}.wbm").read_bytes())
    for key in place[:-1]:
        parent = parent[key]
    parent[place[-1]] = value
    (tmp_path / "bad.wbm").write_bytes(repacked(document))
    with pytest.raises(FormatError, match=f"bad.wbm: the model is damaged: .*{cause}"):
        load_model(tmp_path / "bad.wbm")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_wbm_with_any_value_changed_is_refused_or_still_works(name, tmp_path):
    content, rng = (STORED / name).read_bytes(), np.random.default_rng(EFFORT)
    assert sum(is_refused(with_a_changed_value(content, rng), tmp_path / name) for _ in range(25 * EFFORT))


def test_a_wbm_of_every_filter_with_any_value_changed_is_refused_or_still_works(tmp_path):
    content, rng = (
        (STORED.with_name("format-2") / "every-filter.wbm").read_bytes(),
        np.random.default_rng(EFFORT),
    )
    assert sum(
        is_refused(with_a_changed_value(content, rng), tmp_path / "m.wbm") for _ in range(100 * EFFORT)
    )


def test_a_wbm_with_changed_bytes_is_refused_or_is_the_same_model(tmp_path):
    content, rng, path = (STORED / "j48.wbm").read_bytes(), np.random.default_rng(EFFORT), tmp_path / "m.wbm"
    for _ in range(200 * EFFORT):
        if not is_refused(with_changed_bytes(content, rng), path):
            assert load_model(path).text() == EXPECTED["j48.wbm"]["text"]
    assert all(is_refused(content[:length], path) for length in range(0, len(content), 41))


@pytest.mark.weka
@pytest.mark.parametrize(
    ("version", "scheme"),
    [
        ("3.9", "J48 -B"),
        ("3.9", "REPTree -P"),
        ("3.9", "RandomForest -I 2 -O -attribute-importance"),
        ("3.9", "FilteredClassifier -F weka.filters.unsupervised.attribute.PrincipalComponents"),
        ("3.6", "FilteredClassifier -F weka.filters.unsupervised.attribute.Discretize"),
        (
            "3.9",
            read_learner('FilteredClassifier -F "MultiFilter -F NominalToBinary -F Normalize"').option_string,
        ),
        ("3.9", read_learner("FilteredClassifier -F Resample -W AttributeSelectedClassifier").option_string),
        ("3.6", "RandomForest -I 2"),
        ("3.6", "SimpleCart -U"),
        ("3.6", "NBTree"),
    ],
)
def test_wekas_file_with_changed_bytes_is_refused_or_still_works(version, scheme, tmp_path):
    data = wb.example("labor" if scheme == "NBTree" else "weather.numeric")
    path, rng = saved_by_weka(scheme, data, tmp_path / "m.model", version), np.random.default_rng(EFFORT)
    content = path.read_bytes()
    assert sum(is_refused(with_changed_bytes(content, rng), path) for _ in range(60 * EFFORT)) > 10


@pytest.mark.weka
@pytest.mark.parametrize("name", ["cut.model", "cut.model.gz"])
def test_wekas_file_cut_short_is_refused(name, tmp_path):
    path = saved_by_weka("J48", wb.example("weather.numeric"), tmp_path / name)
    content = path.read_bytes()
    for length in [0, 3, 4, *range(5, len(content), 29), len(content) - 1]:
        path.write_bytes(content[:length])
        with pytest.raises(FormatError, match=r"ends too soon|cut short"):
            load_model(path)


@pytest.mark.weka
@pytest.mark.parametrize(("target", "cause"), [("root", "leads back up"), ("sibling", "two parents")])
def test_a_cycle_or_a_shared_node_in_wekas_file_is_refused(target, cause, tmp_path):
    stream = Stream(saved_by_weka("J48", wb.example("iris"), tmp_path / "m.model").read_bytes())
    root = next(iter(written_by(stream)))["m_root"]
    children = root["m_sons"].handles  # a view of the stream's table
    children[0] = root.handle if target == "root" else children[1]
    with pytest.raises(DataError, match=cause):
        WekaFile(stream).model()


def _array(name, length):
    return b"\x75\x72" + len(name).to_bytes(2) + name + bytes(8) + b"\x02\0\0\x78\x70" + length.to_bytes(4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"@relation iris\n", "not a model file"),
        (MARK + _array(b"[D", 2**31 - 1), "ends too soon"),
        (MARK + _array(b"[Ljava.lang.Object;", 2**31 - 1), "ends too soon"),
        (MARK + _array(b"[Lx;", 1) + b"\x75\x71\0\x7e\0\0\0\0\0\1" * 200_000 + b"\x70", "not a classifier"),
        (MARK + b"\x71\0\x7e\0\0", "byte 4 is not valid"),
    ],
    ids=["text", "numbers", "objects", "nesting", "reference"],
)
def test_made_up_content_is_refused_without_taking_the_room_that_it_claims(content, cause, tmp_path):
    (tmp_path / "m.model").write_bytes(content)
    with pytest.raises(FormatError, match=cause):
        load_model(tmp_path / "m.model")


@pytest.mark.weka
def test_labels_that_are_shared_in_the_file_cannot_swell_in_memory(tmp_path):
    attributes = [Attribute("wide", "nominal", map(str, range(2000)))]
    attributes += [Attribute(f"x{i}", "nominal", "ab") for i in range(1500)]
    data = Dataset("shared", attributes, np.eye(2, len(attributes)))
    stream = Stream(saved_by_weka("J48", data, tmp_path / "m.model").read_bytes())
    declared = items_of(next(iter(written_by(stream)))["m_root"]["m_train"]["m_Attributes"])
    declared.handles[:] = declared.handles[0]
    with pytest.raises(DataError, match="more memory than its file"):
        WekaFile(stream).model()


def test_another_zip_or_one_that_swells_is_refused(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "m.wbm", "w", zipfile.ZIP_DEFLATED) as other:
        other.writestr("zeros", bytes(4 << 20))
    with pytest.raises(FormatError, match="ZIP archive, but not a model file"):
        load_model(tmp_path / "m.wbm")
    monkeypatch.setattr("wekabridge.formats.files.ANY_RATIO_BYTES", 1 << 20)
    with pytest.raises(FormatError, match="unzips to more than 3 MiB"):
        load_model(tmp_path / "m.wbm")

"""Opening the files that Weka's command line writes."""

import os
import subprocess
import sys

import numpy as np
import pytest

import wekabridge as wb
from tests.support.live_model_files import (
    ask,
    assert_same,
    assert_same_answers,
    behind,
    in_weka,
    probes,
    saved_by_weka,
)
from tests.support.random_data import hard_data
from wekabridge.core.files.saving import load_model, save_model
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import FormatError
from wekabridge.learners.trees.layout import layout_of
from wekabridge.learners.trees.predictor import answers

pytestmark = pytest.mark.weka

TREES, UNSUPERVISED = "weka.classifiers.trees", "weka.filters.unsupervised.attribute"


BOTH = [
    "J48",
    "J48 -B -A -L",
    "J48 -U -M 1",
    "REPTree",
    "REPTree -P -M 1",
    "RandomTree",
    "RandomTree -N 3 -U -depth 5",
    "RandomForest -I 3 -depth 6",
    "RandomForest -I 2 -K 1",
    "FilteredClassifier",
    behind("weka.filters.supervised.attribute.Discretize -D -K", f"{TREES}.RandomTree"),
    behind(f"{UNSUPERVISED}.Discretize -F -B 4 -V -R 1", f"{TREES}.REPTree"),
    behind(f"{UNSUPERVISED}.Discretize -unset-class-temporarily -O", f"{TREES}.RandomForest -I 2"),
    behind(f"{UNSUPERVISED}.ReplaceMissingValues"),
    behind(f"{UNSUPERVISED}.PrincipalComponents"),
    behind(f"{UNSUPERVISED}.PrincipalComponents -C -M 2", f"{TREES}.REPTree"),
    f"FilteredClassifier -F {UNSUPERVISED}.ReplaceMissingValues -W weka.classifiers.meta.FilteredClassifier",
]
CASES = [(version, scheme) for version in ("3.9", "3.6") for scheme in BOTH]
CASES += [
    ("3.9", "REPTree -I 0.7 -R -num-decimal-places 4"),
    ("3.9", "RandomForest -I 3 -O -print -attribute-importance -batch-size 7"),
    ("3.6", "J48 -R"),
    ("3.6", "SimpleCart"),
    ("3.6", "SimpleCart -U -M 1"),
    ("3.6", "NBTree"),
    ("3.6", behind(f"{UNSUPERVISED}.ReplaceMissingValues", f"{TREES}.NBTree")),
]


def check_opening(scheme, data, folder, version="3.9"):
    path = saved_by_weka(scheme, data, folder / "weka.model", version)
    opened = load_model(path)
    assert_same(opened, in_weka(path, data.header(), version), data)
    if scheme.startswith("J48") and "-L" not in scheme:  # with which Weka draws the training rows too
        assert opened.dot() == in_weka(path, data.header(), version).graph()
    save_model(opened, folder / "own.wbm")
    assert_same(load_model(folder / "own.wbm"), opened, data)
    return opened


@pytest.mark.parametrize(("version", "scheme"), CASES)
def test_an_opened_model_predicts_and_prints_as_the_weka_that_saved_it(version, scheme, tmp_path):
    hard = hard_data(10, missing_classes=False)
    for data in (wb.example("labor"), hard.replace(weights=None) if "Filtered" in scheme else hard):
        check_opening(scheme, data, tmp_path, version)


@pytest.mark.parametrize(
    ("version", "scheme"),
    [
        ("3.9", "REPTree"),
        ("3.9", "RandomTree -U -N 2"),
        ("3.9", "RandomForest -I 3 -O"),
        ("3.9", behind(f"{UNSUPERVISED}.PrincipalComponents", f"{TREES}.RandomTree")),
        ("3.6", "REPTree"),
    ],
)
def test_a_model_of_a_numeric_class_opens(version, scheme, tmp_path):
    check_opening(scheme, hard_data(5, numeric_class=True).replace(weights=None), tmp_path, version)


@pytest.mark.weka("NBTree")
@pytest.mark.parametrize("scheme", ["SimpleCart", "NBTree"])
def test_trees_with_many_nominal_tests_open(scheme, tmp_path):
    data = wb.example("vote" if scheme == "NBTree" else "soybean").take(slice(0, None, 2))
    assert check_opening(scheme, data, tmp_path, "3.6").tree_size > 1


@pytest.mark.parametrize("version", ["3.9", "3.6"])
def test_dates_long_labels_and_any_letters_survive(version, tmp_path):
    labels = ("x" * 300, "nul\0", "😀", "é")
    attributes = [Attribute("day", "date", date_format="yyyy-MM-dd"), Attribute("ü 😀", "nominal", labels)]
    cells = np.column_stack([np.arange(40) * 86_400_000.0, np.arange(40) % 4, np.arange(40) % 4 // 2])
    data = Dataset("odd", [*attributes, Attribute("y", "nominal", "ab")], cells)
    opened = check_opening(behind(f"{UNSUPERVISED}.ReplaceMissingValues"), data, tmp_path, version)
    assert opened.header.attributes == data.attributes


def test_the_trees_of_an_old_j48_route_as_it_predicts_and_print_as_it_does(tmp_path):
    data = wb.example("iris")
    opened = load_model(saved_by_weka("J48", data, tmp_path / "old.model", "3.6"))
    (view,) = opened.tree_views()
    tree, spelling = view.tree, view.notation
    np.testing.assert_array_equal(
        answers(layout_of([tree]), probes(data).matrix), opened.distributions(probes(data))
    )
    assert spelling.threshold(tree.nodes["threshold"][0]) == "0.6"


def test_every_learner_opens_in_a_process_with_no_java_and_no_scikit_learn(tmp_path):
    data, expected = wb.example("labor"), []
    learners = ["J48", "REPTree", "RandomTree", "RandomForest -I 3", "SimpleCart", "NBTree"]
    for number, scheme in enumerate(learners):
        version = "3.9" if number < 4 else "3.6"
        wekas_own = in_weka(saved_by_weka(scheme, data, tmp_path / f"{number}.model", version), data, version)
        expected.append(wekas_own.text() + str(wekas_own.distributions(data).round(9).tolist()))
    program = """
import sys
sys.modules["jpype"] = sys.modules["sklearn"] = None
import wekabridge as wb
from wekabridge.core.files.saving import load_model
for number in range(6):
    model = load_model(f"{number}.model")
    print(model.text() + str(model.distributions(wb.example("labor")).round(9).tolist()), end="")
"""
    environment = os.environ | {"PATH": "", "WEKABRIDGE_JAVA_HOME": str(tmp_path)}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True
    )
    assert printed == "".join(expected)


def test_a_gzipped_file_opens_whatever_its_name(tmp_path):
    data = wb.example("iris")
    zipped = saved_by_weka("J48", data, tmp_path / "tree.model.gz").rename(tmp_path / "tree.bin")
    assert zipped.read_bytes().startswith(b"\x1f\x8b")
    assert load_model(zipped).text() == wb.J48().fit(data).to_text()


def test_a_tree_2000_levels_deep_opens_and_is_written_back(tmp_path):
    cells = np.column_stack([np.arange(2100.0), np.arange(2100) % 2])
    data = Dataset("deep", [Attribute("x"), Attribute("y", "nominal", "ab")], cells)
    path = saved_by_weka("RandomTree", data, tmp_path / "deep.model")
    opened = load_model(path)
    assert opened.tree.depth > 2000
    assert_same_answers(opened, in_weka(path, data.header()), data)
    save_model(opened, path)
    assert_same_answers(opened, in_weka(path, data.header()), data)


@pytest.mark.parametrize(
    ("classname", "cause"),
    [
        ("weka.classifiers.trees.J48", "never trained"),
        ("weka.classifiers.trees.REPTree", "never trained"),
        ("weka.classifiers.trees.RandomForest", "never trained"),
        ("weka.classifiers.meta.FilteredClassifier", "never trained"),
        ("weka.clusterers.SimpleKMeans", "not a classifier"),
        ("java.util.HashMap", "not a classifier"),
    ],
)
def test_a_java_file_with_no_trained_classifier_says_so(classname, cause, tmp_path):
    (tmp_path / "none.model").write_bytes(ask("serialized", classname))
    with pytest.raises(FormatError, match=cause):
        load_model(tmp_path / "none.model")

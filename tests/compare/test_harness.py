import numpy as np
import pytest

import wekabridge as wb
from wekabridge.cli.main import main
from wekabridge.compare import harness
from wekabridge.trees.tree import LEAF

pytestmark = pytest.mark.weka


@pytest.fixture
def plant(monkeypatch):
    """Has a function change one tree of every native model that the harness trains."""
    train = harness.train

    def install(fault):
        def train_with_fault(scheme, data, backend="native", **options):
            model = train(scheme, data, backend, **options)
            if backend == "native":
                fault(model.forest.trees[2] if hasattr(model, "forest") else model.tree)
            return model

        monkeypatch.setattr(harness, "train", train_with_fault)

    return install


def move_a_threshold(tree):
    tree.nodes["threshold"][np.flatnonzero(tree.nodes["test"] != LEAF)[-1]] += 0.011


def change_a_printed_count(tree):
    tree.nodes["weight"][-1] += 1


def change_a_leafs_class_weight(tree):
    tree.counts[-1, 0] += 1e-5


SCHEMES = ["J48", pytest.param("SimpleCart", marks=pytest.mark.weka("SimpleCart")), "RandomForest -I 4"]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_backends_agree(scheme):
    report = wb.compare(wb.parse_scheme(scheme), wb.example("labor"))
    (case,) = report.cases
    assert report.agree
    assert case.max_probability_gap == 0
    assert f"against Weka {case.weka_version}" in str(report)


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("fault", [move_a_threshold, change_a_printed_count])
def test_one_changed_threshold_or_leaf_count_fails(plant, scheme, fault):
    plant(fault)
    report = wb.compare(scheme, wb.example("iris"), folds=3)
    node = report.cases[0].first_difference
    assert not report.agree
    assert node.native != node.weka
    assert node.native.startswith(("petal", "sepal"))
    assert node.path
    assert node.tree == (3 if "Forest" in scheme else None)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_change_that_does_not_print_fails_by_its_probabilities(plant, scheme):
    plant(change_a_leafs_class_weight)
    (case,) = wb.compare(scheme, wb.example("iris"), folds=3).cases
    assert case.same_model
    assert not case.agree
    assert 1e-9 < case.max_probability_gap == case.worst_rows[0].gap <= 1e-5


def test_a_wrong_figure_fails(monkeypatch):
    monkeypatch.setattr("wekabridge.metrics.figures._kappa", lambda confusion: 0.5)
    (case,) = wb.compare("J48", wb.example("iris"), split=66).cases
    assert not case.agree
    assert [(figure.name, figure.native) for figure in case.figure_differences] == [("kappa", 0.5)]


def test_the_command_shows_the_node_and_the_rows_and_exits_with_1(plant, capsys):
    def lower_the_root(tree):
        tree.nodes["threshold"][0] = 0.1

    plant(lower_the_root)
    assert main(["compare", "iris", "-m", "J48"]) == 1
    text = capsys.readouterr().out
    assert "native: petalwidth <= 0.1: Iris-setosa (50.0)" in text
    assert "Weka:   petalwidth <= 0.6: Iris-setosa (50.0)" in text
    assert "Worst held-out rows" in text
    assert text.endswith("DISAGREE: differences in 1 of 1 case, against Weka 3.9.7.\n")


@pytest.mark.weka("SimpleCart")
def test_a_huge_threshold_agrees_however_this_java_spells_it():
    x = np.repeat([1e23, 3e23, 2.0**60, 3 * 2.0**60], 10)
    attributes = [wb.Attribute("x"), wb.Attribute("y", "nominal", "ab")]
    data = wb.Dataset.from_numpy(np.column_stack([x, np.arange(40) // 10 % 2]), attributes)
    assert wb.compare("SimpleCart", data).agree

import numpy as np
import pytest

import wekabridge as wb
from tests.support import faults
from tests.support.faults import change_a_leafs_class_weight, change_a_printed_count, move_a_threshold
from wekabridge.cli.main import main

pytestmark = pytest.mark.weka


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
    plant(faults.lower_the_root)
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


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_planted_fault_is_caught_live_and_in_replay(plant, scheme, tmp_path):
    data = wb.example("labor")
    assert wb.compare(scheme, data, folds=3, record=tmp_path).agree
    assert wb.compare(scheme, data, folds=3, replay=tmp_path).agree
    signs = {
        faults.lower_the_root: "First node that differs",
        faults.change_a_printed_count: "First node that differs",
        faults.change_a_leafs_class_weight: "Worst held-out rows",
        faults.change_a_missing_value_share: "Worst held-out rows",
        faults.swap_two_classes_in_the_counts: "Worst held-out rows",
        faults.swap_two_labels_in_the_header: "candidate has 'cost-of-living-adjustment' as {tcf, none, tc}",
    }
    if "Forest" in scheme:
        signs[faults.move_a_threshold] = signs.pop(faults.lower_the_root)
    for fault, sign in signs.items():
        plant(fault)
        live, replayed = (wb.compare(scheme, data, folds=3, replay=folder) for folder in (None, tmp_path))
        for report in (live, replayed):
            assert not report.agree, fault
            assert sign in str(report), fault
        assert live.cases[0].first_difference == replayed.cases[0].first_difference
        assert live.cases[0].worst_rows == replayed.cases[0].worst_rows


def test_probabilities_under_the_wrong_labels_are_blamed_on_the_header(plant):
    plant(faults.swap_two_classes_in_the_counts)
    (case,) = wb.compare("J48", wb.example("iris"), folds=2).cases
    assert "for 'Iris-setosa' what Weka gives for 'Iris-versicolor'" in case.header_difference

import json
import shlex
from pathlib import Path

import pytest

import wekabridge as wb
from tests.support import faults
from wekabridge.cli.main import main
from wekabridge.learners.trees.j48.scheme import J48Scheme

pytestmark = pytest.mark.weka


def _shown(command, capsys):
    return main(shlex.split(command)[1:]), capsys.readouterr().out


def test_a_wrong_threshold_shrinks_to_a_few_rows_whose_two_commands_differ(compare, capsys, monkeypatch):
    fit = J48Scheme._fit

    def fit_with_fault(*given):
        model = fit(*given)
        model.tree.nodes["threshold"] += 0.001
        return model

    monkeypatch.setattr(J48Scheme, "_fit", fit_with_fault)
    status, out, _ = compare(
        "weather", "--class", "windy", "-m", "J48 -U", "--folds", 2, "--shrink", "--json"
    )
    (shrunk,) = json.loads(out)["shrunk"]
    small = wb.read(*shrunk["files"])
    assert (status, len(small.attributes), len(small)) == (1, 2, shrunk["rows"])
    assert len(small) <= 6
    (_, native), (_, weka) = (_shown(command, capsys) for command in shrunk["commands"])
    node = shrunk["case"]["first_difference"]
    assert (node["native"] in native, node["native"] in weka, node["weka"] in weka) == (True, False, True)


def test_a_fault_that_needs_held_out_rows_keeps_them(compare, plant, capsys):
    plant(faults.change_a_missing_value_share)
    data = wb.example("iris")
    cells = data.to_numpy()
    cells[:, :4] = float("nan")
    wb.write(data.replace(cells=cells), "blank.arff")
    _, out, _ = compare("iris", "-m", "J48", "--test", "blank.arff", "--shrink-dir", "my cases")
    assert [len(wb.read(path)) for path in Path("my cases").glob("*-test.arff")] == [1]
    status, shown = _shown(out.splitlines()[-2], capsys)
    assert status == 1
    assert "row 1, gap" in shown


def test_a_candidates_case_is_shown_by_comparing_it_again(compare, capsys):
    words = ["--candidate", "sklearn.tree:DecisionTreeClassifier", "--inputs", "codes", "--tolerance", 0.01]
    _, out, _ = compare("weather", "-m", "J48", "--folds", 2, "--shrink", *words)
    assert "still fails on 2 rows and 2 attributes" in out
    assert [_shown(command, capsys)[0] for command in out.splitlines()[-2:]] == [1, 0]


def test_what_cannot_be_shrunk_says_why(compare, plant, hide_java):
    plant(faults.lower_the_root)
    words = ["iris", "-m", "J48", "--folds", 2, "--shrink"]
    assert "not shrunk: a share or an accuracy" in compare(*words, "--share", 0.99, "--record", "kept")[1]
    hide_java()
    status, out, _ = compare(*words, "--replay", "kept")
    assert status == 1
    assert "not shrunk: that takes live Weka" in out

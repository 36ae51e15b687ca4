import json

import pytest

import wekabridge as wb
from wekabridge.cli.main import main


def test_it_prints_wekas_report_and_writes_the_chosen_columns_and_a_chart(capsys, tmp_path):
    out, chart = tmp_path / "fewer.arff", tmp_path / "merits.svg"
    words = [
        "select",
        "iris",
        "-e",
        "InfoGain",
        "--search",
        "Ranker -N 2",
        "-o",
        str(out),
        "--plot",
        str(chart),
    ]
    assert main(words) == 0
    chosen = wb.select(wb.example("iris"), "InfoGain", "Ranker -N 2")
    assert capsys.readouterr().out.startswith(str(chosen).lstrip("\n"))
    assert wb.read(out).rows() == chosen.transform(wb.example("iris")).rows()
    assert "petallength" in chart.read_text()


def test_json_has_the_merits_and_the_folds(capsys):
    assert main(["select", "vote", "--folds", "3", "--json"]) == 0
    facts, chosen = json.loads(capsys.readouterr().out), wb.select(wb.example("vote"), folds=3)
    assert (facts["names"], facts["merits"]) == (chosen.names, chosen.merits.tolist())
    assert facts["in_folds"]["folds"][facts["in_folds"]["names"].index("physician-fee-freeze")] == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("iris --plot merits.txt", "a chart needs a name that ends in .svg"),
        ("iris --folds 1", "at least 2"),
        ("cpu -e GainRatio", "cpu: GainRatioAttributeEval needs a nominal class"),
        ("a.arff -o a.arff", "a.arff"),
    ],
)
def test_a_mistake_is_refused_and_nothing_is_written(capsys, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    wb.write(wb.example("iris"), "a.arff")
    assert main(["select", *words.split()]) == 2
    assert cause in capsys.readouterr().err
    assert ([path.name for path in tmp_path.iterdir()], len(wb.read("a.arff").names)) == (["a.arff"], 5)

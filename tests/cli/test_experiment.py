import csv
import io
import json
import sys

import pytest

import wekabridge as wb
from wekabridge.cli.main import main


@pytest.fixture
def experiment(capsys):
    return lambda *words: (main(["experiment", "--jobs", "1", *map(str, words)]), *capsys.readouterr())


def test_json_has_the_published_means(experiment):
    status, out, err = experiment("iris", "-m", "J48", "-m", "RandomForest -I 2", "--json")
    tree, forest = json.loads(out)["cells"]
    assert (status, err) == (0, "")
    assert (tree["dataset"], tree["scheme"]) == ("iris", "weka.classifiers.trees.J48 -C 0.25 -M 2")
    assert (round(tree["percent_correct"], 2), tree["tree_size"], forest["tree_size"]) == (94.73, 8.28, None)


def test_csv_has_a_line_for_each_measure_and_scheme(experiment):
    filters, measures = ["--filter", "none", "--filter", "PCA"], ["--measure", "size", "--measure", "Kappa"]
    _, out, _ = experiment(
        "iris", "-m", "J48", "REPTree", "--runs", 1, *filters, *measures, "--format", "csv"
    )
    lines = list(csv.DictReader(io.StringIO(out)))
    assert [line["measure"] for line in lines] == ["tree_size"] * 4 + ["kappa"] * 4
    assert ["Principal" in line["scheme"] for line in lines[:4]] == [False, True, False, True]


def test_a_failed_cell_is_reported_beside_the_rest(experiment):
    status, out, err = experiment("iris", "cpu", "-m", "J48", "--runs", 1, "--format", "latex")
    assert status == 1
    assert r"iris & $96.00 \pm" in out
    assert err.startswith("J48 failed on cpu: ")


def test_files_of_the_same_name_go_by_their_paths(experiment, tmp_path):
    paths = [tmp_path / folder / "data.arff" for folder in ("iris", "glass")]
    for path in paths:
        path.parent.mkdir()
        wb.write(wb.example(path.parent.name), path)
    _, out, _ = experiment(*paths, "-m", "J48", "--runs", 1, "--json")
    assert [cell["dataset"] for cell in json.loads(out)["cells"]] == list(map(str, paths))


def test_a_terminal_gets_a_progress_bar(experiment, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "| 1 of 2 runs" in experiment("iris", "-m", "J48", "--runs", 2)[2]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-m J48 iris", "name the data before -m"),
        ("iris -m J48 --measure acuracy", "Did you mean 'accuracy'?"),
        ("iris -m J48 --measure roc_area", "Use weighted_roc_area"),
        ("iris -m J48 --baseline 2", "the baseline must be"),
        ("iris -m J48 --significance 5", "above 0 and below 1"),
        ("iris -m J48 --folds 200", "more folds (200) than rows"),
        ("cpu -m J48", "cannot predict the numeric"),
    ],
)
def test_bad_input_is_refused_before_any_work(experiment, tmp_path, words, message):
    status, out, err = experiment(*words.split(), "--out", tmp_path)
    assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in err

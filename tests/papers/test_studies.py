import csv
import json
import re
from dataclasses import replace
from html import unescape

import pytest

import wekabridge as wb
from wekabridge.cli.main import main
from wekabridge.evaluation.experiments import tasks
from wekabridge.learners.trees.nbtree.scheme import NBTreeScheme
from wekabridge.papers import pca, published, rmpod
from wekabridge.papers.results import Figure
from wekabridge.papers.sets import CHECKSUMS, find_sets
from wekabridge.report.study import study_text
from wekabridge.report.study_page import study_page


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("runs")


@pytest.fixture(scope="module")
def first():
    return pca.reproduce()


@pytest.fixture(scope="module")
def second(out):
    return rmpod.reproduce(only=["iris", "labor"], out=out)


def reference(shared, name, paper):
    with (shared / "data" / name).open() as lines:
        rows = [row for row in csv.DictReader(lines) if row["paper"] == paper]
    return {(int(r["table"]), r["dataset"], r["method"], r["metric"]): r["value"] for r in rows}


def by_key(study):
    return {(f.table, f.dataset, f.method, f.metric): f for f in study.figures}


def test_natively_only_the_forest_with_pca_differs_and_the_signs_cover_it(first):
    assert {figure.method for figure in first.differences} <= {"PCA-RandomForest"}
    forest, cart = first.sign_spread["RandomForest"], first.sign_spread["SimpleCart"]
    assert min(forest) < 94.1176 < max(forest)
    assert {round(accuracy, 4) for accuracy in cart} == {89.0756}


@pytest.mark.weka("SimpleCart")
def test_weka_gives_every_figure_of_the_first_study(first, monkeypatch):
    monkeypatch.setattr(pca, "SIGN_DRAWS", 2)
    study = pca.reproduce(backend="weka")
    assert study.verdict.endswith("54 of 54 published figures match.")
    assert study.sign_spread == {name: spread[:2] for name, spread in first.sign_spread.items()}


def test_the_second_study_differs_on_these_sets_only_by_a_known_misprint(second):
    (figure,) = second.differences
    assert (figure.dataset, figure.method, figure.text) == ("labor", "RMPOD-sparse", "96.00")
    assert re.search(r"^labor .* 96\.00 \(90\.13\)!", study_text(second), re.MULTILINE)


def test_the_leak_is_labelled_and_stands_beside_the_honest_figure(second):
    beside = second.sections[1]
    labor = dict(zip(beside.columns, beside.rows["labor"], strict=True))
    assert labor["leaky RMPOD-sparse"].measured > 95 > 80 > labor["honest sparse"].measured
    assert "leaky RMPOD-Gaussian" in second.sections[0].columns


def test_the_second_study_has_wekas_figures(shared, out):
    names = ["iris", "labor", "hepatitis", "breast-cancer"]
    figures = by_key(rmpod.reproduce(shared / "data/uci", only=names, out=out))
    wekas = {
        key: float(x) for key, x in reference(shared, "weka-measured.csv", "2").items() if key[1] in names
    }
    assert len(wekas) == 48
    assert {key: figures[key].measured for key in wekas} == pytest.approx(wekas, rel=0, abs=1e-9)


def test_the_published_figures_and_checksums_are_those_of_the_reference(shared, first):
    printed = {key: figure.published for key, figure in by_key(first).items() if figure.published}
    assert printed == reference(shared, "published.csv", "1")
    tables = {(3, "accuracy"): published.RMPOD_ACCURACY, (4, "tree_size"): published.RMPOD_TREE_SIZE}
    assert reference(shared, "published.csv", "2") == {
        (number, name, method, metric): text
        for (number, metric), table in tables.items()
        for name, row in table.items()
        for method, text in row.items()
    }
    sets = find_sets(list(CHECKSUMS), shared / "data/uci")
    assert (len(sets.found), sets.altered) == (24, ())


@pytest.mark.parametrize(
    ("printed", "measured", "differs"),
    [("99.4", 99.04, True), ("99.4", 99.44, False), ("0.13", 0.125, False), ("1.00", float("nan"), True)],
)
def test_a_figure_is_rounded_half_up_to_the_printed_decimals(printed, measured, differs):
    assert Figure(3, "d", "m", "accuracy", printed, measured).differs == differs


def test_missing_and_altered_sets_are_named(tmp_path):
    wb.write(wb.example("iris").take(slice(149)), tmp_path / "IRIS.arff")
    wb.write(wb.example("labor"), tmp_path / "labor.arff.gz")
    sets = find_sets(["iris", "labor", "zoo"], tmp_path)
    assert (list(sets.found), sets.missing, sets.altered) == (["iris", "labor"], ("zoo",), ("iris",))
    assert re.search("zoo.*datasets-UCI", sets.remarks()[0])


def test_failed_cells_leave_the_others_and_the_page(monkeypatch):
    monkeypatch.setattr(rmpod, "RUNS", 1)
    monkeypatch.setattr(NBTreeScheme, "_fit", lambda *_: 1 / 0)
    study = rmpod.reproduce(only=["iris"])
    assert study.failures == ("NBTree failed on iris: ZeroDivisionError: division by zero",)
    assert [figure.text == "?" for figure in study.sections[0].rows["iris"]].count(True) == 1
    assert study.failures[0] in study_page(study)


def test_a_page_holds_its_charts_and_figures_and_loads_nothing(first, second):
    for study, charts in ((first, 2), (second, 3)):
        page = study_page(replace(study, remarks=("<script>alert(1)</script>",)))
        assert "<script" not in page
        assert re.findall(r'(?:src|href)="(.{5})', page) == ["data:"] * charts
        assert study.citation in unescape(page)
        assert all(f">{figure.text}" in page for figure in study.figures)


@pytest.mark.usefixtures("second")
def test_the_command_resumes_and_writes_json_and_a_page(out, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(tasks, "_score_fold", None)  # so every run must come from the folder
    words = ["reproduce", "rmpod", "--only", "Iris.arff", "--jobs", "1", "--json", "--out", str(out)]
    assert main([*words, "--html", str(tmp_path / "page.html")]) == 0
    cells = {(cell["method"], cell["metric"]): cell for cell in json.loads(capsys.readouterr().out)["cells"]}
    size = cells["J48", "tree_size"]
    assert (size["table"], size["dataset"], size["published"], size["measured"]) == (4, "iris", 8.28, 8.28)
    leaky, honest = cells["RMPOD-sparse", "accuracy"], cells["honest-RMPOD-sparse", "accuracy"]
    assert (leaky["leaky"], honest["leaky"], honest["published"]) == (True, False, None)
    assert "Table 4" in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("rmpod --only irs", "Did you mean 'iris'?"),
        ("rmpod --only zoo", "the bundled examples lack zoo.arff. The files are in"),
        ("rmpod --data .", "lacks anneal.ORIG.arff, balance-scale.arff"),
        ("pca --data nowhere", "nowhere: cannot list the folder"),
        ("pca --html nowhere/page.html", "a folder that exists"),
    ],
)
def test_bad_input_is_refused(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["reproduce", *words.split()]) == 2
    assert message in capsys.readouterr().err

"""The outputs of `evaluate`."""

import io
import json
import subprocess
import sys

import pandas as pd
import pytest

import wekabridge as wb
from wekabridge.cli.main import main

IRIS = wb.example("iris")
IDS = [f"{number:04}" for number in range(150)]


@pytest.fixture
def evaluate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = IRIS.to_pandas()
    frame.insert(0, "id", IDS)
    for form in ("csv", "arff", "parquet"):
        wb.write(wb.Dataset.from_frame(frame), f"data.{form}", lose="all")
    return lambda words: (main(["evaluate", *words.split()]), *capsys.readouterr())


def read_predictions(source="out.csv"):
    return pd.read_csv(source, dtype={"id": str})


@pytest.mark.parametrize("form", ["csv", "arff", "parquet"])
def test_predictions_are_pythons_beside_an_id_that_was_dropped(evaluate, form):
    assert evaluate(f"data.{form} -m J48 --drop id --keep id --predictions out.csv")[0] == 0
    rows = read_predictions()
    assert rows.pop("id").tolist() == IDS
    expected = wb.evaluate("J48", IRIS).to_pandas()
    pd.testing.assert_frame_equal(rows, expected, check_dtype=False, check_categorical=False, rtol=1e-14)


def test_a_split_and_a_test_set_keep_the_ids_of_their_own_rows(evaluate):
    _, out, _ = evaluate("data.csv -m J48 --split 80 --drop id --keep id --predictions -")
    rows = read_predictions(io.StringIO(out))
    assert (len(rows), rows["id"].tolist()) == (30, [IDS[row - 1] for row in rows["row"]])
    read_predictions("data.csv")[:-4:-1].to_csv("test.csv", index=False)
    evaluate("data.csv -m J48 --test test.csv --drop id --keep id --predictions out.csv")
    assert read_predictions()[["id", "row"]].values.tolist() == [["0149", 1], ["0148", 2], ["0147", 3]]


def test_a_saved_model_gets_predictions_costs_and_a_plot(evaluate, tmp_path):
    wb.save(model := wb.J48().fit(IRIS), "old.wbm")
    (tmp_path / "my.cost").write_text("3 3\n0 1 1\n1 0 10\n1 100 0\n")
    _, out, _ = evaluate(
        "data.csv -m old.wbm --keep id --predictions out.csv --costs my.cost --plot p.png --json"
    )
    assert json.loads(out)["total_cost"] == wb.evaluate(model, test=IRIS, costs="my.cost").total_cost == 210
    assert read_predictions()["id"].tolist() == IDS
    assert read_predictions()["predicted"].tolist() == model.predict(IRIS).tolist()
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_several_schemes_share_the_outputs(evaluate, tmp_path):
    words = "iris -m J48 -m sklearn.svm:SVC --names tree svm --predictions out.csv --plot p.svg --json"
    results = json.loads(evaluate(words)[1])["results"]
    rows = read_predictions()
    correct = (rows["actual"] == rows["predicted"]).groupby(rows["scheme"]).sum().to_dict()
    assert correct == {result["name"]: result["correct"] for result in results}
    assert f"svm ({results[1]['roc_area[0]']:.3f})" in (tmp_path / "p.svg").read_text()
    assert evaluate("cpu -m ZeroR -m REPTree --plot p.eps")[1].count("=== Cross-validation ===") == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--keep id", "Give --predictions FILE too"),
        ("--predictions data.csv", "is an input, and is never overwritten"),
        ("--predictions out.csv --keep di", "there is no attribute 'di'"),
        ("--predictions absent/out.csv", "in a folder that exists"),
        ("--predictions - --json", "would both print"),
        ("--plot p.txt", "is not a name for a plot"),
        ("--plot p.png --label setosa", "Did you mean 'Iris-setosa'?"),
        ("--curve roc", "Give --plot FILE too"),
        ("--names a b", "a different name for each scheme"),
        ("--trust", "--trust is for a model file"),
        ("--no-apply-filter", "--apply-filter is for a model file"),
        ("-m old.model", "cannot go with a scheme that is trained"),
        ("-m absent_module:make", "No module named 'absent_module'"),
    ],
)
def test_bad_input_is_refused_before_any_work(evaluate, tmp_path, words, message):
    status, out, err = evaluate(f"data.csv -m J48 --drop id {words}")
    assert (status, out, len(list(tmp_path.iterdir()))) == (2, "", 3)
    assert message in err


def test_only_a_job_that_needs_them_loads_the_large_libraries(tmp_path):
    program = (
        "import sys; from wekabridge.cli.main import main;"
        "assert not main('evaluate labor -m J48 --costs [0;5] --predictions p.csv'.split());"
        "assert not main('experiment labor iris -m J48 --runs 1 --format latex --out runs --jobs 1'.split());"
        "assert not {'sklearn', 'pandas', 'matplotlib', 'scipy.stats', 'scipy.sparse'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

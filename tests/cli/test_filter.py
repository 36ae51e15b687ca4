import json
import subprocess
import sys

import numpy as np
import pytest

import wekabridge as wb
from tests.support.schemes import fit_filter
from wekabridge.cli.main import main


@pytest.fixture
def halves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = wb.example("ionosphere")
    train, test = data.take(slice(200)), data.take(slice(200, None))
    wb.write(train, "train.arff")
    wb.write(test, "test.arff")
    return train, test


def test_it_writes_the_very_doubles_and_drops_only_training_rows(halves, capsys):
    words = "filter train.arff --filter RMPOD -o a.arff --test test.arff --test-out b.arff"
    assert main(words.split()) == 0
    fitted, rows = fit_filter("RMPOD", halves[0])
    np.testing.assert_array_equal(wb.read("a.arff").matrix, rows.matrix)
    np.testing.assert_array_equal(wb.read("b.arff").matrix, fitted.transform(halves[1]).matrix)
    assert len(rows) < 200
    text = capsys.readouterr().out
    assert f"Removed {200 - len(rows)} of 200" in text
    assert "Wrote 151 rows to b.arff" in text


def test_pca_shows_its_eigenvalues_and_loadings(capsys):
    assert main(["filter", "iris", "--filter", "PCA"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["PC2", "0.92122", "0.23031", "0.95801"] in [line[:4] for line in lines]
    assert ["sepalwidth", "0.2634", "0.9256"] in lines
    assert main(["filter", "iris", "--filter", "PCA", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert sum(facts["eigenvalues"]) == pytest.approx(4)
    assert facts["loadings"][1][facts["columns"].index("sepalwidth")] == pytest.approx(0.9256, abs=5e-5)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-o a.arff --test test.arff", "go together"),
        ("-o ./train.arff", "never overwritten"),
        ("-o a.arff --test test.arff --test-out a.arff", "would be overwritten"),
        ("-o a.arff --test iris --test-out b.arff", "iris: "),
        ("-o a.arff --test test.arff --test-out b.docx", "cannot tell the format"),
    ],
)
def test_a_refusal_writes_nothing(halves, tmp_path, capsys, flags, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(f"filter train.arff --filter PCA {flags}".split()) == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_evaluate_takes_a_filter_and_loads_no_heavy_library():
    program = (
        "import sys; from wekabridge.cli.main import main;"
        "main('evaluate ionosphere -m J48 --filter PCA --split 66 --json'.split());"
        "assert not {'sklearn', 'pandas', 'jpype'} & set(sys.modules)"
    )
    result = json.loads(
        subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    )
    assert result["confusion"] == [[45, 8], [6, 60]]
    assert "PrincipalComponents -R 0.95" in result["scheme"]


@pytest.mark.weka
def test_compare_takes_a_filter(capsys):
    assert main(["compare", "iris", "-m", "J48", "--filter", "RMPOD", "--folds", "2", "--json"]) == 0
    (case,) = json.loads(capsys.readouterr().out)["cases"]
    assert "RMPOD" in case["scheme"]

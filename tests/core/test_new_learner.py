"""The example in docs/development.md, added to a copy of the package as that page says."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

USE = """
import pickle
import numpy as np
import wekabridge as wb
from wekabridge.cli.main import main

data = wb.example("labor")
average = wb.parse_scheme('Average -N 2 -B "J48 -U" -B "Bagging -I 2"').fit(data)
assert wb.parse_scheme(average.scheme).estimators[1].n_estimators == 2
assert "J48 unpruned tree" in average._repr_html_()
assert wb.evaluate(wb.Bagging(wb.Average([wb.J48(), wb.ZeroR()])), data).percent_correct > 60
assert not main(["train", "labor", "-m", average.scheme, "-o", "m.wbm"])
for copy in (wb.load("m.wbm"), pickle.loads(pickle.dumps(average))):
    assert (type(copy), copy.to_text()) == (wb.Average, average.to_text())
    np.testing.assert_array_equal(copy.predict_proba(data), average.predict_proba(data))
main(["list", "average"])
"""


def test_a_learner_of_several_learners_is_one_folder_and_one_line(tmp_path):
    scheme, estimator, line = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/development.md").read_text(), re.DOTALL
    )
    package = shutil.copytree(ROOT / "wekabridge", tmp_path / "wekabridge")
    shutil.copytree(ROOT / "arff_data", package / "arff_data")
    (folder := package / "learners/meta/average").mkdir()
    for name, text in {"__init__": "", "scheme": scheme, "estimator": estimator}.items():
        (folder / f"{name}.py").write_text(text)
    registry = package / "core/registry.py"
    registry.write_text(registry.read_text().replace("\nLEARNERS = (", f"\nLEARNERS = ({line},"))
    run = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert "Train on one row in this many." in run.stdout

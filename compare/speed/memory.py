"""The peak memory of trees on data that is much larger as a table than as a file, beside Weka's command."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import wekabridge as wb
from compare.speed.commands import evaluate_both
from compare.speed.shapes import generated
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import run_once

_TEST_ROWS = 1000
# On 50,000 columns Weka takes many minutes for J48, or for a random tree of any depth.
_CASES = (
    (Target.SPARSE_MEMORY, "20,000 sparse columns", 3000, ("J48", "RandomTree", "RandomForest -I 10")),
    (
        Target.SPARSE_MEMORY,
        "50,000 sparse columns",
        50_000,
        ("RandomTree -depth 30", "RandomForest -I 3 -depth 15"),
    ),
    (Target.LABELS_MEMORY, "two columns of 10,000 labels", 20_000, ("RandomForest -I 10",)),
)
_IN_PYTHON = """
import sys, wekabridge as wb
text, training, test = sys.argv[1:]
wb.parse_scheme(text).fit(wb.read(training)).predict_proba(wb.read(test))
"""


def memory(settings: Settings) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        training, test = Path(folder, "training.arff"), Path(folder, "test.arff")
        for target, shape, rows, schemes in _CASES:
            data = generated(shape, rows + _TEST_ROWS, settings.seed)
            wb.write(data.take(slice(rows)), training)
            wb.write(data.take(slice(rows, None)), test)
            for text in schemes:
                in_python = [sys.executable, "-c", _IN_PYTHON, text, training, test]
                run_once([*in_python[:-2], test, test])  # to compile, which takes memory of its own
                ours, theirs, same = evaluate_both(text, training, test, run_once, run_once)
                case = f"{text}, {rows:,} rows, {shape}"
                yield Result(target, f"{case}, `evaluate`", ours.peak_gb, theirs.peak_gb, same)
                yield Result(target, f"{case}, Python", run_once(in_python).peak_gb, theirs.peak_gb)

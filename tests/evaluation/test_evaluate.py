import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_equal

from tests.support.live import ask
from tests.support.made_up import table, texts_of
from wekabridge.core.parsing import read_learner
from wekabridge.evaluation.evaluate import evaluate_scheme, full_report
from wekabridge.evaluation.protocols import plan
from wekabridge.formats.examples import example
from wekabridge.jvm.classifier import resolve_classname, train

EXAMPLES = Path(__file__).parents[2] / "arff_data"


def without_times(report):
    return re.sub(r"[\d.]+ seconds", "", report)


@pytest.mark.weka
@pytest.mark.parametrize(
    ("name", "scheme"),
    [
        ("labor", "RandomForest -I 3"),
        ("soybean", "J48"),
        ("glass", "RandomTree -S 4"),
        ("cpu", "RandomForest -I 3"),
    ],
)
@pytest.mark.parametrize(
    ("flags", "protocol"),
    [
        ("", {}),
        ("-x 3 -s -7", {"folds": 3, "seed": -7}),
        ("-split-percentage 66", {"split": 66}),
        ("-split-percentage 50 -s 3", {"split": 50, "seed": 3}),
        ("-split-percentage 72.5 -preserve-order", {"split": 72.5, "preserve_order": True}),
        ("-T", None),
    ],
)
def test_report_is_that_of_wekas_command_line(name, scheme, flags, protocol):
    classname, *options = scheme.split()
    data, path, fit = (
        example(name),
        str(EXAMPLES / f"{name}.arff"),
        partial(train, classname, options, keep=False),
    )
    arguments = ["-t", path, "-v", *options, *flags.split(), *([path] if protocol is None else [])]
    result = evaluate_scheme(fit, plan(data, **({"test": data} if protocol is None else protocol)))
    expected = ask("command_line", resolve_classname(classname), arguments) + "\nAnswered by Weka 3.9.7\n"
    model = read_learner(scheme, "weka").fit(data, keep=False)
    assert without_times(full_report(model, result, options)) == without_times(expected)


@pytest.mark.weka
@pytest.mark.parametrize("n_labels", [0, 2, 5, 30])
@pytest.mark.parametrize("seed", range(6))
def test_cross_validation_is_wekas_on_awkward_data(seed, n_labels):
    data = table(np.random.default_rng([seed, n_labels]), 120, n_labels)
    classname, options = "weka.classifiers.trees.RandomForest", ["-I", "3"]
    figures, texts = ask("cross_validate", classname, options, data, 2 + seed, seed)
    result = evaluate_scheme(
        partial(train, classname, options, keep=False), plan(data, folds=2 + seed, seed=seed)
    )
    assert_equal(result.figures(), figures)
    for ours, wekas in zip(texts_of(result), texts, strict=True):
        assert wekas is None or ours == wekas  # Weka cannot print every matrix


@pytest.mark.weka("SimpleCart")
@pytest.mark.parametrize(
    ("scheme", "percent"), [("J48", 84.8739), ("SimpleCart", 84.0336), ("RandomForest", 91.5966)]
)
def test_published_accuracies_on_ionosphere(scheme, percent):
    result = evaluate_scheme(partial(train, scheme, []), plan(example("ionosphere"), split=66))
    assert round(result.percent_correct, 4) == percent


class FirstLabel:
    version = None
    fit_seconds = 0.25

    def __init__(self, data):
        self.answer = np.eye(len(data.class_attribute.values))[0]

    def distributions(self, data):
        return np.tile(self.answer, (len(data), 1))


def test_a_native_result_names_no_weka_and_reports_progress():
    steps = []
    result = evaluate_scheme(
        FirstLabel, plan(example("iris"), folds=3), progress=lambda *step: steps.append(step)
    )
    assert steps == [(1, 3), (2, 3), (3, 3)]
    assert result.confusion.tolist() == [[50, 0, 0]] * 3
    assert result.fit_seconds == 0.75
    assert str(result).startswith("=== Stratified cross-validation ===\n")
    assert "Weka" not in str(result)
    assert repr(result) == "<Evaluation by cross-validation: 33.3333% correct>"


def test_evaluation_imports_no_heavy_library():
    code = (
        "import sys, wekabridge.evaluation.evaluate; print({'sklearn', 'pandas', 'jpype'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

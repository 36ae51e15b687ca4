"""Whole processes, beside Weka's command line."""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import wekabridge as wb
from compare.speed.fitting import LARGE_FOREST, TREE_CASES
from compare.speed.shapes import generated, with_a_numeric_class, with_two_classes
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import Cost, cost_of, our_command, run_once, weka_command
from wekabridge.comparison.differences import TOLERANCE
from wekabridge.comparison.fuzz.cases import FUZZED_LEARNERS
from wekabridge.core.parsing import read_learner
from wekabridge.core.words import join_words
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.schemes import weka_for

Runner = Callable[[Sequence[Any], Path], Cost]

_LEARNERS = [f"{name} {entry.trial_flags}".strip() for name, entry in FUZZED_LEARNERS.items()]
_AS_CSV = "weka.classifiers.evaluation.output.prediction.CSV -distribution -decimals 12"


def _words(text: str) -> list[str]:
    """A scheme as Weka's command line takes it."""
    scheme = read_learner(text)
    return [scheme.classname, *(scheme.flags if " " in text else ())]


def _report(path: Path) -> list[str]:
    """Without the times, and the tables that Weka's InputMappedClassifier prints as it goes."""
    text = re.sub(r"Attribute mappings:\n\n(.+\n)+\n", "", path.read_text())
    return re.sub(r"Time taken.*", "", text).strip().splitlines()


def _same_report(ours: Path, wekas: Path, text: str, data: Path) -> bool:
    scheme = read_learner(text)
    if weka_for(scheme.classname) == main_weka():
        return _report(ours) == _report(wekas)
    # Weka 3.6 rounds a model's numbers in another way, and prints only some of today's lines.
    model = scheme.fit(wb.read(data))
    in_3_6 = model.allowing_for(weka_for(scheme.classname).version)[0]
    ours.write_text(ours.read_text().replace(model.text(), in_3_6.text()))
    lines, wanted = iter(_report(ours)), list(filter(None, _report(wekas)))
    return "=== Confusion Matrix ===" in wanted and all(line in lines for line in wanted)


def evaluate_both(
    text: str, data: Path, test: Path | None = None, run_ours: Runner = cost_of, run_wekas: Runner = cost_of
) -> tuple[Cost, Cost, bool]:
    """The costs of our command and of Weka's, and whether their reports are the same."""
    (classname, *flags), outputs = _words(text), (data.with_name("ours.txt"), data.with_name("weka.txt"))
    our_test, wekas_test = (["--test", test], ["-T", test]) if test else ([], [])
    ours = run_ours(
        our_command("evaluate", data, *our_test, "-m", join_words([classname, *flags])), outputs[0]
    )
    words = "-v", "-t", data, *wekas_test, *(["-force-batch-training"] if "Updateable" in classname else [])
    theirs = run_wekas(weka_command(classname, *words, *flags), outputs[1])
    return ours, theirs, _same_report(*outputs, text, data)


def _evaluate(target: Target, case: str, text: str, data: Path, run_ours: Runner = cost_of) -> Result:
    ours, theirs, same = evaluate_both(text, data, run_ours=run_ours)
    return Result(target, case, ours.seconds, theirs.seconds, same)


def _train(text: str, data: Path, run_wekas: Runner = cost_of) -> tuple[Cost, Cost, bool]:
    """It leaves the two models beside the data."""
    (classname, *flags), models = _words(text), (data.with_suffix(".wbm"), data.with_suffix(".model"))
    ours = cost_of(our_command("train", data, "-m", text, "-o", models[0]))
    command = weka_command(classname, "-v", "-no-cv", "-t", data, "-d", models[1], *flags)
    theirs = run_wekas(command, data.with_name("weka.txt"))
    native, weka = (wb.load(path).model_.full_text() for path in models)
    return ours, theirs, native == weka


def _predict(text: str, data: Path, case: str) -> Result:
    """With the models that `_train` left."""
    outputs = data.with_name("ours.csv"), data.with_name("weka.csv")
    ours = cost_of(our_command("predict", data.with_suffix(".wbm"), data), outputs[0])
    words = "-l", data.with_suffix(".model"), "-T", data, "-classifications", _AS_CSV
    theirs = cost_of(weka_command(_words(text)[0], *words), outputs[1])
    native = np.loadtxt(outputs[0], str, delimiter=",", skiprows=1)[:, 1:].astype(float)
    lines = [line.replace("*", "") for line in _report(outputs[1]) if line[:1].isdigit()]
    weka = np.loadtxt(lines, str, delimiter=",")[:, 4:].astype(float)
    same = np.allclose(native, weka, rtol=0, atol=TOLERANCE)
    return Result(Target.COMMAND, f"predict, {case}", ours.seconds, theirs.seconds, same)


def _train_and_predict(data: Path, rows: int) -> Iterator[Result]:
    # Weka's search for a threshold among the training values is quadratic, and too slow for a million rows.
    text = "J48 -doNotMakeSplitPointActualValue" if rows == 1_000_000 else "J48"
    ours, theirs, same = _train(text, data)
    yield Result(Target.COMMAND, f"train, {rows:,} rows", ours.seconds, theirs.seconds, same)
    if rows == 1_000_000:
        yield Result(Target.MEMORY, "J48", ours.peak_gb, theirs.peak_gb)
    yield _predict(text, data, f"{rows:,} rows")


def tree_commands(settings: Settings) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.arff")
        for text, shape, rows in TREE_CASES:
            wb.write(generated(shape, rows, settings.seed), path)
            case, (ours, theirs, same) = f"{text}, {rows:,} rows, {shape}", _train(text, path, run_once)
            yield Result(Target.COMMAND, f"train, {case}", ours.seconds, theirs.seconds, same)
            if text == LARGE_FOREST and shape != "nominal":
                yield _predict(text, path, case)


def _suited_to(text: str, data: wb.Dataset, settings: Settings) -> wb.Dataset:
    accepts = read_learner(text).accepts
    if accepts.only_counts:
        return data.replace(cells=np.abs(data.matrix))
    return data if accepts.nominal_class else with_a_numeric_class(data, settings.seed)


def learner_commands(settings: Settings) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.arff")
        for rows in (150, 2000):
            data = with_two_classes(generated("continuous", rows, settings.seed))
            for text in _LEARNERS:
                wb.write(_suited_to(text, data, settings), path)
                yield _evaluate(Target.LEARNER_COMMAND, f"{text}, {rows:,} rows", text, path)


def _with_an_empty_cache(command: Sequence[Any], output: Path) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        return run_once(command, output, WEKABRIDGE_CACHE=cache, NUMBA_CACHE_DIR="")


def first_use(settings: Settings) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path, data = Path(folder, "data.arff"), wb.example("ionosphere")
        wb.write(data, path)
        yield _evaluate(Target.SMALL_COMMAND, "ionosphere", "J48", path)
        for text in _LEARNERS:
            wb.write(_suited_to(text, data, settings), path)
            yield _evaluate(Target.FIRST_USE, text, text, path, _with_an_empty_cache)


def exported_start(settings: Settings) -> Iterator[Result]:
    data = wb.example("credit-g")
    with tempfile.TemporaryDirectory() as folder:
        wb.export(wb.J48().fit(data), Path(folder, "model.py"))
        row = dict(zip(data.names, next(iter(data.rows())), strict=True))
        (program := Path(folder, "answer.py")).write_text(f"import model\nmodel.predict_proba({row!r})\n")
        ours, bare = (cost_of([sys.executable, "-S", "-B", *words]) for words in ([program], ["-c", "pass"]))
    yield Result(Target.EXPORT, "credit-g", ours.seconds, bare.seconds + 0.03)


def commands(settings: Settings) -> Iterator[Result]:
    yield Result(Target.HELP, "", cost_of(our_command("--help")).seconds, 0.15)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.arff")
        for rows in (150, 20_000, *([1_000_000] if settings.large else [])):
            wb.write(generated("continuous", rows, settings.seed), path)
            if rows == 20_000:
                yield _evaluate(Target.COMMAND, f"evaluate, {rows:,} rows", "J48", path)
            yield from _train_and_predict(path, rows)

"""Fitting, beside Weka and scikit-learn."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

import wekabridge as wb
from compare.speed.learners import CASES
from compare.speed.peers import columns_tried, sklearn_forest
from compare.speed.shapes import generated
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import ask_weka, best_of, seconds
from wekabridge.comparison.differences import TOLERANCE, gaps
from wekabridge.comparison.fuzz.cases import FUZZED_LEARNERS
from wekabridge.core.parsing import read_filter, read_learner
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.schemes import weka_for

FOREST = "RandomForest -I 10"
_BEHIND_FILTERS = ("FilteredClassifier", "AttributeSelectedClassifier")  # whose parts are timed one by one
LEARNERS = [
    FOREST if FOREST.split()[0] == name else name
    for name in FUZZED_LEARNERS
    if name not in (*_BEHIND_FILTERS, *CASES)
]
DISCRETE = ("nominal", "mixed", "16 values, 26 classes")
FRACTIONAL = ("10% missing", "weighted")
LARGE_FOREST, LARGE_ROWS = "RandomForest -I 20", 50_000
TREE_CASES = [
    *(
        (text, shape, LARGE_ROWS)
        for shape in ("continuous", "nominal", "10% missing")
        for text in ("J48", LARGE_FOREST)
    ),
    *((text, "2,000 columns", 2000) for text in ("RandomTree", FOREST)),
]

_TARGETS = {
    ("J48", "continuous"): Target.J48,
    ("J48", "nominal"): Target.J48_NOMINAL,
    ("J48", "mixed"): Target.J48_DISCRETE,
    ("J48", "16 values, 26 classes"): Target.J48_DISCRETE,
    ("J48", "10% missing"): Target.J48_MISSING,
    ("RandomForest", "continuous"): Target.FOREST,
    ("RandomForest", "nominal"): Target.FOREST_NOMINAL,
    ("RandomForest", "10% missing"): Target.FOREST_MISSING,
    ("RandomForest", "2,000 columns"): Target.WIDE,
    ("RandomTree", "2,000 columns"): Target.WIDE,
    ("SimpleCart", "continuous"): Target.CART,
    ("REPTree", "continuous"): Target.REPTREE,
}
_BY_SHAPE = dict.fromkeys(DISCRETE, Target.DISCRETE) | dict.fromkeys(FRACTIONAL, Target.FRACTIONAL)


def sklearn_peer(scheme: str, data: wb.Dataset) -> Any:
    n_columns = len(data.attributes) - 1
    if scheme == "J48":
        return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2)
    if scheme == "RandomTree":
        return DecisionTreeClassifier(criterion="entropy", max_features=columns_tried(n_columns))
    return sklearn_forest(read_learner(scheme).n_estimators, n_columns)


def arrays_of(data: wb.Dataset) -> tuple[np.ndarray, np.ndarray]:
    return np.ascontiguousarray(data.matrix[:, :-1]), data.matrix[:, -1].astype(int)


def _beside_weka(target: Target, text: str, data: wb.Dataset, case: str) -> Result:
    scheme, in_weka = read_learner(text), read_learner(text, "weka")
    for _ in range(3):
        in_weka.fit(data.take(slice(2000)), keep=False)  # to warm the JVM
    weka = in_weka.fit(data, keep=False)
    native, tested = scheme.fit(data).allowing_for(weka.version)[0], data.take(slice(50_000))
    same = native.full_text() == weka.full_text()
    same &= bool(gaps(native.distributions(tested), weka.distributions(tested)).max() <= TOLERANCE)
    theirs = weka.fit_seconds
    if theirs < 10:
        theirs = min(theirs, best_of(lambda: in_weka.fit(data, keep=False).fit_seconds))
    return Result(target, f"{text}, {case}", seconds(scheme.fit, data), theirs, same)


def _on(text: str, shape: str, rows: int, settings: Settings) -> Result:
    target = _TARGETS.get((text.split()[0], shape)) or _BY_SHAPE.get(shape, Target.OTHER_FIT)
    return _beside_weka(target, text, generated(shape, rows, settings.seed), f"{rows:,} rows, {shape}")


def _beside_sklearn(target: Target, text: str, shape: str, rows: int, settings: Settings) -> Result:
    data = generated(shape, rows, settings.seed)
    arguments = (*arrays_of(data), data.weights if shape == "weighted" else None)
    times = (seconds(e.fit, *arguments) for e in (wb.parse_scheme(text), sklearn_peer(text, data)))
    return Result(target, f"{text}, {rows:,} rows, {shape}", *times)


def trees(settings: Settings) -> Iterator[Result]:
    for case in TREE_CASES:
        yield (result := _on(*case, settings))
        if result.target is Target.WIDE:
            yield _beside_sklearn(Target.WIDE_SKLEARN, *case, settings)


def fit(settings: Settings) -> Iterator[Result]:
    for text in LEARNERS:
        yield _on(text, "continuous", LARGE_ROWS, settings)
        for shape in (*DISCRETE, *FRACTIONAL):
            yield _on(text, shape, 20_000, settings)
        if text != "NBTree":  # whose time grows with the square of the columns
            yield _on(text, "2,000 columns", 2000, settings)
        if settings.large and text in (FOREST, "REPTree"):  # J48 has that size among the commands
            yield _on(text, "continuous", 1_000_000, settings)


def estimators(settings: Settings) -> Iterator[Result]:
    cases = [
        (Target.SKLEARN_CONTINUOUS, "continuous", 50_000),
        (Target.SKLEARN, "16 values, 26 classes", 20_000),
        (Target.SKLEARN, "2,000 columns", 2000),
        (Target.SKLEARN_OTHER, "continuous", 150),
        *((Target.SKLEARN_OTHER, shape, 20_000) for shape in FRACTIONAL),
    ]
    for text in ("J48", FOREST):
        for target, shape, rows in cases:
            yield _beside_sklearn(target, text, shape, rows, settings)


def small(settings: Settings) -> Iterator[Result]:
    sets = {"150 rows": generated("continuous", 150, settings.seed), "credit-g": wb.example("credit-g")}
    for text in LEARNERS:
        scheme = read_learner(text)
        for name, data in sets.items():
            yield _beside_weka(Target.SMALL, text, data, f"{name}, fit")
            question = ("compare.speed.in_weka:cross_validate", scheme.classname, scheme.flags, data)
            theirs, accuracy = worker_for(weka_for(scheme.classname)).call(*question)
            same = abs(wb.evaluate(scheme, data).percent_correct - accuracy) <= TOLERANCE
            yield Result(
                Target.SMALL, f"{text}, {name}, folds", seconds(wb.evaluate, scheme, data), theirs, same
            )


def growth(settings: Settings) -> Iterator[Result]:
    rows = 100_000 if settings.large else 10_000
    for text in ("J48", f"{FOREST} -depth 12", "REPTree -L 12"):
        less, more = (
            seconds(read_learner(text).fit, generated("continuous", n, settings.seed))
            for n in (rows, 10 * rows)
        )
        yield Result(Target.ROWS, f"{text}, from {rows:,} rows", more, 15 * less)


def backend(settings: Settings) -> Iterator[Result]:
    data = generated("continuous", 100_000, settings.seed)
    for text in ("J48", "REPTree"):
        estimator = wb.parse_scheme(text, "weka").fit(data.take(slice(20_000)))
        inside = []
        whole = seconds(lambda e=estimator, times=inside: times.append(e.fit(data).model_.fit_seconds))
        yield Result(Target.BACKEND, text, whole, min(inside))


def pca(settings: Settings) -> Iterator[Result]:
    for shape, rows in (
        ("continuous", 150),
        ("continuous", 20_000),
        ("mixed", 20_000),
        ("10% missing", 20_000),
    ):
        data = generated(shape, rows, settings.seed)
        theirs, table = ask_weka("filter_rows", read_filter("PCA").classname, [], data)
        ours = read_filter("PCA").fit_for_training(data).rows.matrix
        same = (
            ours.shape == table.matrix.shape and gaps(np.abs(ours), np.abs(table.matrix)).max() <= TOLERANCE
        )
        yield Result(
            Target.PCA,
            f"{rows:,} rows, {shape}",
            seconds(read_filter("PCA").fit_for_training, data),
            theirs,
            bool(same),
        )

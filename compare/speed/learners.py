"""The learners other than the large trees, through their estimators, beside Weka and scikit-learn."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from sklearn import ensemble, linear_model, naive_bayes, neighbors, neural_network, svm, tree
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

import wekabridge as wb
from compare.speed.shapes import generated, with_a_numeric_class, with_two_classes
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import ask_weka, best_of, seconds
from wekabridge.comparison.differences import TOLERANCE, gaps
from wekabridge.core.parsing import read_learner

_ROWS = 5000
_WHOLE = ("continuous", "mixed")
_FRACTIONAL = ("10% missing", "weighted")


class Case(NamedTuple):
    """`timed` is the work that the goal is about. `peer` is scikit-learn's nearest equivalent."""

    target: Target
    peer: Any = None
    timed: tuple[str, ...] = ("fit",)
    shapes: tuple[str, ...] = (*_WHOLE, *_FRACTIONAL)
    flags: str = ""


_STUMP = tree.DecisionTreeClassifier(criterion="entropy", max_depth=1)
# Weka's network: a step for each row, 500 times over. It would take scikit-learn minutes, so it has batches.
_NETWORK = neural_network.MLPClassifier(
    (12,), "logistic", solver="sgd", learning_rate_init=0.3, momentum=0.2, max_iter=500, n_iter_no_change=500
)
CASES = {
    "JRip": Case(Target.JRIP),
    "PART": Case(Target.PART),
    "OneR": Case(Target.SIMPLE),
    "DecisionStump": Case(Target.SIMPLE, _STUMP),
    "NaiveBayes": Case(Target.BAYES, naive_bayes.GaussianNB(), ("fit", "predict")),
    "NaiveBayesUpdateable": Case(Target.BAYES, None, ("fit", "predict"), ("continuous",), "-K"),
    "NaiveBayesMultinomial": Case(Target.BAYES, naive_bayes.MultinomialNB(), ("fit", "predict"), ("counts",)),
    "IBk": Case(Target.IBK, make_pipeline(MinMaxScaler(), neighbors.KNeighborsClassifier(1)), ("predict",)),
    "Logistic": Case(
        Target.FUNCTION, make_pipeline(StandardScaler(), linear_model.LogisticRegression(C=5e7))
    ),
    "SMO": Case(Target.FUNCTION, make_pipeline(MinMaxScaler(), svm.SVC(kernel="linear"))),
    "MultilayerPerceptron": Case(Target.PERCEPTRON, make_pipeline(MinMaxScaler((-1, 1)), _NETWORK)),
    "LinearRegression": Case(Target.LINEAR, linear_model.LinearRegression()),
    "M5P": Case(Target.SIMPLE),
    "M5Rules": Case(Target.OTHER_LEARNER, shapes=("continuous",)),
    "AdaBoostM1": Case(Target.BOOSTING, ensemble.AdaBoostClassifier(_STUMP, n_estimators=10)),
    "CostSensitiveClassifier": Case(
        Target.OTHER_LEARNER,
        shapes=("continuous",),
        flags='-cost-matrix "[0 1 1 1; 2 0 1 1; 1 3 0 1; 1 1 4 0]" -W J48',
    ),
    "Vote": Case(Target.OTHER_LEARNER, shapes=("continuous",), flags="-B J48 -B NaiveBayes"),
    "InputMappedClassifier": Case(Target.OTHER_LEARNER, shapes=("continuous",), flags="-W J48"),
}


def _answering(estimator: Any) -> Any:
    return getattr(estimator, "predict_proba", estimator.predict)


def _sets(text: str, shape: str, rows: int, settings: Settings) -> tuple[wb.Dataset, wb.Dataset]:
    """Rows to train on, and as many that are not seen."""
    data = generated(shape, 2 * rows, settings.seed)
    if not read_learner(text).accepts.nominal_class:
        data = with_a_numeric_class(data, settings.seed)
    elif text.startswith("AdaBoostM1"):  # which stops at once if a stump gets half of the rows wrong
        data = with_two_classes(data)
    return data.take(slice(rows)), data.take(slice(rows, None))


def _beside_weka(text: str, timed: tuple[str, ...], training: wb.Dataset, unseen: wb.Dataset) -> Any:
    """Our seconds and Weka's, and whether the results are the same."""
    scheme, in_weka, estimator = read_learner(text), read_learner(text, "weka"), wb.parse_scheme(text)
    for _ in range(3):
        in_weka.fit(training.take(slice(500)), keep=False)  # to warm the JVM
    weka = in_weka.fit(training, keep=False)
    native, tested = estimator.fit(training).model_.allowing_for(weka.version)[0], unseen.take(slice(1000))
    same = native.full_text() == weka.full_text()
    same &= bool(gaps(native.distributions(tested), weka.distributions(tested)).max() <= TOLERANCE)
    ours = theirs = 0.0
    if "fit" in timed:
        ours, theirs = seconds(estimator.fit, training), weka.fit_seconds
        if theirs < 5:
            theirs = min(theirs, best_of(lambda: in_weka.fit(training, keep=False).fit_seconds))
    if "predict" in timed:
        ours += seconds(_answering(estimator), unseen)
        theirs += ask_weka("predict", scheme.classname, scheme.flags, training, unseen)
    return ours, theirs, same


def learners(settings: Settings) -> Iterator[Result]:
    for name, case in CASES.items():
        text = f"{name} {case.flags}".strip()
        for shape in case.shapes:
            if shape == "weighted" and not read_learner(text).takes_weights:
                continue
            target = Target.LEARNER_FRACTIONAL if shape in _FRACTIONAL else case.target
            measured = _beside_weka(text, case.timed, *_sets(text, shape, _ROWS, settings))
            yield Result(target, f"{text}, {' and '.join(case.timed)}, {shape}", *measured)


def _seconds_on_arrays(estimator: Any, timed: tuple[str, ...], *sets: wb.Dataset) -> float:
    (X, y), (unseen, _) = ((data.cells[:, :-1].copy(), data.column(-1).copy()) for data in sets)
    with warnings.catch_warnings(action="ignore"):  # that an optimiser has not converged
        estimator.fit(X, y)
        fitting = seconds(estimator.fit, X, y) if "fit" in timed else 0.0
    return fitting + (seconds(_answering(estimator), unseen) if "predict" in timed else 0.0)


def learners_on_arrays(settings: Settings) -> Iterator[Result]:
    for name, case in CASES.items():
        for rows in (150, _ROWS) if case.peer is not None else ():
            sets = _sets(name, case.shapes[0], rows, settings)
            times = (_seconds_on_arrays(e, case.timed, *sets) for e in (wb.parse_scheme(name), case.peer))
            yield Result(Target.LEARNER_SKLEARN, f"{name}, {' and '.join(case.timed)}, {rows:,} rows", *times)

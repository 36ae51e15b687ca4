"""Train and test a scheme under one of Weka's protocols."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Model
from wekabridge.core.fitting import Learner, refuse_weights_of_one_row
from wekabridge.core.parsing import names_model_file, refuse_loaded_model
from wekabridge.core.predicting import answers_and_predictions
from wekabridge.core.scheme import BackendChoice
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import check_dataset
from wekabridge.errors import OptionError
from wekabridge.evaluation.learners import any_learner, fitted_model
from wekabridge.evaluation.protocols import Fold, Plan, check_has_classes, plan
from wekabridge.evaluation.result import Evaluation
from wekabridge.javalike.numbers import decimal_text
from wekabridge.metrics.costs import evaluation_costs, printed_matrix
from wekabridge.metrics.curves import Predictions
from wekabridge.metrics.figures import AnsweredFold, measure
from wekabridge.threads import in_threads, thread_count


def evaluate(
    learner: Any,
    data: Dataset | None = None,
    *,
    filter: Any = None,
    folds: int | None = None,
    split: float | None = None,
    test: Dataset | None = None,
    seed: int = 1,
    preserve_order: bool = False,
    costs: Any = None,
    inputs: str | None = None,
    backend: BackendChoice = None,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Evaluation:
    """Train and test a learner as Weka does, by default in ten folds; or test a model as it is.

    Parameters
    ----------
    learner : estimator or str
        A Weka option string, or an estimator or pipeline: ours or any of scikit-learn's. It is left as it is.
    data : Dataset, optional
        The rows. Without them nothing is trained: `learner` is a fitted estimator or a model file,
        which is scored on `test`.
    filter : transformer or str, or a list of them, optional
        Such as "PCA -R 0.95". It is fitted on each fold's training rows.
    folds : int, default=10
        Cross-validate in this many folds.
    split : float, optional
        Or train on this percentage of the rows, and test on the rest.
    test : Dataset, optional
        Or train on all the rows, and test on these.
    seed : int, default=1
        Of the shuffle.
    preserve_order : bool, default=False
        Do not shuffle the rows.
    costs : list of lists, dict, str or path, optional
        For `total_cost` and `average_cost`, as in [[0, 1], [5, 0]], "[0 1; 5 0]" or a cost file. A row is
        the actual label, in declared order. A dict has (actual, predicted) pairs as its keys.
    inputs : {"frame", "codes", "one-hot"}, optional
        How a scikit-learn estimator gets nominal attributes. By default it gets a frame with categoricals,
        or one-hot columns if it refuses that.
    backend : {"native", "weka", "auto"}, optional
        One backend for every part, or with "auto" real Weka for only those that are not native. Without it
        an estimator keeps its own, and an option string is read as by `parse_scheme`.
    jobs : int, default=1
        Threads that share the folds; -1 is all cores. The figures do not depend on it.
    progress : callable, optional
        It gets the number of folds that are done, and of all.

    Returns
    -------
    Evaluation
        Weka's figures. Printing it gives Weka's report.

    Examples
    --------
    >>> wb.evaluate("J48", wb.example("iris")).percent_correct
    96.0
    """
    if data is None:
        refuse_training_options({"filter": filter, "folds": folds, "split": split, "backend": backend})
        from wekabridge.evaluation.model_inputs import with_classes  # it loads pyarrow

        if test is None:
            raise OptionError("give the rows to score the model on, as in wb.evaluate(model, test=data).")
        check_dataset(test)
        model = fitted_model(learner, test, inputs)
        return evaluate_model(model, with_classes(model, test), costs)
    if names_model_file(learner):
        raise OptionError(f"{learner} is a model file. To score it, use wb.evaluate(model, test=data).")
    refuse_loaded_model(filter)
    scheme = any_learner(learner, backend, filter, inputs)
    if not isinstance(jobs, int) or jobs == 0 or jobs < -1:
        raise OptionError(f"jobs must be a whole number from 1, or -1 for all cores, not {jobs!r}")
    data, test = scheme.inputs_of(data), scheme.test_inputs_of(test, data)
    scheme.check(data)  # on all the rows, so that a message names a row of the user's and not of a fold
    planned = plan(data, folds=folds, split=split, test=test, seed=seed, preserve_order=preserve_order)
    return evaluate_plan(scheme, planned, progress, thread_count(jobs), costs)


def evaluate_plan(
    scheme: Learner,
    planned: Plan,
    progress: Callable[[int, int], None] | None = None,
    threads: int = 1,
    costs: Any = None,
) -> Evaluation:
    check_has_classes(planned)

    def fit(rows: Dataset) -> Model:
        model = scheme.fit(rows, keep=False)
        refuse_weights_of_one_row(model, planned.data)
        return model

    return evaluate_scheme(fit, planned, progress, threads, costs, scheme.label)


def refuse_training_options(options: Mapping[str, Any]) -> None:
    """Refuse the first of them that has a value."""
    if given := [name for name, value in options.items() if value is not None]:
        raise OptionError(f"a saved or fitted model is tested as it is, so it cannot go with {given[0]}.")


def evaluate_model(model: Model, test: Dataset, costs: Any = None) -> Evaluation:
    """Score rows under the model's header, as Weka's -l and -T do. Relative errors need the training rows."""
    planned = Plan("test", model.header, test=test)
    check_has_classes(planned)
    result = evaluate_scheme(lambda _: model, planned, costs=costs, label=model.scheme.label)
    return replace(
        result,
        relative_absolute_error=np.nan,
        root_relative_squared_error=np.nan,
        has_priors=False,
        fit_seconds=0,
    )


def evaluate_scheme(
    fit: Callable[[Dataset], Model],
    planned: Plan,
    progress: Callable[[int, int], None] | None = None,
    threads: int = 1,
    costs: Any = None,
    label: str = "",
) -> Evaluation:
    """Fit a fresh model for each fold, and pool the predictions. `progress` gets (folds done, all folds)."""
    version, seconds = None, np.zeros(2)
    parts: list[tuple[Any, ...]] = []

    def answer(fold: Fold) -> tuple[Fold, Model, tuple[Floats, Floats], float]:
        model = fit(fold.train)
        start = time.perf_counter()
        return fold, model, answers_and_predictions(model, fold.test), time.perf_counter() - start

    def answer_folds() -> Iterator[AnsweredFold]:
        nonlocal version, seconds
        for fold, model, answers, test_seconds in in_threads(answer, planned, len(planned), threads):
            version, seconds = model.version, seconds + np.array([model.fit_seconds, test_seconds])
            classes = fold.test.column(fold.train.class_index).copy()
            parts.append(
                (classes, fold.test.weights, *answers, fold.rows, np.full(len(classes), len(parts) + 1))
            )
            if progress:
                progress(len(parts), len(planned))
            yield fold.train, fold.test, *answers

    metrics = measure(answer_folds(), evaluation_costs(costs, planned.data.class_attribute))
    *pooled, predicted, places, folds = map(np.concatenate, zip(*parts, strict=True))
    return Evaluation(
        **vars(metrics),
        protocol=planned.protocol,
        version=version,
        fit_seconds=float(seconds[0]),
        test_seconds=float(seconds[1]),
        label=label,
        target=planned.data.class_attribute,
        predictions=Predictions(*pooled),
        predicted=predicted,
        places=places,
        folds=folds,
    )


def full_report(model: Model, result: Evaluation, options: Sequence[str] = ()) -> str:
    """What Weka's command line prints with `-v`. `model` is the one trained on all the rows."""
    if result.protocol == "cross-validation":
        timing = _time_line("perform cross-validation", result.fit_seconds + result.test_seconds) + "\n"
    else:
        rows = "split" if result.protocol == "split" else "data"
        timing = _time_line(f"test model on test {rows}", result.test_seconds)
    return (
        (f"\nOptions: {' '.join(options)} \n" if options else "")
        + f"\n=== Classifier model (full training set) ===\n\n{model.text_or_excuse()}\n"
        + _time_line("build model", model.fit_seconds)
        + (
            ""
            if result.costs is None
            else f"\n=== Evaluation Cost Matrix ===\n\n{printed_matrix(result.costs)}"
        )
        + f"{timing}\n{result}"
    )


def _time_line(job: str, seconds: float) -> str:
    return f"\nTime taken to {job}: {decimal_text(seconds, 2)} seconds\n"

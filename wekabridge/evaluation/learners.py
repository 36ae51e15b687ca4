"""Evaluating an estimator or an option string."""

from collections.abc import Callable
from typing import Any

from wekabridge.core.fitted import Model
from wekabridge.core.fitting import refuse_weights_of_one_row
from wekabridge.core.parsing import learner_of, refuse_loaded_model
from wekabridge.core.scheme import Backend
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.evaluation.evaluate import Evaluation, evaluate_scheme
from wekabridge.evaluation.protocols import check_has_classes, plan
from wekabridge.threads import thread_count


def evaluate(
    learner: Any,
    data: Dataset,
    *,
    filter: Any = None,
    folds: int | None = None,
    split: float | None = None,
    test: Dataset | None = None,
    seed: int = 1,
    preserve_order: bool = False,
    backend: Backend | None = None,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Evaluation:
    """Train and test a learner as Weka does, by default in ten folds.

    Parameters
    ----------
    learner : estimator or str
        A wekabridge estimator, which is left as it is, or a Weka option string.
    data : Dataset
        The rows.
    filter : transformer or str, optional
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
    backend : {"native", "weka"}, optional
        One backend for every part. Without it an estimator keeps its own, and an option string is
        native.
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
    refuse_loaded_model(learner)
    refuse_loaded_model(filter)
    scheme = learner_of(learner, backend, filter)
    if not isinstance(jobs, int) or jobs == 0 or jobs < -1:
        raise OptionError(f"jobs must be a whole number from 1, or -1 for all cores, not {jobs!r}")
    data, test = scheme.inputs_of(data), scheme.test_inputs_of(test, data)
    scheme.check(data)  # on all the rows, so that a message names a row of the user's and not of a fold
    planned = plan(data, folds=folds, split=split, test=test, seed=seed, preserve_order=preserve_order)
    check_has_classes(planned)

    def fit(rows: Dataset) -> Model:
        model = scheme.fit(rows, keep=False)
        refuse_weights_of_one_row(model, data)
        return model

    return evaluate_scheme(fit, planned, progress, thread_count(jobs))

"""Evaluating an estimator or an option string."""

from collections.abc import Callable
from typing import Any

from wekabridge.data.dataset import Dataset
from wekabridge.evaluation.evaluate import Evaluation, evaluate_scheme
from wekabridge.evaluation.protocols import plan
from wekabridge.models.schemes import Backend, scheme_of
from wekabridge.models.training import check, train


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
    progress: Callable[[int, int], None] | None = None,
) -> Evaluation:
    """Cross-validate in `folds` (10 by default), train on `split` percent, or test on `test`, as Weka does.

    `learner` is a wekabridge estimator, which is left as it is, or a Weka option string. `filter` is a
    transformer or its option string, such as "PCA -R 0.95", and is fitted on each fold's training rows.
    """
    scheme, chosen = scheme_of(learner, backend, filter)
    check(scheme, data)  # on all the rows, so that a message names a row of the user's and not of a fold
    planned = plan(data, folds=folds, split=split, test=test, seed=seed, preserve_order=preserve_order)
    return evaluate_scheme(lambda rows: train(scheme, rows, chosen, keep=False), planned, progress)

"""Evaluating an estimator or an option string."""

from collections.abc import Callable
from typing import Any

from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.evaluation.evaluate import Evaluation, evaluate_scheme
from wekabridge.evaluation.protocols import plan
from wekabridge.models.schemes import Backend, scheme_of
from wekabridge.models.training import check, train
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
    """Cross-validate in `folds` (10 by default), train on `split` percent, or test on `test`, as Weka does.

    `learner` is a wekabridge estimator, which is left as it is, or a Weka option string. `filter` is a
    transformer or its option string, such as "PCA -R 0.95", and is fitted on each fold's training rows.
    `jobs` threads share the folds, or one for each core if it is -1; the figures do not depend on it.
    """
    scheme, chosen = scheme_of(learner, backend, filter)
    if not isinstance(jobs, int) or jobs == 0 or jobs < -1:
        raise OptionError(f"jobs must be a whole number from 1, or -1 for all cores, not {jobs!r}")
    check(scheme, data)  # on all the rows, so that a message names a row of the user's and not of a fold
    planned = plan(data, folds=folds, split=split, test=test, seed=seed, preserve_order=preserve_order)
    return evaluate_scheme(
        lambda rows: train(scheme, rows, chosen, keep=False), planned, progress, thread_count(jobs)
    )

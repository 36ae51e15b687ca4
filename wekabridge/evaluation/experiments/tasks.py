"""The unit of work: one cross-validation of one scheme on one data set, with each fold scored apart."""

import time
from dataclasses import dataclass

import numpy as np
from numba.core import event

import wekabridge
from wekabridge.arrays import Floats
from wekabridge.core.weights import refuse_weights_of_one_row
from wekabridge.data.dataset import Dataset
from wekabridge.errors import WekaBridgeError
from wekabridge.evaluation.experiments.entrants import Entrant
from wekabridge.evaluation.protocols import Fold, plan
from wekabridge.metrics.figures import measure


@dataclass(frozen=True)
class Task:
    """`release` is that of the wekabridge which must do it: a cluster's machines may hold another."""

    entrant: Entrant
    folds: int
    seed: int
    release: str


Figures = dict[str, Floats]  # by measure, a value for each fold
Outcome = Figures | str  # or why there are none


def perform(task: Task, data: Dataset) -> Outcome:
    """It returns any error as text, so that other tasks go on."""
    try:
        _check_version("wekabridge", wekabridge.__version__, task.release)
        folds = [_scored_warm(task.entrant, fold) for fold in plan(data, folds=task.folds, seed=task.seed)]
    except Exception as error:
        return described(error)
    return dict(zip(folds[0], np.array([list(fold.values()) for fold in folds]).T, strict=True))


def described(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory. Use fewer jobs, rows or attributes."
    return str(error) if isinstance(error, WekaBridgeError) else f"{type(error).__name__}: {error}"


def _scored_warm(entrant: Entrant, fold: Fold) -> dict[str, float]:
    """A fold that had to compile or load kernels is done again, or that would swamp the cell's times."""
    with event.install_recorder("numba:compiler_lock") as loading:
        figures = _scored(entrant, fold)
    return _scored(entrant, fold) if loading.buffer else figures


def _scored(entrant: Entrant, fold: Fold) -> dict[str, float]:
    model = entrant.scheme.fit(fold.train, keep=False)
    refuse_weights_of_one_row(model, fold.train)
    _check_version("Weka", model.version, entrant.weka_version)
    started = time.perf_counter()
    distributions = model.distributions(fold.test)
    seconds = time.perf_counter() - started
    return measure([(fold.train, fold.test, distributions)]).figures(confusion=False) | {
        "training_rows": len(fold.train),
        "tree_size": model.tree_size,
        "fit_seconds": model.fit_seconds,
        "test_seconds": seconds,
    }


def _check_version(program: str, found: str | None, wanted: str | None) -> None:
    if found != wanted:
        raise WekaBridgeError(f"a worker has {program} {found}, not {wanted}. Install the same on them all.")

"""Running many cases, in this process or in several."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from wekabridge.comparison.jobs import Job
from wekabridge.comparison.results import Case
from wekabridge.comparison.snapshots.files import data_digest, path_of
from wekabridge.comparison.trial import run_job
from wekabridge.errors import OptionError, WekaBridgeError, WekaUnavailableError
from wekabridge.evaluation.experiments.workers import Jobs, check_workers, end_with_parent
from wekabridge.formats.files import FileError

T = TypeVar("T")

_SECONDS_ALONE = 3  # about what it costs to start other processes, each with its own Weka


def run_all(
    run: Callable[[T], Case],
    items: Sequence[T],
    jobs: Jobs = 1,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[Case, ...]:
    """The cases in the order of the items. With "auto", work that proves long goes to all cores."""
    check_workers(jobs, None)
    cases: list[Case] = []
    started = time.monotonic()

    def alone() -> bool:
        quick = jobs == "auto" and time.monotonic() - started < _SECONDS_ALONE
        return quick or jobs == 1 or len(cases) == len(items) - 1

    progress(0, len(items))
    while len(cases) < len(items) and alone():
        cases.append(run(items[len(cases)]))
        progress(len(cases), len(items))
    if left := items[len(cases) :]:
        from joblib import Parallel, delayed

        settings = {"batch_size": 1, "max_nbytes": None, "initializer": end_with_parent}
        pool = Parallel(-1 if jobs == "auto" else jobs, "loky", return_as="generator", **settings)
        try:
            for case in pool(delayed(run)(item) for item in left):
                cases.append(case)
                progress(len(cases), len(items))
        except BrokenExecutor:
            raise WekaBridgeError(
                f"a process died after case {len(cases)}, perhaps for lack of memory. Try --jobs 1."
            ) from None
    return tuple(cases)


def run_tolerantly(job: Job) -> Case:
    """An error that belongs to one case fails that case, and lets the others run."""
    try:
        return run_job(job)
    except (WekaUnavailableError, FileError):
        raise
    except WekaBridgeError as error:
        return job.case(problem=str(error))


def check_snapshot_names(jobs: Sequence[Job], taken: dict[str, str] | None = None) -> None:
    """Refuse two data sets that would share a snapshot. `taken` remembers those of earlier calls."""
    taken = {} if taken is None else taken
    for job in jobs:
        if job.record or job.replay:
            digest = data_digest(job)
            if taken.setdefault(str(path_of(job)).casefold(), digest) != digest:
                raise OptionError(
                    f"two different data sets are called '{job.name}', and would share a snapshot. "
                    "Give each a name of its own."
                )

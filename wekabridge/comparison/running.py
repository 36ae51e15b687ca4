"""Running many cases, in this process or in several."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from wekabridge.comparison.jobs import Job
from wekabridge.comparison.results import Case
from wekabridge.comparison.trial import run_job
from wekabridge.errors import WekaBridgeError, WekaUnavailableError
from wekabridge.evaluation.experiments.workers import Jobs, check_workers, results_from_processes
from wekabridge.formats.files import FileError

T = TypeVar("T")

_SECONDS_ALONE = 3  # about what it costs to start other processes, each with its own Weka


def run_all(
    run: Callable[[T], Case], items: Sequence[T], jobs: Jobs, progress: Callable[[int, int], None]
) -> tuple[Case, ...]:
    """The cases in the order of the items. With "auto", work that proves long goes to all cores."""
    check_workers(jobs, None)
    cases: list[Case] = []
    started = time.monotonic()

    def stays_in_this_process() -> bool:
        quick = jobs == "auto" and time.monotonic() - started < _SECONDS_ALONE
        return quick or jobs == 1 or len(cases) == len(items) - 1

    progress(0, len(items))
    while len(cases) < len(items) and stays_in_this_process():
        cases.append(run(items[len(cases)]))
        progress(len(cases), len(items))
    if left := items[len(cases) :]:
        calls, n_jobs = [(item,) for item in left], -1 if jobs == "auto" else jobs
        try:
            for case in results_from_processes(run, calls, n_jobs, in_order=True):
                cases.append(case)
                progress(len(cases), len(items))
        except BrokenExecutor:
            raise WekaBridgeError(
                f"a process died after case {len(cases)}, perhaps for lack of memory. Try --jobs 1."
            ) from None
    return tuple(cases)


def run_tolerantly(job: Job) -> Case:
    """Run a job. An error that belongs to this case fails it, and lets the others run."""
    try:
        return run_job(job)
    except (WekaUnavailableError, FileError):
        raise
    except WekaBridgeError as error:
        return job.case(problem=str(error))

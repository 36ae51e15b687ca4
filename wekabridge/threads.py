"""Running independent jobs on several cores. Compiled code releases the GIL, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from wekabridge.progress import part, report, reporting

S = TypeVar("S")
T = TypeVar("T")


def thread_count(n_jobs: int) -> int:
    """0 or less means all cores."""
    return n_jobs if n_jobs > 0 else os.cpu_count() or 1


def in_threads(function: Callable[[S], T], jobs: Iterable[S], count: int, threads: int) -> Iterator[T]:
    """The results of the `count` jobs in order. Only a few jobs are taken from `jobs` ahead of time."""
    if threads == 1:
        for index, job in enumerate(jobs):
            with part(index, count):
                result = function(job)
            yield result
        return

    abandoned, pool, pending = Event(), ThreadPoolExecutor(threads), deque[Future[T]]()

    def stop_if_abandoned(_: float) -> None:
        if abandoned.is_set():
            raise CancelledError

    def work(job: S) -> T:
        with reporting(stop_if_abandoned):
            return function(job)

    try:
        for index, job in enumerate(jobs):
            pending.append(pool.submit(work, job))
            while len(pending) > (2 * threads if index + 1 < count else 0):
                report((index + 1 - len(pending)) / count)
                yield pending.popleft().result()
    finally:
        abandoned.set()  # so that Ctrl-C need not wait for the jobs that are running
        pool.shutdown(cancel_futures=True)

"""Differential fuzzing: made-up data and random options for every native learner, against live Weka."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.compare import old_java
from wekabridge.compare.hard_data import hard_data
from wekabridge.compare.hardships import HARDSHIPS
from wekabridge.compare.jobs import Job, Match
from wekabridge.compare.refusals import judged
from wekabridge.compare.results import Case, Exhibit
from wekabridge.compare.trial import run_job
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, OptionError, WekaError, WekaUnavailableError
from wekabridge.evaluation.protocols import plan
from wekabridge.jvm.process import stop_workers
from wekabridge.models.cart import SimpleCartOptions
from wekabridge.models.learners import LEARNERS
from wekabridge.models.options import Options

_SECONDS = 120  # after which Weka is taken never to finish a case
_MOST_LABELS_IN_FULL = 12  # Weka's SimpleCart -H takes minutes over the subsets of twenty

# What each option that takes a number is drawn from. A draw that a learner does not allow is made again.
VALUES: dict[str, Sequence[float]] = {
    "backfit_folds": (2, 3, 5),
    "bag_percent": (1, 10, 60, 99),
    "confidence": (1e-6, 0.01, 0.1, 0.45, 0.5, 0.6, 0.99),
    "decimals": (0, 1, 4, 8),
    "initial_count": (0.01, 0.7, 1, 20),
    "max_depth": (0, 1, 2, 3, 6),
    "max_features": (-1, 1, 2, 3, 99),
    "min_samples_leaf": (0, 0.5, 1, 1, 3, 3.5, 5, 30),
    "min_variance": (0, 1e-9, 0.05, 0.5, 2),
    "n_estimators": (1, 2, 3, 5, 12),
    "n_jobs": (2,),
    "pruning_folds": (2, 3, 4, 7),
    "pruning_share": (0.3, 0.7, 0.99),
    "random_state": (0, 2, 7, 42, -9, 2**31 - 2, -(2**31)),
}


def _random_options(learner: str, rng: np.random.Generator) -> Options:
    kind = LEARNERS[learner].options_type
    while True:
        values: dict[str, Any] = {}
        for name, option in kind.declared():
            if rng.random() < 0.25 or name == "n_estimators":
                switch = isinstance(option.default, bool)
                values[name] = (
                    not option.default if switch else VALUES[name][int(rng.integers(len(VALUES[name])))]
                )
        try:
            return kind(**kind(**values).option_values())
        except OptionError:
            continue


def _most_labels_in_use(data: Dataset) -> int:
    inputs = (i for i, a in enumerate(data.attributes) if a.values and i != data.class_index)
    return max((len(np.unique(data.column(index))) for index in inputs), default=0)


def fuzz_job(seed: int, number: int, learners: Sequence[str] = tuple(LEARNERS)) -> Job:
    """The case depends on its seed, its number and its learner, and on no other case."""
    rng = np.random.default_rng([seed % 2**64, number])
    learner = learners[(number - 1) % len(learners)]
    options, accepts = _random_options(learner, rng), LEARNERS[learner].accepts
    # Now and then a learner gets what it does not accept, to see that Weka refuses it too.
    numeric = rng.random() < (0.3 if accepts.numeric_class else 0.01)
    missing = accepts.missing_class or rng.random() < 0.05
    data = hard_data(int(rng.integers(2**63)), numeric_class=numeric, missing_classes=missing)
    for index in np.sort(rng.permutation(len(HARDSHIPS))[: rng.choice([0, 1, 1, 2, 3])]):
        data = HARDSHIPS[index](data, rng)
    if isinstance(options, SimpleCartOptions) and _most_labels_in_use(data) > _MOST_LABELS_IN_FULL:
        options.heuristic = True
    name = f"fuzz-{seed}-{number}"
    data = data.replace(relation=name)
    protocols: list[dict[str, Any]] = [{"test": data}, {"split": 66}, {"split": 66}, {"folds": 2}]
    protocol = protocols[rng.integers(len(protocols)) if len(data) > 7 else 0]
    return Job(name, plan(data, **protocol), Match(options))


def _refused(job: Job, error: Exception) -> Case:
    scheme, protocol = job.match.scheme, job.protocol
    assert isinstance(scheme, Options)
    fits = [(protocol.data, protocol.data.take(slice(0))), *((fold.train, fold.test) for fold in protocol)]
    verdicts = [verdict for rows, test in fits if (verdict := judged(scheme, rows, test))]
    for explained, reason in verdicts:
        if not explained:
            return job.case(problem=reason)
    return job.case(refusal=verdicts[0].reason) if verdicts else job.case(problem=str(error))


def _on_any_java(job: Job) -> Case:
    case = run_job(job)
    if old_java.CAUSE not in case.notes:
        return case
    again = run_job(replace(job, protocol=old_java.with_the_next_double(job.protocol)))
    note = f"{job.name} agrees only once both sides get the next double instead. {old_java.CAUSE}"
    return replace(again, notes=(note,)) if again.agree else case


def run_fuzz_job(job: Job) -> Case:
    overdue = threading.Event()

    def give_up() -> None:
        overdue.set()
        stop_workers()

    watchdog = threading.Timer(_SECONDS, give_up)
    watchdog.start()
    try:
        try:
            case = _on_any_java(job)
        except (DataError, WekaError) as error:
            case = job.case() if overdue.is_set() else _refused(job, error)
    except WekaUnavailableError as error:
        case = job.case(problem=f"Weka could not be asked: {error}")
    except Exception as error:  # a crash is a finding, and must not end the run
        case = job.case(problem=f"The comparison crashed: {type(error).__name__}: {error}")
    finally:
        watchdog.cancel()
    if overdue.is_set():
        return job.case(problem=f"Weka was stopped, as the case had not finished after {_SECONDS} seconds.")
    return replace(case, exhibit=Exhibit(), labels=()) if case.agree else case


def fuzz_case(seed: int, learners: Sequence[str], number: int) -> Case:
    return run_fuzz_job(fuzz_job(seed, number, learners))

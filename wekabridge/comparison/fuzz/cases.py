"""Differential fuzzing: made-up data and random options for every native learner, against live Weka."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.comparison import old_java
from wekabridge.comparison.fuzz.distortions import DISTORTIONS
from wekabridge.comparison.fuzz.hard_data import hard_data
from wekabridge.comparison.jobs import Job, Match
from wekabridge.comparison.refusals import judge_refusal
from wekabridge.comparison.results import Case, Exhibit
from wekabridge.comparison.trial import run_job
from wekabridge.core import registry
from wekabridge.core.fitting import Learner
from wekabridge.core.parsing import read_scheme
from wekabridge.errors import DataError, OptionError, WekaError, WekaUnavailableError
from wekabridge.evaluation.protocols import plan
from wekabridge.jvm.process import stop_workers, time_limit

_SECONDS = 120  # after which Weka is taken never to finish a case

# Every native learner that Weka can run whole.
FUZZED = tuple(
    entry.name for entry in registry.LEARNERS if entry.public and entry.classname.startswith("weka.")
)


def _random_scheme(name: str, rng: np.random.Generator) -> Learner:
    """A learner with options drawn from their `fuzz` values. A draw that is not allowed is made again."""
    kind = registry.BY_NAME[name].scheme_type
    while True:
        values: dict[str, Any] = {}
        for option, declared in kind.options().items():
            if rng.random() < (0.75 if declared.holds else 0.25):
                value = declared.trial_values[int(rng.integers(len(declared.trial_values)))]
                values[option] = read_scheme(value, declared.holds) if declared.holds else value
        with suppress(OptionError):
            scheme: Learner = kind(**values)
            return scheme


def fuzz_job(seed: int, number: int, learners: Sequence[str] = FUZZED) -> Job:
    """A made-up job, which depends on its seed, its number and its learner, and on no other job."""
    rng = np.random.default_rng([seed % 2**64, number])
    learner = learners[(number - 1) % len(learners)]
    scheme = _random_scheme(learner, rng)
    accepts = scheme.accepts
    # Now and then a learner gets what it does not accept, to see that Weka refuses it too.
    numeric = rng.random() < (0.3 if accepts.numeric_class else 0.01)
    missing = accepts.missing_class or rng.random() < 0.05
    data = hard_data(int(rng.integers(2**63)), numeric_class=numeric, missing_classes=missing)
    for index in np.sort(rng.permutation(len(DISTORTIONS))[: rng.choice([0, 1, 1, 2, 3])]):
        data = DISTORTIONS[index](data, rng)
    name = f"fuzz-{seed}-{number}"
    data = data.replace(relation=name)
    protocols: list[dict[str, Any]] = [{"test": data}, {"split": 66}, {"split": 66}, {"folds": 2}]
    protocol = protocols[rng.integers(len(protocols)) if len(data) > 7 else 0]
    return Job(name, plan(data, **protocol), Match(scheme.for_fuzzing(data)))


def _judge_refused_job(job: Job, error: Exception) -> Case:
    scheme, protocol = job.match.scheme, job.protocol
    fits = [(protocol.data, protocol.data.take(slice(0))), *((fold.train, fold.test) for fold in protocol)]
    verdicts = [verdict for rows, test in fits if (verdict := judge_refusal(scheme, rows, test))]
    for explained, reason in verdicts:
        if not explained:
            return job.case(problem=reason)
    return job.case(refusal=verdicts[0].reason) if verdicts else job.case(problem=str(error))


def _run_on_any_java(job: Job) -> Case:
    case = run_job(job)
    if old_java.CAUSE not in case.notes:
        return case
    again = run_job(replace(job, protocol=old_java.with_the_next_double(job.protocol)))
    note = f"{job.name} agrees only once both sides get the next double instead. {old_java.CAUSE}"
    return replace(again, notes=(note,)) if again.agree else case


def run_fuzz_job(job: Job) -> Case:
    try:
        with time_limit(_SECONDS, stop_workers) as overdue:
            try:
                case = _run_on_any_java(job)
            except (DataError, WekaError) as error:
                case = job.case() if overdue.is_set() else _judge_refused_job(job, error)
    except WekaUnavailableError as error:
        case = job.case(problem=f"Weka could not be asked: {error}")
    except Exception as error:  # a crash is a finding, and must not end the run
        case = job.case(problem=f"The comparison crashed: {type(error).__name__}: {error}")
    if overdue.is_set():
        return job.case(problem=f"Weka was stopped, as the case had not finished after {_SECONDS} seconds.")
    return replace(case, exhibit=Exhibit(), labels=()) if case.agree else case


def fuzz_case(seed: int, learners: Sequence[str], number: int) -> Case:
    return run_fuzz_job(fuzz_job(seed, number, learners))

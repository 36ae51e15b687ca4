"""Train natively, or your own estimator, and real Weka on the same rows, and check that the two agree."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wekabridge.cli.compare_flags import DEFAULT_SCHEMES, SMALL_EXAMPLES, check_flags, selecting_arguments
from wekabridge.cli.compare_flags import configure as configure
from wekabridge.cli.inputs import choices_of, load, model_files_of, name_of, protocol_of
from wekabridge.cli.outputs import then_writing
from wekabridge.errors import DataError, OptionError, WekaUnavailableError, did_you_mean
from wekabridge.formats.files import blamed_on
from wekabridge.phrases import count_text
from wekabridge.report.terminal import announcing_compilation, print_json, progress_bar, status_line

if TYPE_CHECKING:
    from wekabridge.comparison.jobs import Job
    from wekabridge.comparison.report import Report
    from wekabridge.comparison.results import Case
    from wekabridge.comparison.shrinking import Shrunk
    from wekabridge.comparison.suites.cases import Suite
    from wekabridge.evaluation.experiments.workers import Jobs

    Outcome = tuple[Report, Callable[[int], Job], Callable[[Job], Case]]  # with the means to run a case again

_MOST_SHRUNK = 5


def _every_learner() -> list[str]:
    from wekabridge.comparison.fuzz.cases import FUZZED_LEARNERS

    return [f"{entry.classname} {entry.trial_flags}" for entry in FUZZED_LEARNERS.values()]


def _named_cases(args: argparse.Namespace) -> Suite:
    """The jobs for DATA and -m. A pair that the user asked for by name must apply."""
    from wekabridge.comparison.candidates.estimators import EstimatorCandidate
    from wekabridge.comparison.jobs import match_of
    from wekabridge.comparison.levels import standard_of
    from wekabridge.comparison.suites.cases import Suite, applicable_jobs
    from wekabridge.evaluation.protocols import plan
    from wekabridge.formats.examples import example_names

    if args.candidate:
        EstimatorCandidate(args.candidate).fresh()  # to fail now if the name is wrong
    standard = standard_of(args.level, tolerance=args.tolerance, share=args.share, margin=args.margin)
    match = partial(
        match_of, filter=args.filter, standard=standard, inputs=args.inputs, weka_version=args.weka_version
    )
    matches = [
        match(args.candidate, text) if args.candidate else match(text)
        for text in args.model or (_every_learner() if args.all else DEFAULT_SCHEMES)
    ]
    jobs, refusals = [], []
    for source in args.data or (SMALL_EXAMPLES if args.all else example_names()):
        data = load(source, args)
        with blamed_on(source):
            found, refused = applicable_jobs(name_of(source), plan(data, **protocol_of(args, data)), matches)
            if refused and args.data and (args.model or not found):
                raise refused[0]
        jobs += [replace(job, source=source) for job in found]
        refusals += [f"{name_of(source)}: {error}" for error in refused]
    if not jobs:
        raise DataError(refusals[0])
    if args.all and not args.data:
        refusals.clear()  # no learner is meant to suit all the small examples
    return Suite(tuple(job for match in matches for job in jobs if job.match is match), tuple(refusals))


def _file_cases(args: argparse.Namespace) -> Suite:
    """The jobs for DATA, if -m names model files."""
    from wekabridge.comparison.levels import standard_of
    from wekabridge.comparison.model_files import file_job, open_model_file
    from wekabridge.comparison.suites.cases import Suite

    if not args.data:
        raise OptionError(f"name the data that {args.model[0]} is to predict, as in: compare DATA -m MODEL")
    standard = standard_of(args.level, tolerance=args.tolerance, share=args.share, margin=args.margin)
    header = load(args.header, args) if args.header else None
    files = [open_model_file(Path(path), header=header) for path in args.model]
    choices = choices_of(args)
    return Suite(
        tuple(file_job(name_of(data), file, data, standard, choices) for file in files for data in args.data)
    )


def _chosen_cases(args: argparse.Namespace) -> Suite:
    from wekabridge.comparison.suites.cases import read_suite

    if model_files_of(args):
        return _file_cases(args)
    return read_suite(args.suite) if args.suite else _named_cases(args)


def _start_wekas(suite: Suite, shipped_will_do: bool) -> tuple[list[Job], list[str]]:
    """Start the Wekas. Return the jobs, and a remark if some had to fall back on the shipped snapshots."""
    from wekabridge.comparison.snapshots.files import SHIPPED

    jobs, absences = list(suite.jobs), dict[str, None]()
    for match in {id(job.match): job.match for job in jobs if not job.replay}.values():
        try:
            match.start_weka()  # to fail now, not after compiling
        except WekaUnavailableError as error:
            if not shipped_will_do:
                raise
            jobs = [replace(job, replay=SHIPPED) if job.match is match else job for job in jobs]
            absences[str(error)] = None
    recorded = "Where marked, Weka's side is recorded: it comes from the snapshots shipped with wekabridge."
    return jobs, [f"{recorded} Live Weka was not asked, because {reason}" for reason in absences]


def _run_naming_source(job: Job) -> Case:
    from wekabridge.comparison.trial import run_job

    with blamed_on(job.source or job.name):
        return run_job(job)


def _run_comparison(args: argparse.Namespace) -> Outcome:
    from wekabridge.comparison.report import Report
    from wekabridge.comparison.running import run_all, run_tolerantly
    from wekabridge.warm_up.processes import compiling_ahead

    suite = _chosen_cases(args)
    if args.record:
        suite = suite.with_recording(args.record)
    elif args.replay:
        suite = suite.with_replay(args.replay)
    elif args.live:
        suite = suite.with_live_weka()
    are_shipped = selecting_arguments(args) in ([], ["all"])
    jobs, remarks = _start_wekas(suite, are_shipped and not (args.live or args.record))
    processes: Jobs = args.jobs if args.jobs is not None else "auto" if args.suite else 1
    learners = [
        job.match.last_part.classname
        for job in jobs
        if not (job.match.candidate or job.match.is_of_filters or job.match.file)
    ]
    with progress_bar("cases") as progress, compiling_ahead(list(dict.fromkeys(learners))[1:]):
        cases = run_all(run_tolerantly if args.suite else _run_naming_source, jobs, processes, progress)
    if args.record:
        stored = sum(not case.problem for case in cases)
        remarks.append(f"Recorded {count_text(stored, 'snapshot')} in {args.record}.")
    return Report(cases, suite.not_applicable, tuple(remarks)), jobs.__getitem__, run_tolerantly


def _run_fuzzing(args: argparse.Namespace) -> Outcome:
    from wekabridge.comparison.fuzz.cases import FUZZED, fuzz_case, fuzz_job, run_fuzz_job
    from wekabridge.comparison.jobs import match_of
    from wekabridge.comparison.report import Report
    from wekabridge.comparison.running import run_all

    learners = tuple(
        args.model or (name for name, entry in FUZZED.items() if not entry.scheme_type().absent_package)
    )
    for name in learners:
        if name not in FUZZED:
            advice = did_you_mean(name, FUZZED) or f" They are {', '.join(FUZZED)}."
            raise OptionError(
                f"--fuzz draws the options, so -m takes a learner's or a filter's name, not '{name}'.{advice}"
            )
        match_of(FUZZED[name].classname).start_weka()
    processes: Jobs = "auto" if args.jobs is None else args.jobs
    with progress_bar("cases") as progress:
        cases = run_all(partial(fuzz_case, args.seed, learners), range(1, args.fuzz + 1), processes, progress)
    return Report(cases, fuzzed=True), lambda index: fuzz_job(args.seed, index + 1, learners), run_fuzz_job


def _shrink_failures(outcome: Outcome, folder: Path) -> list[tuple[Case, Shrunk | str]]:
    from wekabridge.comparison.shrinking import shrink

    report, job_at, run_again = outcome
    failing = [
        (index, case)
        for index, case in enumerate(report.cases)
        # Fewer rows would not change a model file.
        if not case.agree and not case.model_file and (report.fuzzed or not case.problem)
    ]
    results: list[tuple[Case, Shrunk | str]] = []
    with status_line() as show:
        for index, case in failing[:_MOST_SHRUNK]:
            show(f"Shrinking {case.dataset}")
            try:
                results.append((case, shrink(job_at(index), case, run_again, folder)))
            except WekaUnavailableError as error:
                results.append((case, f"that takes live Weka, and {error}"))
    return results


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.report.comparison import shrinking_text, write_reports

    check_flags(args)
    with redirect_stdout(sys.stderr):  # what a candidate prints is no part of the report
        outcome = _run_fuzzing(args) if args.fuzz else _run_comparison(args)
        folder = args.shrink_dir or Path()
        shrunk = _shrink_failures(outcome, folder) if args.shrink or args.shrink_dir else []
    report = outcome[0]
    with then_writing(lambda: write_reports(report, args.html, args.junit, args.overwrite)):
        if args.json:
            small = [vars(s) | {"case": s.case.facts()} for _, s in shrunk if not isinstance(s, str)]
            print_json(report.facts() | {"shrunk": small})
        else:
            print("\n\n".join([str(report), *(shrinking_text(*result) for result in shrunk)]))
    return 0 if report.agree else 1

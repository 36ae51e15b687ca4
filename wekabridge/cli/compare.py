"""Train natively and in real Weka on the same rows, and check that the two agree."""

from __future__ import annotations

import argparse
from dataclasses import asdict
from typing import TYPE_CHECKING

from wekabridge.cli.filter import add_filter_flag
from wekabridge.cli.inputs import (
    DATA_HELP,
    add_protocol_flags,
    add_reading_flags,
    blamed_on,
    load,
    name_of,
    protocol_of,
)
from wekabridge.errors import DataError
from wekabridge.report.terminal import announcing_compilation, print_json, status_line

if TYPE_CHECKING:
    from wekabridge.evaluation.protocols import Plan
    from wekabridge.models.schemes import Scheme

DEFAULT_SCHEMES = ("J48", "SimpleCart", "RandomForest")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", nargs="*", metavar="DATA", help=f"{DATA_HELP} (default: every example)")
    parser.add_argument(
        "-m",
        "--model",
        action="append",
        metavar="SCHEME",
        help=f"a Weka option string; give -m again for more (default: {', '.join(DEFAULT_SCHEMES)})",
    )
    add_filter_flag(parser)
    add_protocol_flags(parser)
    add_reading_flags(parser)


def _cases(args: argparse.Namespace) -> tuple[list[tuple[Scheme, str, Plan]], list[str]]:
    """The cases to run, and why the others do not apply. One that the user asked for by name must apply."""
    from wekabridge.evaluation.protocols import plan
    from wekabridge.formats.examples import example_names
    from wekabridge.models.schemes import scheme_of
    from wekabridge.models.training import check

    schemes = [scheme_of(text, "native", args.filter)[0] for text in args.model or DEFAULT_SCHEMES]
    cases, refusals = [], []
    for source in args.data or example_names():
        data, refused = load(source, args), []
        with blamed_on(source):
            folds = plan(data, **protocol_of(args, data))
            for scheme in schemes:
                try:
                    check(scheme, data)
                    cases.append((scheme, source, folds))
                except DataError as error:
                    refused.append(error)
            if refused and args.data and (args.model or len(refused) == len(schemes)):
                raise refused[0]
        refusals += [f"{name_of(source)}: {error}" for error in refused]
    if not cases:
        raise DataError(refusals[0])
    return sorted(cases, key=lambda case: schemes.index(case[0])), refusals


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.cli.warm_up import compiling_ahead
    from wekabridge.compare.harness import compare_case
    from wekabridge.compare.results import Report
    from wekabridge.jvm.classifier import start_weka
    from wekabridge.models.schemes import learner_of

    cases, refusals = _cases(args)
    learners = [learner_of(scheme) for scheme, _, _ in cases]
    for learner in learners:
        start_weka(learner.classname, learner.flags)  # to fail now, not after compiling
    results = []
    classnames = [learner.classname for learner in learners]
    with status_line() as show, compiling_ahead(list(dict.fromkeys(classnames))[1:]):
        for number, (scheme, source, folds) in enumerate(cases, 1):
            short_name = classnames[number - 1].rpartition(".")[2]
            show(f"Case {number} of {len(cases)}: {short_name} on {name_of(source)}")
            with blamed_on(source):
                results.append(compare_case(scheme, folds, name_of(source)))
    report = Report(tuple(results))
    if args.json:
        verdicts = ("agree", "same_model", "same_figures")
        described = [asdict(case) | {name: getattr(case, name) for name in verdicts} for case in report.cases]
        print_json({"agree": report.agree, "cases": described, "not_applicable": refusals})
    else:
        print(
            "".join(f"Not run on {refusal}\n" for refusal in refusals) + "\n" * bool(refusals) + str(report)
        )
    return 0 if report.agree else 1

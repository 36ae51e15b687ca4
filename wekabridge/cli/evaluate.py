"""Train and test a scheme, and print Weka's report."""

import argparse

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
from wekabridge.report.terminal import announcing_compilation, fit_progress, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument(
        "-m", "--model", required=True, metavar="SCHEME", help='a Weka option string, such as "J48 -C 0.1"'
    )
    parser.add_argument("--backend", choices=["native", "weka"], default="native", help="(default: native)")
    parser.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="threads for the folds; -1 is all cores (default: 1)"
    )
    add_filter_flag(parser)
    add_protocol_flags(parser)
    add_reading_flags(parser)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.core.parsing import learner_of
    from wekabridge.evaluation.evaluate import full_report
    from wekabridge.evaluation.learners import evaluate

    scheme = learner_of(args.model, args.backend, args.filter)
    data = scheme.retype_columns(load(args.data, args))
    protocol = protocol_of(args, data)
    with blamed_on(args.data), fit_progress("evaluating"):
        result = evaluate(scheme, data, jobs=args.jobs, **protocol)
    with blamed_on(args.data), fit_progress("training on all the rows"):
        model = None if args.json else scheme.fit(data, keep=False)
    if model:
        print(full_report(model, result, args.model.split()[1:]))
        return 0
    case = {"dataset": name_of(args.data), "scheme": scheme.option_string, "weka_version": result.version}
    figures = {name: value for name, value in result.figures().items() if not name.startswith("confusion")}
    print_json(case | figures | {"labels": result.labels, "confusion": result.confusion.tolist()})
    return 0

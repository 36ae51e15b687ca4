"""Train and test a scheme, and print Weka's report."""

import argparse

from wekabridge.cli import flags
from wekabridge.cli.inputs import load, name_of, protocol_of
from wekabridge.formats.files import blamed_on
from wekabridge.report.terminal import announcing_compilation, fit_progress, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_data_and_scheme(parser)
    flags.add_backend(parser)
    parser.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="threads for the folds; -1 is all cores (default: 1)"
    )
    flags.add_filter(parser)
    flags.add_protocol(parser)
    flags.add_reading(parser)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.core.parsing import learner_of
    from wekabridge.evaluation.evaluate import evaluate, full_report

    scheme = learner_of(args.model, args.backend, args.filter)
    data = scheme.retype_columns(load(args.data, args))
    protocol = protocol_of(args, data)
    with blamed_on(args.data), fit_progress("evaluating"):
        result = evaluate(scheme, data, jobs=args.jobs, **protocol)
    if args.json:
        case = {"dataset": name_of(args.data), "scheme": scheme.option_string, "weka_version": result.version}
        matrix = {"labels": result.labels, "confusion": result.confusion.tolist()}
        print_json(case | result.figures(confusion=False) | matrix)
    else:
        with blamed_on(args.data), fit_progress("training on all the rows"):
            model = scheme.fit(data, keep=False)
        words = args.model.split()
        print(full_report(model, result, words if "+" in words else words[1:]))
    return 0

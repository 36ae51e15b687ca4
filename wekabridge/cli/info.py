"""Show a data set's attributes, missing values, ranges and class balance."""

import argparse
from dataclasses import asdict

from wekabridge.cli import flags
from wekabridge.cli.inputs import load
from wekabridge.report.terminal import announcing_compilation, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=flags.DATA_HELP)
    flags.add_reading(parser)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.data.summary import summarise
    from wekabridge.report.data import summary_text

    data = load(args.data, args)
    summaries = summarise(data)
    if args.json:
        facts = {"relation": data.relation, "rows": len(data), "class": data.class_attribute.name}
        print_json(facts | {"attributes": [asdict(summary) for summary in summaries]})
    else:
        print(summary_text(data, summaries))
    return 0

"""Compare schemes over data sets and repeated cross-validation, as Weka's Experimenter does."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

from wekabridge.cli import flags
from wekabridge.cli.inputs import load, name_of, running_of
from wekabridge.errors import DataError, OptionError
from wekabridge.report.terminal import announcing_compilation, print_json, progress_bar

if TYPE_CHECKING:
    from wekabridge.evaluation.experiments.results import Experiment
    from wekabridge.evaluation.experiments.tables import Table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", nargs="*", metavar="DATA", help=flags.DATA_HELP)
    parser.add_argument(
        "-m",
        "--model",
        action="extend",
        nargs="+",
        required=True,
        metavar="SCHEME",
        help='Weka option strings, such as "J48 -C 0.1"; "PCA + J48" has a filter in front',
    )
    parser.add_argument(
        "--filter",
        action="append",
        metavar="F",
        help='put this filter before every scheme; give it again for more, and "none" for no filter',
    )
    parser.add_argument("--runs", type=int, default=10, metavar="N", help="cross-validations (default: 10)")
    parser.add_argument("--folds", type=int, default=10, metavar="N", help="of each run (default: 10)")
    flags.add_running(parser, "auto")
    parser.add_argument(
        "--measure",
        action="append",
        metavar="NAME",
        help="what to tabulate, such as accuracy, tree_size, time or kappa; give it again for more tables",
    )
    parser.add_argument(
        "--baseline", type=int, default=1, metavar="N", help="test against the Nth scheme (default: 1)"
    )
    parser.add_argument(
        "--significance", type=float, default=0.05, metavar="P", help="the test's level (default: 0.05)"
    )
    parser.add_argument("--format", choices=["text", "csv", "latex"], help="of the tables (default: text)")
    flags.add_reading(parser)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.evaluation.experiments.measures import measure_named
    from wekabridge.evaluation.experiments.methods import methods_of
    from wekabridge.evaluation.experiments.run import experiment
    from wekabridge.evaluation.experiments.tables import check_test

    if not args.data:
        raise OptionError("name the data before -m, as in: wekabridge experiment iris glass -m J48 REPTree")
    if args.json and args.format:
        raise OptionError("--json and --format cannot be used together: choose one")
    # A mistake in what to print should not come to light only after the work.
    measures = [measure_named(name) for name in args.measure or ()]
    methods = methods_of(args.model, args.filter, args.backend)
    check_test(args.baseline - 1, args.significance, len(methods))
    names = Counter(map(name_of, set(args.data)))
    sets = {s if names[name_of(s)] > 1 else name_of(s): load(s, args) for s in args.data}

    with progress_bar("runs") as progress:
        result = experiment(
            sets, methods, runs=args.runs, folds=args.folds, progress=progress, **running_of(args)
        )
    if len(result.failures) == len(result.cells):
        raise DataError(result.failure_text())
    tables = [
        result.table(measure, baseline=args.baseline - 1, significance=args.significance)
        for measure in measures or result.usual_measures
    ]
    if args.json:
        print_json(_experiment_facts(result, tables))
    elif args.format == "csv":
        print("".join(table.to_csv(heading=table is tables[0]) for table in tables), end="")
    elif args.format == "latex":
        print("\n".join(table.to_latex() for table in tables), end="")
    else:
        print(result.text(tables))
    if result.failures and (args.json or args.format in ("csv", "latex")):
        print(result.failure_text(), file=sys.stderr)
    return 1 if result.failures else 0


def _experiment_facts(result: Experiment, tables: list[Table]) -> dict[str, Any]:
    cells = [
        {name: getattr(cell, name) for name in ("dataset", "scheme", "backend", "weka_version", "error")}
        | {name: cell.mean(name) for name in ("percent_correct", "tree_size", *cell.figures)}
        for cell in result.cells
    ]
    tests = [
        {"measure": table.measure, "dataset": entry.cell.dataset, "scheme": entry.cell.scheme}
        | {name: getattr(entry, name) for name in ("mean", "deviation", "p_value", "mark")}
        for table in tables
        for row in table.rows
        for entry in row
    ]
    return {"runs": result.runs, "folds": result.folds, "cells": cells, "tests": tests}

"""Compare schemes over data sets and repeated cross-validation or splits, as Weka's Experimenter does."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekabridge.cli import flags
from wekabridge.cli.inputs import load, name_of, running_of
from wekabridge.cli.outputs import check_result_files, names_for, then_writing, write_plot
from wekabridge.errors import DataError, OptionError
from wekabridge.report.terminal import announcing_compilation, print_json, progress_bar

if TYPE_CHECKING:
    from wekabridge.evaluation.experiments.ranks import Ranks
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
        help=f"each is {flags.SCHEME_HELP}; {flags.FACTORY_HELP}",
    )
    parser.add_argument(
        "--filter",
        action="append",
        metavar="F",
        help='put this filter before every scheme; give it again for more, and "none" for no filter',
    )
    flags.add_names_and_inputs(parser)
    parser.add_argument("--runs", type=int, default=10, metavar="N", help="repetitions (default: 10)")
    protocols = parser.add_mutually_exclusive_group()
    protocols.add_argument("--folds", type=int, metavar="N", help="of each run (default: 10)")
    protocols.add_argument(
        "--split", type=float, metavar="PERCENT", help="or train on this share in each run"
    )
    parser.add_argument("--preserve-order", action="store_true", help="with --split, do not shuffle")
    help = f"{flags.COSTS_HELP}. Give it once, or for each data set in turn"
    parser.add_argument("--costs", action="append", default=[], metavar="MATRIX", help=help)
    flags.add_running(parser, "auto")
    _add_tables(parser.add_argument_group("tables"))
    outputs = parser.add_argument_group("outputs")
    outputs.add_argument("--html", metavar="FILE", help="also write a page of the whole experiment")
    flags.add_plot(outputs, "the critical-difference diagram, or for one data set the first run's curves")
    flags.add_overwrite(parser)
    flags.add_reading(parser)


def _add_tables(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    help = "what to tabulate, such as accuracy, tree_size, time or kappa; give it again for more tables"
    add("--measure", action="append", metavar="NAME", help=help)
    add("--baseline", type=int, default=1, metavar="N", help="test against the Nth scheme (default: 1)")
    add("--significance", type=float, default=0.05, metavar="P", help="the tests' level (default: 0.05)")
    add("--format", choices=["text", "csv", "latex", "markdown"], help="of the tables (default: text)")
    add("--by-measures", action="store_true", help="one table, of schemes by measures")
    add("--transpose", action="store_true", help="swap the rows and the columns")
    add("--decimals", type=int, metavar="N", help="of each figure (default: as suits the measure)")
    add("--no-deviations", action="store_true", help="show only the means")
    add("--ranks", action="store_true", help="add the mean ranks to LaTeX or Markdown; text always has them")


def _check_flags(args: argparse.Namespace) -> None:
    if not args.data:
        raise OptionError("name the data before -m, as in: wekabridge experiment iris glass -m J48 REPTree")
    if args.json and args.format:
        raise OptionError("--json and --format cannot be used together: choose one")
    if args.format == "csv" and (args.transpose or args.ranks):
        raise OptionError("CSV has a line for each figure, so it takes neither --transpose nor --ranks.")
    if len(args.costs) not in (0, 1, len(args.data)):
        raise OptionError(f"give --costs once, or once for each of the {len(args.data)} data sets.")
    if len(set(args.data)) > 1 and (args.label or args.curve):
        raise OptionError("--label and --curve are for the curves of one data set. Name only one.")
    check_result_files(args, page=args.html, others=list(map(Path, args.costs)))


def _run_experiment(args: argparse.Namespace) -> Experiment:
    from wekabridge.evaluation.experiments.measures import check_has_costs, measure_named
    from wekabridge.evaluation.experiments.methods import methods_of
    from wekabridge.evaluation.experiments.run import experiment
    from wekabridge.evaluation.experiments.tables import check_test
    from wekabridge.evaluation.result import label_index

    # A mistake in what to print should not come to light only after the work.
    check_has_costs([measure_named(name) for name in args.measure or ()], bool(args.costs))
    schemes = dict(zip(args.names, args.model, strict=True)) if names_for(args) else args.model
    methods = methods_of(schemes, args.filter, args.backend, args.inputs)
    check_test(args.baseline - 1, args.significance, len(methods), args.decimals)
    counts = Counter(map(name_of, set(args.data)))
    names = [source if counts[name_of(source)] > 1 else name_of(source) for source in args.data]
    sets = {name: load(source, args) for name, source in zip(names, args.data, strict=True)}
    if (args.ranks or (args.plot and len(sets) > 1)) and min(len(sets), len(methods)) < 2:
        raise OptionError("ranks and their diagram need at least two schemes and two data sets.")
    if args.label is not None:
        label_index(args.label, sets[names[0]].class_attribute.values)

    options = {name: getattr(args, name) for name in ("runs", "folds", "split", "preserve_order")}
    costs = dict(zip(names, cycle(args.costs))) or None
    with progress_bar("runs") as progress:
        return experiment(sets, methods, costs=costs, progress=progress, **options, **running_of(args))


def _print_tables(
    result: Experiment, tables: list[Any], ranks: list[Ranks], args: argparse.Namespace
) -> None:
    chosen = [*tables, *(ranks if args.ranks else ())]
    if args.format == "latex":
        print("\n".join(table.to_latex() for table in chosen), end="")
    elif args.format == "markdown":
        print("\n".join(table.to_markdown() for table in chosen), end="")
    else:
        print(result.text([*tables, *ranks]))


def _write_files(
    result: Experiment, tables: list[Any], ranks: list[Ranks], first: Table, args: argparse.Namespace
) -> None:
    from wekabridge.evaluation.experiments.ranks import rank_schemes
    from wekabridge.formats.outputs import replacing

    if args.html is not None:
        with replacing(args.html, overwrite=args.overwrite) as stream:
            stream.write(result.to_html([*tables, *ranks]).encode(errors="backslashreplace"))
    if args.plot is not None and len(result.rows) == 1:
        write_plot(result.evaluations(), args)
    elif args.plot is not None:
        from wekabridge.report.figures import write_figure

        # If the first table has no ranks, asking for them raises the reason.
        drawn = ranks[0] if ranks and ranks[0].measure == first.measure else rank_schemes(first)
        write_figure(drawn.plot(), Path(args.plot), args.overwrite)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    _check_flags(args)
    result = _run_experiment(args)
    if len(result.failures) == len(result.cells):
        raise DataError(result.failure_text())
    whole = result.by_measures(
        args.measure,
        baseline=args.baseline - 1,
        significance=args.significance,
        decimals=args.decimals,
        deviations=not args.no_deviations,
    )
    shown: list[Any] = [whole] if args.by_measures else list(whole.tables)
    shown = [table.transpose() for table in shown] if args.transpose else shown
    ranks = [found for table in whole.tables for found in result.possible_ranks(table)]
    with then_writing(lambda: _write_files(result, shown, ranks, whole.tables[0], args)):
        if args.json:
            print_json(_experiment_facts(result, whole.tables, ranks))
        elif args.format == "csv":
            print(whole.to_csv(), end="")
        else:
            _print_tables(result, shown, ranks, args)
        if result.failures and (args.json or args.format not in (None, "text")):
            print(result.failure_text(), file=sys.stderr)
    return 1 if result.failures else 0


def _ranks_facts(ranks: Ranks) -> dict[str, Any]:
    names = ("measure", "names", "datasets", "left_out", "statistic", "p_value", "critical_difference")
    return {name: getattr(ranks, name) for name in names} | {"mean_ranks": ranks.mean_ranks.tolist()}


def _experiment_facts(result: Experiment, tables: Sequence[Table], ranks: list[Ranks]) -> dict[str, Any]:
    cells = [
        {
            name: getattr(cell, name)
            for name in ("dataset", "scheme", "name", "backend", "weka_version", "error")
        }
        | {name: cell.mean(name) for name in ("percent_correct", "tree_size", *cell.figures)}
        for cell in result.cells
    ]
    tests = [
        {
            "measure": table.measure,
            "dataset": entry.cell.dataset,
            "scheme": entry.cell.scheme,
            "name": entry.cell.name,
        }
        | {name: getattr(entry, name) for name in ("mean", "deviation", "p_value", "mark")}
        for table in tables
        for row in table.rows
        for entry in row
    ]
    design = {"runs": result.runs, "folds": result.folds, "split": result.design.split}
    return design | {"cells": cells, "tests": tests, "ranks": list(map(_ranks_facts, ranks))}

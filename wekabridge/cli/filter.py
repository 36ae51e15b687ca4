"""Fit a filter on a data set, say what it found, and write the transformed rows."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from wekabridge.cli.inputs import DATA_HELP, add_reading_flags, blamed_on, load, name_of
from wekabridge.errors import OptionError
from wekabridge.report.terminal import announcing_compilation, print_json


def add_filter_flag(parser: argparse.ArgumentParser, required: bool = False) -> None:
    examples = '"PCA -R 0.95" or "RMPOD -projection gaussian"'
    help = f"a filter to fit on the training rows, such as {examples}"
    parser.add_argument("--filter", required=required, metavar="F", help=help)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    add_filter_flag(parser, required=True)
    parser.add_argument(
        "-o", "--out", metavar="OUT", help="write the training rows here, without any outliers"
    )
    parser.add_argument("--test", metavar="FILE", help="more rows to transform, which the fit does not see")
    parser.add_argument("--test-out", metavar="FILE", help="write every one of those here")
    parser.add_argument("--backend", choices=["native", "weka"], default="native", help="(default: native)")
    add_reading_flags(parser)


def _check_files(args: argparse.Namespace) -> None:
    if (args.test is None) != (args.test_out is None):
        raise OptionError("--test and --test-out go together: give both, or neither.")
    taken = [Path(name).resolve() for name in (args.data, args.test) if name not in (None, "-")]
    for name in filter(None, (args.out, args.test_out)):
        if Path(name).resolve() in taken:
            raise OptionError(
                f"{name} is named twice, and would be overwritten. Give each output its own file."
            )
        taken.append(Path(name).resolve())


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.evaluation.protocols import checked_test
    from wekabridge.formats.registry import format_of, prepared, store
    from wekabridge.models.filters import fit_filter, read_filter

    options = read_filter(args.filter)
    _check_files(args)
    data = load(args.data, args)
    with blamed_on(args.data):
        fitted, rows = fit_filter(options, data, args.backend)
    outputs = {} if args.out is None else {Path(args.out): rows}
    if args.test is not None:
        with blamed_on(args.test):
            outputs[Path(args.test_out)] = fitted.transform(checked_test(data, load(args.test, args)))
    # Whatever a format would refuse is found before either file is written.
    ready = {path: prepared(table, path, format_of(path), ()) for path, table in outputs.items()}
    for path, (table, notes) in ready.items():
        store(table, path, format_of(path))
        for note in notes:
            print(note, file=sys.stderr)

    if args.json:
        print_json({"dataset": name_of(args.data)} | fitted.facts())
    else:
        print(fitted.text())
        for path, table in outputs.items():
            print(f"Wrote {len(table)} rows to {path}")
    return 0

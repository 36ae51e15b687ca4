"""Fit a filter on a data set, say what it found, and write the transformed rows."""

from __future__ import annotations

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from wekabridge.cli.convert import add_loss_flags
from wekabridge.cli.inputs import DATA_HELP, add_reading_flags, blamed_on, load, load_test, name_of
from wekabridge.errors import OptionError
from wekabridge.report.conversion import print_notes
from wekabridge.report.terminal import announcing_compilation, print_json

if TYPE_CHECKING:
    from wekabridge.data.dataset import Dataset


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
    add_loss_flags(parser)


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


def _write(outputs: dict[str, Dataset], lose: list[str]) -> None:
    """Whatever a format would refuse is found before either file is written."""
    from wekabridge.formats.registry import format_of, prepared, store

    formats = {name: format_of(Path(name), "arff" if name == "-" else None) for name in outputs}
    ready = {name: prepared(table, Path(name), formats[name], lose) for name, table in outputs.items()}
    for name, (table, notes) in ready.items():
        store(table, Path(name), formats[name])
        print_notes(name, notes)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.models.filters import fit_filter, read_filter

    options = read_filter(args.filter)
    _check_files(args)
    data = load(args.data, args)
    with blamed_on(args.data):
        fitted, rows = fit_filter(options, data, args.backend)
    outputs = {} if args.out is None else {args.out: rows}
    if args.test is not None:
        outputs[args.test_out] = fitted.transform(load_test(args.test, args, data))
    _write(outputs, args.lose)

    with redirect_stdout(sys.stderr if "-" in outputs else sys.stdout):
        if args.json:
            print_json({"dataset": name_of(args.data)} | fitted.facts())
        else:
            written = "".join(f"\nWrote {len(table)} rows to {name}" for name, table in outputs.items())
            print(fitted.text() + "\n" * bool(written) + written)
    return 0

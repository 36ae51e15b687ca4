"""Fit a filter on a data set, say what it found, and write the transformed rows."""

from __future__ import annotations

import argparse
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from wekabridge.cli import flags
from wekabridge.cli.inputs import input_files_of, load, load_test, name_of
from wekabridge.errors import OptionError, warn
from wekabridge.formats.files import blamed_on
from wekabridge.report.terminal import announcing_compilation, print_json

if TYPE_CHECKING:
    from wekabridge.data.dataset import Dataset
    from wekabridge.formats.registry import Format


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=flags.DATA_HELP)
    flags.add_filter(parser, required=True)
    parser.add_argument(
        "-o", "--out", metavar="OUT", help="write the training rows here, without any outliers"
    )
    parser.add_argument("--test", metavar="FILE", help="more rows to transform, which the fit does not see")
    parser.add_argument("--test-out", metavar="FILE", help="write every one of those here")
    flags.add_backend(parser)
    flags.add_overwrite(parser)
    flags.add_reading(parser)
    flags.add_losses(parser)


def _output_formats(args: argparse.Namespace) -> dict[str, Format]:
    from wekabridge.formats.registry import check_data_outputs, format_of

    if (args.test is None) != (args.test_out is None):
        raise OptionError("--test and --test-out go together: give both, or neither.")
    names = [name for name in (args.out, args.test_out) if name is not None]
    formats = {name: format_of(Path(name), "arff" if name == "-" else None) for name in names}
    outputs = [(Path(name), formats[name]) for name in names]
    check_data_outputs(outputs, inputs=input_files_of(args), overwrite=args.overwrite)
    return formats


def _write(outputs: dict[str, Dataset], formats: dict[str, Format], args: argparse.Namespace) -> None:
    """Whatever a format would refuse is found before either file is written."""
    from wekabridge.formats.registry import prepare_output, store

    ready = {
        name: prepare_output(table, Path(name), formats[name], args.lose) for name, table in outputs.items()
    }
    for name, (table, notes) in ready.items():
        store(table, name, formats[name], None, args.overwrite)
        warn(*notes, source=name)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.core.parsing import read_filter

    scheme = read_filter(args.filter, args.backend)
    formats = _output_formats(args)
    data = load(args.data, args)
    with blamed_on(args.data):
        fitted, rows, _ = scheme.fit_for_training(data)
    if fitted.warning:
        warn(fitted.warning, source=args.data)
    outputs = {} if args.out is None else {args.out: rows}
    if args.test is not None:
        test = load_test(args.test, args, data)
        outputs[args.test_out] = fitted.transform(test)
        if dropped := len(test) - len(outputs[args.test_out]):
            warn(f"{scheme.name} drops {dropped} of its {len(test)} rows.", source=args.test)
    target = data.class_attribute.name
    if fitted.drops_class:
        warn(f"The output lacks the class, {target}.")
    elif rows.names[-1] != target and not all(format.records_class for format in formats.values()):
        warn(f"The class is not the output's last column, so read it with --class {shlex.quote(target)}.")
    _write(outputs, formats, args)

    with redirect_stdout(sys.stderr if "-" in outputs else sys.stdout):
        if args.json:
            print_json({"dataset": name_of(args.data)} | fitted.facts())
        else:
            written = "".join(f"\nWrote {len(table)} rows to {name}" for name, table in outputs.items())
            print(f"{fitted.text()}\n{written}" if written else fitted.text())
    return 0

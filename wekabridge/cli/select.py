"""Rank or choose attributes, and print Weka's report."""

from __future__ import annotations

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekabridge.cli import flags
from wekabridge.cli.inputs import input_files_of, load, name_of
from wekabridge.cli.outputs import formats_of, write_tables
from wekabridge.errors import OptionError
from wekabridge.formats.files import blamed_on
from wekabridge.formats.outputs import check_outputs, replacing
from wekabridge.report.terminal import announcing_compilation, fit_progress, print_json

if TYPE_CHECKING:
    from wekabridge.evaluation.selection import Selection

_PICTURES = (".svg", ".png", ".pdf")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", help=flags.DATA_HELP)
    add(
        "-e",
        "--evaluator",
        default="CFS",
        metavar="E",
        help="InfoGain, GainRatio, Correlation, ReliefF, CFS (the default) or another of Weka's",
    )
    add("--search", metavar="S", help='such as "Ranker -N 10" (default: Ranker, or for subsets BestFirst)')
    add("--folds", type=int, metavar="N", help="also select in each of N folds, and report how they agree")
    add("--seed", type=int, default=1, metavar="N", help="of the folds (default: 1)")
    add("-o", "--out", metavar="OUT", help="write the chosen attributes and the class here")
    add("--plot", type=Path, metavar="FILE", help="draw the merits as a bar chart: .svg, .png or .pdf")
    flags.add_backend(parser)
    flags.add_overwrite(parser)
    flags.add_reading(parser)
    flags.add_losses(parser)


def _check_picture(path: Path, args: argparse.Namespace) -> None:
    if path.suffix.lower() not in _PICTURES or not path.absolute().parent.is_dir():
        raise OptionError(
            f"{path}: a chart needs a name that ends in .svg, .png or .pdf, in a folder that exists."
        )
    check_outputs([path], inputs=input_files_of(args), overwrite=args.overwrite)


def _facts(selection: Selection) -> dict[str, Any]:
    facts = {name: getattr(selection, name) for name in ("evaluator", "search", "names", "subset_merit")}
    facts |= {"merits": selection.merits.tolist(), "weka_version": selection.version, "in_folds": None}
    if summary := selection.in_folds:
        facts["in_folds"] = {"names": summary.names} | {
            name: each.tolist() for name, each in summary.figures.items()
        }
    return facts


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.evaluation.selection import select_with, selecting_scheme

    scheme = selecting_scheme(args.evaluator, args.search, args.backend)
    formats = formats_of([] if args.out is None else [args.out], args)
    if args.plot:
        _check_picture(args.plot, args)
    data = load(args.data, args)
    with blamed_on(args.data), fit_progress("selecting"):
        selection = select_with(scheme, data, args.folds, args.seed)
    write_tables({name: selection.transform(data) for name in formats}, formats, args)
    if args.plot:
        with replacing(args.plot, overwrite=args.overwrite) as stream:
            selection.plot().savefig(stream, format=args.plot.suffix.lower()[1:], dpi=150)
    with redirect_stdout(sys.stderr if args.out == "-" else sys.stdout):
        if args.json:
            print_json({"dataset": name_of(args.data)} | _facts(selection))
        else:
            written = [f"Wrote {name}" for name in (args.out, args.plot) if name]
            print("\n".join([str(selection).lstrip("\n"), *written]))
    return 0

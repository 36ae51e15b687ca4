"""The arguments that several commands share."""

import argparse

DATA_HELP = "a data file in any format, - for standard input, or a bundled example such as iris"
SCHEME_HELP = 'a Weka option string, such as "J48 -C 0.1", or a chain such as "Normalize + J48"'
FACTORY_HELP = "MODULE:FACTORY names a scikit-learn estimator, or a function that makes one"
INPUTS_HELP = "what a scikit-learn estimator gets: frame, codes or one-hot (default: the first that it takes)"
COSTS_HELP = 'a cost matrix such as "[0 1; 5 0]", with a row for each actual label; or a cost file'
ENCODING_HELP = "of files that are not UTF-8 and have no byte-order mark, such as cp1252"


def add_data_and_scheme(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument("-m", "--model", required=True, metavar="SCHEME", help=SCHEME_HELP)


def add_names_and_inputs(parser: argparse.ArgumentParser) -> None:
    help = "what to call the schemes: a name for each, in order"
    parser.add_argument("--names", action="extend", nargs="+", metavar="NAME", help=help)
    parser.add_argument("--inputs", metavar="FORM", help=INPUTS_HELP)


def add_plot(parser: argparse._ActionsContainer, what: str) -> None:
    add = parser.add_argument
    add("--plot", metavar="FILE", help=f"draw {what}, as .png, .pdf, .svg or .eps")
    add("--label", help="the positive label of the curves (default: the rarest)")
    add("--curve", choices=["roc", "pr", "both"], help="which of them to draw (default: both)")


def add_model_file(parser: argparse.ArgumentParser, trust: bool = True) -> None:
    parser.add_argument("model", metavar="MODEL", help="a .wbm file, or one that Weka saved")
    add_model_reading(parser, trust)


def add_model_reading(parser: argparse._ActionsContainer, trust: bool = True) -> None:
    """Without `trust`, the command has no use for a model in real Weka."""
    add = parser.add_argument
    if trust:
        add("--trust", action="store_true", help="let real Weka open a model that has no native reader")
    add("--header", metavar="FILE", help="the training data or its header, for a model file that lacks it")
    help = "whether the rows need the filter that a program saved beside the classifier"
    add("--apply-filter", action=argparse.BooleanOptionalAction, help=help)


def add_filter(parser: argparse.ArgumentParser, required: bool = False) -> None:
    help = 'a filter to fit on the training rows, such as "Discretize -B 5"; give it again for more, in order'
    parser.add_argument("--filter", action="append", required=required, metavar="F", help=help)


def add_backend(parser: argparse.ArgumentParser, default: str = "auto") -> None:
    help = f"auto runs each scheme natively if it can, and in real Weka otherwise (default: {default})"
    parser.add_argument("--backend", choices=["auto", "native", "weka"], default=default, help=help)


def add_protocol(parser: argparse.ArgumentParser) -> None:
    protocols = parser.add_mutually_exclusive_group()
    protocols.add_argument("--folds", type=int, metavar="N", help="cross-validate in N folds (default: 10)")
    protocols.add_argument(
        "--split", type=float, metavar="PERCENT", help="train on this share, and test on the rest"
    )
    protocols.add_argument("--test", metavar="FILE", help="test on this file")
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="of the folds or the split (default: 1)"
    )
    parser.add_argument("--preserve-order", action="store_true", help="with --split, do not shuffle")


def add_running(parser: argparse.ArgumentParser, backend: str = "native") -> None:
    add_backend(parser, backend)
    workers = parser.add_mutually_exclusive_group()
    workers.add_argument(
        "--jobs",
        type=int,
        metavar="N",
        help="processes (default: one for each core, unless the job is short)",
    )
    workers.add_argument("--cluster", metavar="ADDRESS", help="send the work to this Dask scheduler")
    parser.add_argument("--out", metavar="DIR", help="store finished runs here, and reuse those already here")


def add_overwrite(parser: argparse.ArgumentParser) -> None:
    help = "replace a file that is read-only, or that you did not name as an output"
    parser.add_argument("--overwrite", action="store_true", help=help)


def _line_numbers(text: str) -> list[int]:
    try:
        return [int(number) for number in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected line numbers such as 2,151, not '{text}'") from None


def add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add = parser.add_argument_group(
        "columns", "COLUMNS are names, numbers from 1 or ranges, as in id,3-last. The flags may be repeated."
    ).add_argument
    add("--class", dest="class_name", metavar="NAME", help="the class, by name or number (default: last)")
    for kind in ("nominal", "string", "numeric"):
        add(f"--{kind}", action="append", default=[], metavar="COLUMNS", help=f"make these {kind}")
    add(
        "--date",
        action="append",
        default=[],
        metavar="COLUMNS[=PATTERN]",
        help="make these dates, as in born=dd/MM/yyyy",
    )
    add("--drop", action="append", default=[], metavar="COLUMNS", help="leave these out")
    add(
        "--missing",
        action="append",
        metavar="TEXT",
        help="another mark of a missing value; '' keeps NA and such as text",
    )
    add("--targets-as-inputs", action="store_true", help="let a learner see the file's other targets")

    add = parser.add_argument_group("layout", "These are worked out from the file unless given.").add_argument
    add("--from", dest="input_format", metavar="FORMAT", help="of the input, whatever its name")
    add("--encoding", help=ENCODING_HELP)
    add("--separator", metavar="CHARACTER", help="between values, such as ';' or tab")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--header-row", type=int, metavar="LINE", help="the line with the names, or 0 if there are none")
    add("--skip", action="extend", type=_line_numbers, default=[], metavar="LINES", help="leave these out")
    add("--keep-empty-rows", action="store_true", help="take them as rows of missing values")
    add("--sheet", help="of a workbook, by name or by number from 1")


def add_losses(parser: argparse.ArgumentParser) -> None:
    from wekabridge.formats.losses import LOSSES

    losses = parser.add_argument_group("losses", "What the output cannot hold is refused without its flag.")
    for kind, what in (LOSSES | {"all": "any of these"}).items():
        losses.add_argument(f"--lose-{kind}", dest="lose", action="append_const", const=kind, help=what)
    parser.set_defaults(lose=[])

"""The arguments that several commands share, and the data that they name."""

from __future__ import annotations

import argparse
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekabridge.errors import OptionError, warn
from wekabridge.formats.files import blamed_on as blamed_on
from wekabridge.formats.files import is_example, stem_of
from wekabridge.formats.inference.choices import Choices, as_list

if TYPE_CHECKING:
    from wekabridge.data.dataset import Dataset

DATA_HELP = "a data file in any format, - for standard input, or a bundled example such as iris"
ENCODING_HELP = "of files that are not UTF-8 and have no byte-order mark, such as cp1252"


def _line_numbers(text: str) -> list[int]:
    try:
        return [int(number) for number in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected line numbers such as 2,151, not '{text}'") from None


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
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


def choices_of(args: argparse.Namespace) -> Choices:
    given = vars(args) | {"class_attribute": args.class_name, "format": args.input_format}
    return Choices(**{field.name: given[field.name] for field in fields(Choices) if field.name in given})


def add_protocol_flags(parser: argparse.ArgumentParser) -> None:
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


def protocol_of(args: argparse.Namespace, data: Dataset) -> dict[str, Any]:
    protocol = {name: getattr(args, name) for name in ("folds", "split", "seed", "preserve_order")}
    if args.test is not None:
        protocol["test"] = load_test(args.test, args, data)
    return protocol


def add_overwrite_flag(parser: argparse.ArgumentParser) -> None:
    help = "replace a file that is read-only, or that you did not name as an output"
    parser.add_argument("--overwrite", action="store_true", help=help)


def input_files_of(args: argparse.Namespace) -> list[Path]:
    """All the data files that a command reads."""
    from wekabridge.formats.registry import input_files

    files = [file for name in as_list(args.data) for file in input_files(Path(name), args.input_format)]
    return files + [file for name in as_list(getattr(args, "test", None)) for file in input_files(Path(name))]


def check_report_name(path: Path) -> None:
    """Refuse, before any work, a report that cannot be written or that would replace data or a model."""
    from wekabridge.formats.registry import FORMATS

    if str(path) == "-" or path.is_dir() or not path.absolute().parent.is_dir():
        raise OptionError(f"{path}: a report needs the name of a file, in a folder that exists.")
    if path.suffix.lower()[1:] in (*FORMATS, "gz", "model", "wbm", "toml", "py"):
        raise OptionError(f"{path} is not a name for a report. Give one that ends in .html or .xml.")


def name_of(source: str) -> str:
    """The file's name without its extension."""
    return source if is_example(source) else stem_of(Path(source))


def _load_data(source: str, choices: Choices, like: Dataset | None) -> Dataset:
    from wekabridge.formats.examples import example
    from wekabridge.formats.registry import load_dataset, resolve_table

    with blamed_on(source):
        if not is_example(source):
            return load_dataset(source, choices, like)
        data, notes = resolve_table(example(source), source, choices, like)
    warn(*notes, source=source)
    return data


def load(source: str, args: argparse.Namespace) -> Dataset:
    return _load_data(source, choices_of(args), None)


def load_test(source: str, args: argparse.Namespace, train: Dataset) -> Dataset:
    """A test set for `train`. Two ARFF files must declare the same header, as Weka demands."""
    from wekabridge.evaluation.protocols import checked_test
    from wekabridge.formats.registry import beside

    names = [source, *as_list(getattr(args, "data", None))]
    choices = beside(source, names[-1], choices_of(args))
    strict = all(is_example(name) or name.lower().endswith((".arff", ".arff.gz")) for name in names)
    with blamed_on(source):
        if strict:
            return checked_test(train, _load_data(source, choices, None))
        return checked_test(train, _load_data(source, replace(choices, class_attribute=None), train.header()))

"""The arguments that several commands share, and the data that they name."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekabridge.errors import DataError, FormatError

if TYPE_CHECKING:
    from wekabridge.data.dataset import Dataset

DATA_HELP = "an ARFF file, or the name of a bundled example such as iris"


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--class",
        dest="class_name",
        metavar="NAME",
        help="the class attribute, by name or by number from 1 (default: last)",
    )
    parser.add_argument("--encoding", help="of the files, if it is not UTF-8, UTF-16 or Windows-1252")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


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
    from wekabridge.evaluation.protocols import checked_test

    protocol = {name: getattr(args, name) for name in ("folds", "split", "seed", "preserve_order")}
    if args.test is not None:
        with blamed_on(args.test):
            protocol["test"] = checked_test(data, load(args.test, args))
    return protocol


def _is_example(source: str) -> bool:
    """A bare name that is no file's. An example's own name may hold a dot, as in weather.nominal."""
    path = Path(source)
    return source == path.name and not path.is_file() and path.suffix in ("", ".nominal", ".numeric")


def name_of(source: str) -> str:
    """The file's name without its extension."""
    if _is_example(source):
        return source
    path = Path(source)
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def load(source: str, args: argparse.Namespace) -> Dataset:
    from wekabridge.formats.examples import example
    from wekabridge.formats.registry import read

    with blamed_on(source):
        data = example(source) if _is_example(source) else read(source, encoding=args.encoding)
        if args.class_name is None:
            return data
        numbers = {"first": 0, "last": -1} | {str(i + 1): i for i in range(len(data.attributes))}
        named = any(attribute.name == args.class_name for attribute in data.attributes)
        return data.with_class(args.class_name if named else numbers.get(args.class_name, args.class_name))


@contextmanager
def blamed_on(source: str) -> Iterator[None]:
    """Name the file in errors about its data."""
    try:
        yield
    except FormatError:
        raise
    except DataError as error:
        raise FormatError(str(error), source) from None

"""The tables that `filter` and `select` write."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from wekabridge.cli.inputs import input_files_of
from wekabridge.errors import warn

if TYPE_CHECKING:
    from wekabridge.data.dataset import Dataset
    from wekabridge.formats.registry import Format


def formats_of(names: list[str], args: argparse.Namespace) -> dict[str, Format]:
    """The format of each output. One that must not be written is refused before any work."""
    from wekabridge.formats.registry import check_data_outputs, format_of

    formats = {name: format_of(Path(name), "arff" if name == "-" else None) for name in names}
    outputs = [(Path(name), formats[name]) for name in names]
    check_data_outputs(outputs, inputs=input_files_of(args), overwrite=args.overwrite)
    return formats


def write_tables(tables: dict[str, Dataset], formats: dict[str, Format], args: argparse.Namespace) -> None:
    """Whatever a format would refuse is found before any file is written."""
    from wekabridge.formats.registry import prepare_output, store

    ready = {
        name: prepare_output(table, Path(name), formats[name], args.lose) for name, table in tables.items()
    }
    for name, (table, notes) in ready.items():
        store(table, name, formats[name], None, args.overwrite)
        warn(*notes, source=name)

"""Comma-separated values. Reading needs pyarrow and writing needs Numba, so each is imported on use."""

from __future__ import annotations

from typing import TYPE_CHECKING, BinaryIO

from wekabridge.data.dataset import Dataset
from wekabridge.formats.inference.choices import Choices
from wekabridge.formats.inference.export import table_losses

if TYPE_CHECKING:
    from wekabridge.formats.inference.sheet import Sheet


def read_table(content: bytes, source: str, choices: Choices, separator: str = ",") -> Sheet:
    from wekabridge.formats.csv.reader import read_sheet

    return read_sheet(content, source, choices, separator)


def write(data: Dataset, stream: BinaryIO, separator: str = ",") -> None:
    from wekabridge.formats.csv.writer import write_separated

    write_separated(data, stream, separator)


def losses(data: Dataset) -> dict[str, str]:
    return table_losses(data, lambda text: not text.strip())

"""Weka's attribute-relation file format."""

from typing import BinaryIO

from wekabridge.data.dataset import Dataset
from wekabridge.formats.arff.reader import loads, read_utf8, utf8_of
from wekabridge.formats.arff.writer import chunks, dumps

__all__ = ["dumps", "loads", "losses", "read", "read_utf8", "utf8_of", "write"]


def read(content: bytes, source: str, encoding: str | None) -> Dataset:
    return read_utf8(utf8_of(content, source, encoding), source)


def write(data: Dataset, stream: BinaryIO) -> None:
    stream.writelines(chunks(data))


def losses(data: Dataset) -> dict[str, str]:
    """ARFF holds all that a Dataset does."""
    return {}

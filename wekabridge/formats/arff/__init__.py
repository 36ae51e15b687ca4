"""Weka's attribute-relation file format."""

from typing import BinaryIO

from wekabridge.data.dataset import Dataset
from wekabridge.formats.arff.reader import loads
from wekabridge.formats.arff.writer import chunks, dumps
from wekabridge.formats.files import decoded

__all__ = ["dumps", "loads", "read", "write"]


def read(content: bytes, source: str, encoding: str | None) -> Dataset:
    return loads(decoded(content, source, encoding), source)


def write(data: Dataset, stream: BinaryIO) -> None:
    stream.writelines(chunks(data))

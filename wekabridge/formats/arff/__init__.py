"""Weka's attribute-relation file format."""

from wekabridge.data.dataset import Dataset
from wekabridge.formats.arff.reader import loads
from wekabridge.formats.files import decoded

__all__ = ["loads", "read"]


def read(content: bytes, source: str, encoding: str | None) -> Dataset:
    return loads(decoded(content, source, encoding), source)

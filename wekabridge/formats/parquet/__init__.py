"""Parquet, with the header in the file's metadata."""

from wekabridge.formats.parquet.reader import read_table
from wekabridge.formats.parquet.writer import losses, write

__all__ = ["losses", "read_table", "write"]

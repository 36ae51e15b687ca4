"""Workbooks."""

from wekabridge.formats.excel.reader import read_table
from wekabridge.formats.excel.writer import losses, write

__all__ = ["losses", "read_table", "write"]

"""The generator that Weka seeds from the text of one training row."""

from typing import Any

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.dates import format_date
from wekabridge.javalike.hashing import string_hash
from wekabridge.javalike.numbers import decimal_text
from wekabridge.javalike.random import generator, next_below
from wekabridge.javalike.text import quote


def _cell_text(data: Dataset, column: int, cell: float) -> str:
    attribute = data.attributes[column]
    if cell != cell:
        return "?"
    if attribute.type == "numeric":
        return decimal_text(cell, 6)
    if attribute.type == "date":
        return quote(format_date(cell, attribute.date_format))
    value: Any = data.pools.get(column, attribute.values)[int(cell)]
    if attribute.type == "relational":
        value = "\n".join(_weighted_row_text(value, row) for row in range(len(value)))
    return quote(value)


def _weighted_row_text(data: Dataset, row: int) -> str:
    weight = data.weights[row]
    return _row_text(data, row) + ("" if weight == 1 else f",{{{decimal_text(weight, 6)}}}")


def _row_text(data: Dataset, row: int) -> str:
    is_dense = isinstance(data.cells, np.ndarray)
    cells = data.cells[row] if is_dense else data.take(slice(row, row + 1)).matrix[0]
    if not data.sparse_rows[row]:
        return ",".join(_cell_text(data, column, cell) for column, cell in enumerate(cells.tolist()))
    columns = np.flatnonzero(cells).tolist()
    stored = (f"{column} {_cell_text(data, column, cells[column])}" for column in columns)
    return f"{{{','.join(stored)}}}"


def row_generator(data: Dataset, members: Ints, seed: int) -> Ints:
    """The generator that is seeded from the text of one row, which is drawn among `members`."""
    row = members[next_below(generator(seed), len(members))]
    return generator(string_hash(_row_text(data, row)) + seed)

"""A random tree's generator, which Weka seeds from the text of one training row."""

from collections.abc import Sequence

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.dates import format_date
from wekabridge.javalike.numbers import decimal_text
from wekabridge.javalike.random import generator, next_below
from wekabridge.javalike.text import quote, string_hash


def _cell_text(attribute: Attribute, cell: float) -> str:
    if cell != cell:
        return "?"
    if attribute.type == "numeric":
        return decimal_text(cell, 6)
    if attribute.type == "date":
        return quote(format_date(cell, attribute.date_format))
    return quote(attribute.values[int(cell)])


def _row_text(attributes: Sequence[Attribute], cells: Floats, sparse: bool) -> str:
    if not sparse:
        return ",".join(map(_cell_text, attributes, cells.tolist()))
    stored = (f"{i} {_cell_text(attributes[i], cells[i])}" for i in np.flatnonzero(cells).tolist())
    return f"{{{','.join(stored)}}}"


def tree_generator(data: Dataset, members: Ints, seed: int) -> Ints:
    row = members[next_below(generator(seed), len(members))]
    cells = (
        data.cells[row] if isinstance(data.cells, np.ndarray) else data.take(slice(row, row + 1)).matrix[0]
    )
    return generator(string_hash(_row_text(data.attributes, cells, data.sparse_rows[row])) + seed)

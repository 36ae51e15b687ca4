"""Where a native filter's output first differs from Weka's."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from wekabridge.comparison.differences import normal_model_text
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.filters.cells import row_blocks


def _normal(attribute: Attribute | None) -> Any:
    """With the same digits in its labels under any Java."""
    return attribute and replace(attribute, values=tuple(map(normal_model_text, attribute.values)))


def _declaration(attribute: Attribute | None) -> str:
    if attribute is None:
        return "absent"
    kind = f"{{{', '.join(attribute.values)}}}" if attribute.type == "nominal" else attribute.type
    weight = "" if attribute.weight == 1 else f" of weight {attribute.weight!r}"
    return f"{attribute.name} {kind:.2000}{weight}"


def _with_comparable_cells(data: Dataset) -> Dataset:
    """A string's cell is an index into its table's own pool, so it becomes a number made from its text."""
    if not data.pools:
        return data
    cells = data.to_numpy()
    for column in data.pools:
        known, decode = ~np.isnan(cells[:, column]), data.decoder(column)
        texts = (repr(decode(cell)).encode() for cell in cells[known, column].tolist())
        cells[known, column] = [int.from_bytes(hashlib.sha256(text).digest()[:6]) for text in texts]
    return data.replace(cells=cells)


def _bits(cells: Any) -> Any:
    """All NaNs are alike, and 0 is not -0."""
    return np.where(np.isnan(cells), np.nan, cells).view(np.int64)


def _shown(data: Dataset, row: int, column: int) -> str:
    cell = float(data.take(slice(row, row + 1)).matrix[0, column])
    return "missing" if cell != cell else f"{data.decoder(column)(cell)!r:.200}"


def _differences(ours: Dataset, theirs: Dataset) -> Iterator[tuple[str, Any, Any]]:
    for number, (one, other) in enumerate(zip_longest(ours.attributes, theirs.attributes), 1):
        if one != other and _normal(one) != _normal(other):
            yield f"attribute {number}", _declaration(one), _declaration(other)
    if ours.class_index != theirs.class_index:
        yield "the class", ours.class_attribute.name, theirs.class_attribute.name
    if len(ours) != len(theirs):
        yield "the number of rows", len(ours), len(theirs)
    mine, wekas = (_with_comparable_cells(side) for side in (ours, theirs))
    for rows, block in row_blocks(mine):
        for row, column in np.argwhere(_bits(block) != _bits(wekas.take(rows).matrix)):
            row += rows.start or 0
            place = f"'{ours.attributes[column].name}' in row {row + 1}"
            yield place, _shown(ours, row, column), _shown(theirs, row, column)
    for row in np.flatnonzero(_bits(ours.weights) != _bits(theirs.weights)):
        yield f"the weight of row {row + 1}", repr(float(ours.weights[row])), repr(float(theirs.weights[row]))
    for row in np.flatnonzero(ours.sparse_rows != theirs.sparse_rows):
        yield f"row {row + 1}", *(("sparse", "dense") if ours.sparse_rows[row] else ("dense", "sparse"))
    if ours.relation != theirs.relation:
        yield "the relation's name", ours.relation, theirs.relation


def first_table_difference(ours: Dataset, theirs: Dataset) -> str | None:
    """In the header, and then in the cells row by row, to the last bit."""
    found = next(_differences(ours, theirs), None)
    return found and f"{found[0]} is {found[1]}, where Weka's is {found[2]}"


def table_digest(data: Dataset) -> str:
    """It is the same for two tables that do not differ, however they are held."""
    declared = [(a.name, a.type, _normal(a).values, float(a.weight)) for a in data.attributes]
    digest = hashlib.sha256(json.dumps([data.relation, declared, data.class_index]).encode())
    for _, block in row_blocks(_with_comparable_cells(data)):
        digest.update(_bits(block).astype("<i8").tobytes())
    digest.update(_bits(data.weights).astype("<i8").tobytes() + data.sparse_rows.tobytes())
    return digest.hexdigest()[:16]

"""Data sets to and from the dictionaries of liac-arff.

What liac-arff has no place for is an extension here: the type `DATE pattern`, and the keys `weights` and
`attribute_weights`, which are there only if a weight is not 1.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from wekabridge.data.attribute import DEFAULT_DATE_FORMAT, Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.columns import Column, is_missing, label_text
from wekabridge.data.frames.tables import is_sparse, row_weights
from wekabridge.data.validation import check_dataset
from wekabridge.errors import DataError
from wekabridge.formats.inference.export import dense_parts
from wekabridge.formats.words import Reader, Row, TableBuilder, declare_attribute

NUMERIC_TYPES = ("NUMERIC", "REAL", "INTEGER")

_NUMBERS = (float, int, np.number, np.bool_)


def _type_of(attribute: Attribute, word: str) -> str | list[str]:
    if attribute.type == "relational":
        raise DataError(
            f"{attribute.name} is relational, which a dictionary cannot hold. Use wekabridge.read."
        )
    if attribute.type == "nominal":
        return list(attribute.values)
    return f"DATE {attribute.date_format}" if attribute.type == "date" else word.upper()


def header_of(data: Dataset, type_words: Sequence[str] | None = None) -> dict[str, Any]:
    """The dictionary without its rows. `type_words` are the types as a file spelled them."""
    words = type_words or [attribute.type for attribute in data.attributes]
    attributes = [(a.name, _type_of(a, word)) for a, word in zip(data.attributes, words, strict=True)]
    result: dict[str, Any] = {"description": "", "relation": data.relation, "attributes": attributes}
    if np.any(data.weights != 1):
        result["weights"] = data.weights.tolist()
    if any(a.weight != 1 for a in data.attributes):
        result["attribute_weights"] = [a.weight for a in data.attributes]
    return result


def _whole(cell: float) -> float:
    return int(cell) if cell.is_integer() else cell


def _decoders(data: Dataset, header: Mapping[str, Any], encode_nominal: bool) -> list[Callable[[float], Any]]:
    return [
        _whole if kind == "INTEGER" or (encode_nominal and isinstance(kind, list)) else data.decoder(column)
        for column, (_, kind) in enumerate(header["attributes"])
    ]


def sparse_rows(data: Dataset, header: Mapping[str, Any], encode_nominal: bool) -> Iterator[dict[int, Any]]:
    decoders = _decoders(data, header, encode_nominal)
    for stored in data.stored_rows():
        yield {i: None if cell != cell else decoders[i](cell) for i, cell in stored.items()}


def dense_rows(data: Dataset, header: Mapping[str, Any], encode_nominal: bool) -> Iterator[list[Any]]:
    decoders = _decoders(data, header, encode_nominal)
    for part in dense_parts(data, 200_000):
        matrix = part.matrix
        table, missing = matrix.astype(object), np.isnan(matrix)
        for column, decode in enumerate(decoders):
            if decode is not float:
                known = ~missing[:, column]
                table[known, column] = [decode(cell) for cell in matrix[known, column].tolist()]
        table[missing] = None
        yield from table.tolist()


def to_dictionary(data: Dataset) -> dict[str, Any]:
    """The data as liac-arff's dictionary. Rows are lists, or dictionaries by column if all are sparse."""
    check_dataset(data)
    header = header_of(data)
    if len(data) and data.sparse_rows.all():
        first_strings = {column: pool[0] for column, pool in data.pools.items() if pool and pool[0]}
        rows = sparse_rows(data.replace(cells=data.to_scipy()), header, False)
        return header | {"data": [first_strings | row for row in rows]}
    return header | {"data": list(dense_rows(data, header, False))}


def _attribute(entry: Any) -> Attribute:
    match entry:
        case (str(name), str(kind)):
            word, _, pattern = kind.partition(" ")
            if word.upper() == "DATE":
                return declare_attribute(name, "date", date_format=pattern or DEFAULT_DATE_FORMAT)
            if kind.upper() in (*NUMERIC_TYPES, "STRING"):
                return Attribute(name, "string" if kind.upper() == "STRING" else "numeric")
        case (str(name), list(labels) | tuple(labels)):
            return declare_attribute(name, "nominal", values=[str(label) for label in labels])
    raise DataError(
        f"{entry!r:.80} is not an attribute. Give a name, and a list of labels or one of "
        "NUMERIC, REAL, INTEGER, STRING and DATE."
    )


def _value_reader(attribute: Attribute, read: Reader) -> Reader:
    """A reader of Python's values, from one of words.

    As in liac-arff, any value may be given as its text, and '' or ? where it cannot be text is missing.
    """
    codes, kind = {label: code for code, label in enumerate(attribute.values)}, attribute.type

    def cell(value: Any) -> float:
        if isinstance(value, str):
            if value in codes:
                return codes[value]
            return math.nan if value in ("", "?") and kind != "string" else read(value)
        if kind == "numeric" and isinstance(value, _NUMBERS):
            if isinstance(value, int | np.integer) and float(Decimal(int(value))) != int(value):
                raise DataError(f"{attribute.name} would lose a digit of {value}. Declare it STRING.")
            return float(value)
        if is_missing(value):
            return math.nan
        if kind == "date":
            return float(Column(attribute.name, np.array([value], object)).dates()[0])
        return read(str(value) if kind == "string" or str(value) in codes else label_text(value))

    return cell


def _row(row: Any) -> Row:
    if isinstance(row, Mapping):
        if not all(isinstance(column, int | np.integer) for column in row):
            raise DataError("the keys of a sparse row must be the numbers of its columns, from 0.")
        return Row(list(row), list(row.values()))
    if isinstance(row, str) or not isinstance(row, Iterable):
        raise DataError(f"expected a list of values, found {row!r:.60}.")
    return Row(None, list(row))


def from_dictionary(dictionary: Mapping[str, Any]) -> Dataset:
    """The data in a dictionary. Rows may be lists, dictionaries by column, or a SciPy sparse matrix."""
    if not isinstance(dictionary.get("relation"), str) or not dictionary.get("attributes"):
        raise DataError('the dictionary needs a name under "relation" and a list under "attributes".')
    attributes = [_attribute(entry) for entry in dictionary["attributes"]]
    table, rows = TableBuilder(dictionary["relation"], attributes, _value_reader), dictionary.get("data", ())
    table.add_each(Dataset.from_scipy(rows).stored_rows() if is_sparse(rows) else rows, _row)
    data = table.take()
    if (weights := row_weights(dictionary.get("attribute_weights"), len(attributes))) is not None:
        attributes = [replace(a, weight=w) for a, w in zip(attributes, weights.tolist(), strict=True)]
    return data.replace(attributes=attributes, weights=row_weights(dictionary.get("weights"), len(data)))

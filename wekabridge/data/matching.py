"""Fitting new rows to the header that a model was trained on."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Floats, codes_of
from wekabridge.data.attribute import Attribute
from wekabridge.data.column_matching import input_places, may_be_class
from wekabridge.data.dataset import Dataset, as_dataset
from wekabridge.data.frames.attrs import notes_of
from wekabridge.data.frames.columns import Column, date_number, is_frame, label_text, look_up_cells
from wekabridge.data.frames.from_frames import Encoded, as_noted, bags, strings
from wekabridge.data.frames.gathering import few_rows, label_column, plain_cells, stack_columns
from wekabridge.data.frames.tables import (
    as_table,
    column_at,
    column_names_of,
    default_names,
    is_sparse,
    names_of,
    texts_as_column,
    with_column,
)
from wekabridge.data.header_differences import attribute_difference
from wekabridge.data.labels import find_labels, match_labels
from wekabridge.data.validation import check_dataset
from wekabridge.errors import DataError, warn
from wekabridge.javalike.dates import parse_date


class _Inputs:
    """What a header asks of a table, worked out once."""

    def __init__(self, header: Dataset) -> None:
        self.features = _features(header)
        self.names = [a.name for a in self.features]
        self.all_numeric = all(a.type == "numeric" for a in self.features)
        self.codes = [
            {label: code for code, label in enumerate(a.values)} if a.type == "nominal" else None
            for a in self.features
        ]


_INPUTS: WeakKeyDictionary[Dataset, _Inputs] = WeakKeyDictionary()


def conform(X: Any, header: Dataset) -> Dataset:
    """The rows of `X` under `header`, with the class missing.

    Columns and labels are matched by name, and a label that the header lacks is missing. A table
    with no names gives the attributes other than the class, in order.
    """
    takes_one_text = len(header.attributes) == 2 and _features(header)[0].type == "string"
    if takes_one_text and (column := texts_as_column(X)) is not None:
        X = column
    rows = _from_dataset(X, header) if isinstance(X, Dataset) else _from_table(as_table(X), header)
    return without_marked_numbers(rows, header.origin.missing_numbers)


def checked_rows(data: Dataset, header: Dataset) -> Dataset:
    """New rows under their own attributes, once they are safe for compiled code."""
    check_dataset(data)
    return without_marked_numbers(data, header.origin.missing_numbers)


def without_marked_numbers(data: Dataset, marks: list[float]) -> Dataset:
    """The data with a missing value wherever a numeric attribute holds one of the marks."""
    if not marks:
        return data
    numeric = np.array([attribute.type == "numeric" for attribute in data.attributes])
    if isinstance(data.cells, np.ndarray) or 0 in marks:
        matrix = data.matrix
        return data.replace(cells=np.where(np.isin(matrix, marks) & numeric, np.nan, matrix))
    cells = data.cells.copy()
    cells.data[np.isin(cells.data, marks) & numeric[cells.indices]] = np.nan
    return data.replace(cells=cells)


def _from_table(table: Any, header: Dataset) -> Dataset:
    inputs = _INPUTS.get(header) or _INPUTS.setdefault(header, _Inputs(header))
    places: Sequence[int] = range(len(inputs.names))
    if is_frame(table):
        if (names := names_of(table)) != inputs.names:
            places = input_places(names, column_names_of(table), header)
    else:
        if table.shape[1] != len(places):
            places = input_places(default_names(table.shape[1]), "none", header)
        if inputs.all_numeric and table.dtype.kind in "iufb":
            return _from_numbers(table, header)
        table = table.toarray() if is_sparse(table) else table
    few = few_rows(table)
    if few is not None and inputs.all_numeric and few.dtype.kind in "iufb":
        return _from_numbers(few if isinstance(places, range) else few[:, places], header)
    rows = _from_columns(table, few, places, inputs, header)
    if isinstance(table, np.ndarray) and table.dtype.kind == "f":
        _note_possible_indices(table, rows)
    return rows


def _from_numbers(matrix: Any, header: Dataset) -> Dataset:
    cells = with_column(matrix, header.class_index, np.full(matrix.shape[0], np.nan))
    return Dataset(header.relation, header.attributes, cells, class_index=header.class_index)


def _from_columns(table: Any, few: Any, places: Sequence[int], inputs: _Inputs, header: Dataset) -> Dataset:
    n_rows, values = table.shape[0], None if few is None else few.T.tolist()
    columns: list[Any] = []
    pools = {}
    for at, (place, attribute, codes) in enumerate(zip(places, inputs.features, inputs.codes, strict=True)):
        is_plain = attribute.type in ("numeric", "nominal")
        if values and is_plain and (cells := plain_cells(values[place], codes)):
            columns.append(cells)
            continue
        column = (column_at if codes is None else label_column)(table, place, attribute.name)
        if attribute.type == "numeric" and column.categories is None and column.values.dtype.kind in "iufb":
            columns.append(column.values)
            continue
        if attribute.type == "string":
            column = as_noted(column, notes_of(table))
        matched = _match_column(column, attribute, header)
        columns.append(matched.cells)
        if matched.pool is not None:
            pools[at + (at >= header.class_index)] = matched.pool
    columns.insert(header.class_index, np.full(n_rows, np.nan))
    matrix = stack_columns(columns, n_rows)
    return Dataset(header.relation, header.attributes, matrix, class_index=header.class_index, pools=pools)


def _note_possible_indices(given: Floats, rows: Dataset) -> None:
    """Warn of numbers that could be the indices that `to_numpy` gives, and pass for labels such as 1, 2."""
    matched = np.delete(rows.matrix, rows.class_index, axis=1)
    for attribute, numbers, codes in zip(_features(rows), given.T, matched.T, strict=True):
        if attribute.values and np.any(np.abs(numbers - codes) > 0):
            known = numbers[~np.isnan(numbers)]
            if np.isin(known, range(len(attribute.values))).all():
                warn(
                    f"The numbers in {attribute.name} are read as labels, though they could be the indices "
                    "that to_numpy() gives. To leave no doubt, pass the Dataset or a frame."
                )


def _features(header: Dataset) -> tuple[Attribute, ...]:
    return header.attributes[: header.class_index] + header.attributes[header.class_index + 1 :]


def _from_dataset(data: Dataset, header: Dataset) -> Dataset:
    check_dataset(data)
    if data.attributes == header.attributes:
        return data.replace(cells=_without_class(data, header.class_index), class_index=header.class_index)

    def own_class(_: list[int]) -> int | None:
        codes, levels = dataset_column(data, data.class_index).levels()
        classes = texts_of_levels(levels[np.unique(codes[codes >= 0])])
        return data.class_index if may_be_class(classes, header) else None

    places = input_places(data.names, data.origin.column_names, header, class_among=own_class)
    dense = data.replace(cells=data.matrix)
    columns = [_recode_column(dense, *pair, header) for pair in zip(places, _features(header), strict=True)]
    columns.insert(header.class_index, Encoded(header.class_attribute, np.full(len(data), np.nan)))
    kept = {"weights": data.weights, "sparse_rows": data.sparse_rows}
    return Dataset.from_columns(header.relation, columns, class_index=header.class_index, **kept)


def _without_class(data: Dataset, class_index: int) -> Any:
    if is_sparse(data.cells):
        others = np.delete(np.arange(len(data.attributes)), class_index)
        return with_column(data.cells[:, others], class_index, np.full(len(data), np.nan))
    cells = data.to_numpy()
    cells[:, class_index] = np.nan
    return cells


def dataset_column(data: Dataset, index: int) -> Column:
    """An attribute of numbers, dates, labels or strings, as if a user had given its values."""
    attribute, cells = data.attributes[index], data.column(index)
    if attribute.type in ("numeric", "date"):
        return Column(attribute.name, cells)
    texts = np.array(data.pools.get(index, attribute.values), object)
    return Column(attribute.name, codes_of(cells), texts, marks=frozenset())


def _recode_column(data: Dataset, index: int, attribute: Attribute, header: Dataset) -> Encoded:
    """A column of another Dataset as `attribute`."""
    given = data.attributes[index]
    if "relational" in (given.type, attribute.type) and attribute.name not in header.origin.ignored:
        return _as_bags(Encoded(given, data.column(index), data.pools.get(index)), attribute)
    return _match_column(replace(dataset_column(data, index), name=attribute.name), attribute, header)


def _as_bags(given: Encoded, attribute: Attribute) -> Encoded:
    if difference := attribute_difference(attribute, given.attribute):
        raise DataError(difference)
    return given._replace(attribute=attribute)


def _match_column(column: Column, attribute: Attribute, header: Dataset) -> Encoded:
    if attribute.name in header.origin.ignored:
        return Encoded(attribute, np.full(len(column.values), np.nan))
    marks = (column.marks | set(header.origin.missing) - {""}) - {label.strip() for label in attribute.values}
    column = replace(column, marks=marks)
    if attribute.type == "numeric":
        return Encoded(attribute, column.numbers())
    if attribute.type == "nominal":
        return Encoded(attribute, _label_cells(column, attribute, header.origin.missing_numbers))
    if attribute.type == "date":
        return Encoded(attribute, _date_cells(column, attribute.date_format))
    if attribute.type == "string":
        return strings(column)._replace(attribute=attribute)
    given = bags(column, attribute.attributes)
    return _as_bags(given._replace(pool=list(map(as_dataset, given.pool or ()))), attribute)


def _date_cells(column: Column, pattern: str) -> Floats:
    """A column's dates. Text is in the header's pattern or in ISO form, and numbers are milliseconds."""

    def parse(text: str) -> float:
        try:
            return parse_date(text, pattern)
        except DataError:
            return date_number(datetime.fromisoformat(text))

    cells = column.dates(parse)
    known = cells[~np.isnan(cells)]
    too_small = len(known) and ((known > 9_999) & (known < 1e8)).all()  # to be milliseconds
    if column.content() == "numeric" and "y" in pattern and too_small:
        raise DataError(
            f"{column.name} holds numbers such as {known[0]:.0f}, but dates are expected. Convert them."
        )
    return cells


def texts_of_levels(levels: Any) -> list[str]:
    return [label_text(level) if isinstance(level, bytes) else str(level) for level in levels]


def _label_cells(column: Column, attribute: Attribute, marked_numbers: list[float]) -> Floats:
    codes, levels = column.levels()
    texts, by_text = texts_of_levels(levels), {label: code for code, label in enumerate(attribute.values)}
    if all(text in by_text for text in texts):
        return look_up_cells(codes, [by_text[text] for text in texts])
    counts = np.bincount(codes[codes >= 0], minlength=len(texts))
    if levels.dtype.kind in "iuf":
        counts[np.isin(levels, marked_numbers)] = 0
    cells, _, notes = match_labels(texts, counts.tolist(), attribute)
    warn(*notes)
    return look_up_cells(codes, cells)


def class_codes(column: Column, labels: NDArray[Any]) -> Floats:
    """The index of each row's class among a model's labels: -1 if it is none of them, and NaN if missing."""
    texts = tuple(map(label_text, labels))
    codes, levels = replace(column, marks=column.marks - set(texts)).levels()
    if len(levels) and isinstance(levels[0], str | bytes) != isinstance(labels[0], str | bytes):
        counts = np.bincount(codes[codes >= 0], minlength=len(levels)).tolist()
        match_labels(texts_of_levels(levels), counts, Attribute(column.name, "nominal", texts))  # or raise
    found = find_labels(texts_of_levels(levels), texts)
    if max(found, default=0) < 0:
        warn(f"No value of {column.name}, such as {levels[0]!r}, is a label such as {labels[0]!r}.")
    return look_up_cells(codes, found)

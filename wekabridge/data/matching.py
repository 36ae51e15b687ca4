"""Fitting new rows to the header that a model was trained on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Floats, codes_of
from wekabridge.data.attribute import Attribute
from wekabridge.data.column_matching import input_places, may_be_class
from wekabridge.data.dataset import Dataset, as_dataset
from wekabridge.data.frames.attrs import notes_of
from wekabridge.data.frames.columns import Column, date_number, is_frame, label_text, look_up_cells
from wekabridge.data.frames.from_frames import Encoded, as_noted, bags, strings
from wekabridge.data.frames.gathering import (
    few_rows,
    label_column,
    plain_array,
    plain_cells,
    rearrange_cells,
    sparse_column,
    stack_columns,
)
from wekabridge.data.frames.tables import (
    as_table,
    column_at,
    default_names,
    is_sparse,
    texts_as_column,
    with_column,
)
from wekabridge.data.header_differences import attribute_difference
from wekabridge.data.header_inputs import HeaderInputs, inputs_of
from wekabridge.data.labels import find_labels, match_labels
from wekabridge.data.validation import check_dataset
from wekabridge.errors import DataError, warn
from wekabridge.javalike.dates import parse_date


def conform(X: Any, header: Dataset) -> Dataset:
    """The rows of `X` under `header`, with the class missing.

    Columns and labels are matched by name, and a label that the header lacks is missing. A table
    with no names gives the attributes other than the class, in order.
    """
    inputs, row = inputs_of(header), X[0] if type(X) is list and len(X) == 1 else X
    if inputs.is_one_text and (column := texts_as_column(X)) is not None:
        rows = _from_table(column, inputs, header)
    elif type(row) is dict and (cells := inputs.plain_dict(row, header)) is not None:
        rows = _under(header, cells)
    elif isinstance(X, Dataset):
        rows = _from_dataset(X, header)
    else:
        rows = _from_table(as_table(X), inputs, header)
    return without_marked_numbers(rows, header.origin.missing_numbers) if header.origin.missing else rows


def _under(header: Dataset, cells: Any) -> Dataset:
    return Dataset(header.relation, header.attributes, cells, class_index=header.class_index)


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


def _from_table(table: Any, inputs: HeaderInputs, header: Dataset) -> Dataset:
    places, is_array = inputs.in_order, isinstance(table, np.ndarray)
    if not is_array and is_frame(table):
        places = inputs.places_in(table, header)
    else:
        if table.shape[1] != len(inputs.names):
            input_places(default_names(table.shape[1]), "none", header)  # which refuses it
        if inputs.all_numeric and table.dtype.kind in "iufb":
            return _under(header, with_column(table, header.class_index, np.nan))
        if not is_array:
            return _from_sparse(table, inputs, header)
    few = few_rows(table)
    if few is not None and inputs.all_numeric and few.dtype.kind in "iufb" and not header.origin.ignored:
        numbers = few if places is inputs.in_order else few[:, places.inputs]
        return _under(header, with_column(numbers, header.class_index, np.nan))
    values = None if few is None else few.tolist()
    plain = [inputs.plain_row(list(row), places) for row in values or ()]
    if plain and None not in plain and (cells := plain_array(plain)) is not None:
        return _under(header, cells)
    rows = _from_columns(table, values, places.inputs, inputs, header)
    if is_array and table.dtype.kind == "f":
        for at, attribute in enumerate(inputs.features):
            _note_possible_indices(attribute, table[:, at], rows.column(at + (at >= header.class_index)))
    return rows


def _from_columns(
    table: Any, few: list[list[Any]] | None, places: Sequence[int], inputs: HeaderInputs, header: Dataset
) -> Dataset:
    """`few` are the table's rows, if it is short."""
    n_rows, columns, pools = table.shape[0], list[Any](), {}
    for at, (place, attribute, codes) in enumerate(zip(places, inputs.features, inputs.codes, strict=True)):
        if inputs.ignored[at]:
            columns.append(np.full(n_rows, np.nan))
            continue
        if few and attribute.type in ("numeric", "nominal"):
            cells = plain_array(plain_cells([row[place] for row in few], repeat(codes)))
            if cells is not None:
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


def _note_possible_indices(attribute: Attribute, numbers: Floats, codes: Floats) -> None:
    """Warn of numbers that could be the indices that `to_numpy` gives, and pass for labels such as 1, 2."""
    if attribute.values and np.any(np.abs(numbers - codes) > 0):
        known = numbers[~np.isnan(numbers)]
        if np.isin(known, range(len(attribute.values))).all():
            warn(
                f"The numbers in {attribute.name} are read as labels, though they could be the indices "
                "that to_numpy() gives. To leave no doubt, pass the Dataset or a frame."
            )


def _rearranged(
    cells: Any, places: Sequence[int], header: Dataset, recode: Callable[[int, Attribute], Encoded | None]
) -> Dataset:
    """Dense or CSC cells under a header. `recode` gives the column at a place, if it must change."""
    held = (lambda column: column) if isinstance(cells, np.ndarray) else sparse_column
    changed, pools = {header.class_index: held(np.full(cells.shape[0], np.nan))}, {}
    places = [*places[: header.class_index], 0, *places[header.class_index :]]
    for at, (place, attribute) in enumerate(zip(places, header.attributes, strict=True)):
        if at != header.class_index and (column := recode(place, attribute)):
            changed[at] = held(column.cells)
            if column.pool is not None:
                pools[at] = column.pool
    return _under(header, rearrange_cells(cells, places, changed)).replace(pools=pools)


def _from_sparse(table: Any, inputs: HeaderInputs, header: Dataset) -> Dataset:
    """A SciPy matrix, for a header that has more than numbers."""
    cells = table.tocsc(copy=True)
    cells.sum_duplicates()

    def recode(place: int, attribute: Attribute) -> Encoded | None:
        stored = cells.data[cells.indptr[place] : cells.indptr[place + 1]]
        if attribute.type == "numeric" or _are_own_codes([0, *stored.tolist()], inputs.codes[place]):
            return None
        numbers = cells[:, [place]].toarray().ravel()
        column = _match_column(Column(attribute.name, numbers), attribute, header)
        if numbers.dtype.kind == "f":
            _note_possible_indices(attribute, numbers, column.cells)
        return column

    return _rearranged(cells, inputs.in_order.inputs, header, recode)


def _are_own_codes(numbers: list[Any], codes: Mapping[str, int] | None) -> bool:
    """Whether each number spells the label of that index, as with the labels 0 and 1."""
    return codes is not None and all(codes.get(label_text(number)) == number for number in set(numbers))


def _from_dataset(data: Dataset, header: Dataset) -> Dataset:
    check_dataset(data)
    if data.attributes == header.attributes:
        return data.replace(cells=_without_class(data, header.class_index), class_index=header.class_index)

    def own_class(_: list[int]) -> int | None:
        codes, levels = dataset_column(data, data.class_index).levels()
        classes = texts_of_levels(levels[np.unique(codes[codes >= 0])])
        return data.class_index if may_be_class(classes, header) else None

    places = input_places(data.names, data.origin.column_names, header, class_among=own_class)
    by_column = data if isinstance(data.cells, np.ndarray) else data.replace(cells=data.cells.tocsc())
    rows = _rearranged(by_column.cells, places, header, partial(_recode_column, by_column, header))
    return rows.replace(weights=data.weights, sparse_rows=data.sparse_rows)


def _without_class(data: Dataset, class_index: int) -> Any:
    if is_sparse(data.cells):
        others = np.delete(np.arange(len(data.attributes)), class_index)
        return with_column(data.cells[:, others], class_index, np.nan)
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


def _recode_column(data: Dataset, header: Dataset, index: int, attribute: Attribute) -> Encoded | None:
    """A column of another Dataset as `attribute`, or None if its cells are that already."""
    given = data.attributes[index]
    is_same = (given.type, given.values) == (attribute.type, attribute.values)
    if is_same and given.type in ("numeric", "nominal") and attribute.name not in header.origin.ignored:
        return None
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

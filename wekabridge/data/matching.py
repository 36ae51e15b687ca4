"""Fitting new rows to the header that a model was trained on."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from wekabridge.arrays import Floats, codes_of
from wekabridge.data.attribute import Attribute
from wekabridge.data.columns import Column, is_frame, label_text, looked_up
from wekabridge.data.dataset import Dataset
from wekabridge.data.from_frames import Encoded, assembled, bags, strings
from wekabridge.data.gathering import few_rows, label_column, plain_cells, stacked
from wekabridge.data.tables import (
    as_matrix,
    check_distinct,
    column_at,
    default_names,
    is_sparse,
    names_of,
    with_column,
)
from wekabridge.errors import DataError, did_you_mean
from wekabridge.javalike.dates import parse_date

_TRUTHS = {"true": True, "false": False}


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
    if isinstance(X, Dataset):
        return _from_dataset(X, header)
    inputs = _INPUTS.get(header) or _INPUTS.setdefault(header, _Inputs(header))
    places: Sequence[int] = range(len(inputs.names))
    if is_frame(X):
        if (names := names_of(X)) != inputs.names:
            places = _places(names, range(len(names)), inputs.features)
    else:
        X = as_matrix(X)
        _check_width(X.shape[1], inputs.features)
        if inputs.all_numeric and X.dtype.kind in "iufb":
            return _from_numbers(X, header)
        X = X.toarray() if is_sparse(X) else X
    few = few_rows(X)
    if few is not None and inputs.all_numeric and few.dtype.kind in "iufb":
        return _from_numbers(few if isinstance(places, range) else few[:, places], header)
    return _from_columns(X, few, places, inputs, header)


def _from_numbers(matrix: Any, header: Dataset) -> Dataset:
    cells = with_column(matrix, header.class_index, np.full(matrix.shape[0], np.nan))
    return Dataset(header.relation, header.attributes, cells, class_index=header.class_index)


def _from_columns(table: Any, few: Any, places: Sequence[int], inputs: _Inputs, header: Dataset) -> Dataset:
    n_rows, values = table.shape[0], None if few is None else few.T.tolist()
    columns: list[Any] = []
    pools = {}
    for at, (place, attribute, codes) in enumerate(zip(places, inputs.features, inputs.codes, strict=True)):
        if (
            values
            and attribute.type in ("numeric", "nominal")
            and (cells := plain_cells(values[place], codes))
        ):
            columns.append(cells)
            continue
        column = (column_at if codes is None else label_column)(table, place, attribute.name)
        if attribute.type == "numeric" and column.categories is None and column.values.dtype.kind in "iufb":
            columns.append(column.values)
            continue
        matched = _matched(column, attribute)
        columns.append(matched.cells)
        if matched.pool is not None:
            pools[at + (at >= header.class_index)] = matched.pool
    columns.insert(header.class_index, np.full(n_rows, np.nan))
    matrix = stacked(columns, n_rows)
    return Dataset(header.relation, header.attributes, matrix, class_index=header.class_index, pools=pools)


def _features(header: Dataset) -> tuple[Attribute, ...]:
    return header.attributes[: header.class_index] + header.attributes[header.class_index + 1 :]


def _check_width(width: int, features: Sequence[Attribute]) -> None:
    if width != len(features):
        raise DataError(
            f"X has {width} features, but wekabridge is expecting {len(features)} features as input: "
            "the columns that the model was trained on, without the class."
        )


def _places(names: list[str], in_order: Sequence[int], features: Sequence[Attribute]) -> Sequence[int]:
    """Where each feature is among `names`. If one side has no names of its own, that is `in_order`."""
    wanted = dict.fromkeys(a.name for a in features)
    shared = [name for name in names if name in wanted]
    if (
        wanted
        and not shared
        and (names == default_names(len(names)) or list(wanted) == default_names(len(wanted)))
    ):
        _check_width(len(in_order), features)
        return in_order
    check_distinct(shared)
    place_of = {name: place for place, name in enumerate(names)}
    for name in wanted:
        if name not in place_of:
            advice = did_you_mean(name, [other for other in names if other not in wanted])
            raise DataError(f"there is no column '{name}', which the model was trained on.{advice}")
    return [place_of[name] for name in wanted]


def _from_dataset(data: Dataset, header: Dataset) -> Dataset:
    if data.attributes == header.attributes:
        return data.replace(cells=_without_class(data, header.class_index), class_index=header.class_index)
    features, names = _features(header), [a.name for a in data.attributes]
    places = _places(names, [i for i in range(len(names)) if i != data.class_index], features)
    matrix = data.matrix
    columns = [
        _recoded(Encoded(data.attributes[i], matrix[:, i], data.pools.get(i)), attribute)
        for i, attribute in zip(places, features, strict=True)
    ]
    columns.insert(header.class_index, Encoded(header.class_attribute, np.full(len(data), np.nan)))
    kept = {"weights": data.weights, "sparse_rows": data.sparse_rows}
    return assembled(header.relation, columns, class_index=header.class_index, **kept)


def _without_class(data: Dataset, class_index: int) -> Any:
    if is_sparse(data.cells):
        others = np.delete(np.arange(len(data.attributes)), class_index)
        return with_column(data.cells[:, others], class_index, np.full(len(data), np.nan))
    cells = data.to_numpy()
    cells[:, class_index] = np.nan
    return cells


def _recoded(given: Encoded, attribute: Attribute) -> Encoded:
    """A column of another Dataset as `attribute`."""
    if given.attribute.type == attribute.type != "nominal" or "relational" in (
        given.attribute.type,
        attribute.type,
    ):
        if difference := _attribute_difference(attribute, given.attribute):
            raise DataError(difference)
        return given._replace(attribute=attribute)
    if given.attribute.type in ("numeric", "date"):
        return _matched(Column(attribute.name, given.cells), attribute)
    texts = np.array(given.pool or given.attribute.values, object)
    return _matched(Column(attribute.name, codes_of(given.cells), texts), attribute)


def _matched(column: Column, attribute: Attribute) -> Encoded:
    if attribute.type == "numeric":
        return Encoded(attribute, column.numbers())
    if attribute.type == "nominal":
        return Encoded(attribute, _label_cells(column, attribute.values))
    if attribute.type == "date":
        return Encoded(attribute, column.dates(lambda text: parse_date(text, attribute.date_format)))
    if attribute.type == "string":
        return strings(column)._replace(attribute=attribute)
    return _recoded(bags(column, attribute.attributes), attribute)


def _value_of(label: str) -> float | None:
    """The number or truth value that a frame would hold for a label."""
    for convert in (int, float):
        with suppress(ValueError):
            return convert(label) if "_" not in label else None
    return _TRUTHS.get(label.lower())


def _label_cells(column: Column, labels: tuple[str, ...]) -> Floats:
    codes, levels = column.levels()
    by_text = {label: code for code, label in enumerate(labels)}
    texts = [label_text(level) if isinstance(level, bytes) else str(level) for level in levels]
    if all(text in by_text for text in texts):
        return looked_up(codes, [by_text[text] for text in texts])
    values = [_value_of(label) for label in labels]
    counts = Counter(values)
    if levels.dtype.kind in "iuf" and set(counts) == {None}:
        raise DataError(
            f"{column.name} holds numbers, but the model was trained on labels such as '{labels[0]}'. "
            "Give the labels themselves, not their indices."
        )
    by_value = {value: code for code, value in enumerate(values) if value is not None and counts[value] == 1}

    def cell(text: str) -> float:
        # Text matches by value only if it is how Python prints that value: "1.0" does, "01" does not.
        value = _value_of(text)
        return by_text.get(text, by_value.get(value, np.nan) if str(value) == text else np.nan)  # type: ignore[arg-type]

    return looked_up(codes, [cell(text) for text in texts])


def header_difference(train: Dataset, test: Dataset) -> str | None:
    """The first reason for which Weka would not take `test` as a test set for `train`, if there is one."""
    if len(train.attributes) == len(test.attributes) and train.class_index != test.class_index:
        return (
            f"the class is attribute {train.class_index + 1} ({train.class_attribute.name}) in the training "
            f"data, but attribute {test.class_index + 1} ({test.class_attribute.name}) in the test data."
        )
    return _attributes_difference(train.attributes, test.attributes)


def _first_lacking(train: Sequence[str], test: Sequence[str]) -> str | None:
    """A clause on the first name that only one of the two has."""
    for names, others, side in [(train, set(test), "training"), (test, set(train), "test")]:
        for name in names:
            if name not in others:
                return f"only the {side} data has '{name}'"
    return None


def _attributes_difference(train: Sequence[Attribute], test: Sequence[Attribute]) -> str | None:
    lacking = _first_lacking([a.name for a in train], [a.name for a in test])
    if len(train) != len(test):
        return f"the training data has {len(train)} attributes and the test data {len(test)}: {lacking}."
    for number, (trained, tested) in enumerate(zip(train, test, strict=True), 1):
        if trained.name != tested.name:
            return (
                f"attribute {number} is '{trained.name}' in the training data, but '{tested.name}' in the "
                f"test data. {'Give it the same name' if lacking else 'Put the columns in the same order'}."
            )
        if difference := _attribute_difference(trained, tested):
            return difference
    return None


def _attribute_difference(train: Attribute, test: Attribute) -> str | None:
    if train.type != test.type:
        return f"{train.name} is {train.type} in the training data, but {test.type} in the test data."
    if train.values != test.values:
        reason = _first_lacking(train.values, test.values)
        if reason is None:
            ours, theirs = next(
                pair for pair in zip(train.values, test.values, strict=True) if len(set(pair)) > 1
            )
            reason = f"they are in another order, with '{theirs}' where the training data has '{ours}'"
        return f"the labels of {train.name} differ: {reason}. Declare the same labels, in the same order."
    inner = _attributes_difference(train.attributes, test.attributes)
    return inner and f"inside {train.name}, {inner}"

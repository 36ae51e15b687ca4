"""Datasets to and from Weka's `Instances`, without changing a bit."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from jpype import JArray, JBoolean, JClass, JDouble, JInt, JObject, JString

from wekabridge.arrays import Floats, Ints
from wekabridge.data.attribute import Attribute, AttributeType
from wekabridge.data.dataset import Dataset
from wekabridge.errors import WekaError
from wekabridge.jvm.worker import handles
from wekabridge.jvm.worker.java import is_old_weka

_TYPES: tuple[AttributeType, ...] = ("numeric", "nominal", "string", "date", "relational")  # by Weka's code


def to_instances(data: Dataset, *, blank_class: bool = False) -> Any:
    """`data` as a Java table. With `blank_class`, every class value is missing."""
    table = _table_of(data)
    table.setClassIndex(data.class_index)
    if blank_class:
        blank = handles.method(JClass("weka.core.Instance"), "setClassMissing")
        handles.for_each_index(handles.compose(blank, row_of(table)), len(data))
    return table


def row_of(table: Any) -> Any:
    """The handle i -> row i of the table."""
    return handles.method(JClass("weka.core.Instances"), "instance", JInt).bindTo(table)


def _empty_table(name: str, attributes: Sequence[Attribute]) -> Any:
    return JClass("weka.core.Instances")(name, _list([_to_java(attribute) for attribute in attributes]), 0)


def _list(items: Sequence[Any] | None) -> Any:
    kind = JClass("weka.core.FastVector" if is_old_weka() else "java.util.ArrayList")
    if items is None:
        return JObject(None, kind)
    result = kind()
    append = result.addElement if is_old_weka() else result.add
    for item in items:
        append(item)
    return result


def _to_java(attribute: Attribute) -> Any:
    details: list[Any] = []
    match attribute.type:
        case "nominal":
            details = [_list(attribute.values)]
        case "string":
            details = [_list(None)]
        case "date":
            details = [JString(attribute.date_format)]
        case "relational":
            details = [_empty_table(attribute.name, attribute.attributes)]
    result = JClass("weka.core.Attribute")(attribute.name, *details)
    result.setWeight(attribute.weight)
    return result


def _table_of(data: Dataset) -> Any:
    table = _empty_table(data.relation, data.attributes)
    codes = {column: _add_pool(table.attribute(column), data, column) for column in data.pools}
    if isinstance(data.cells, np.ndarray) or codes:
        matrix = np.array(data.matrix, np.float64)
        for column, code in codes.items():
            known = ~np.isnan(matrix[:, column])
            matrix[known, column] = code[matrix[known, column].astype(int)]
        _add_matrix(table, matrix, data)
    else:
        _add_compressed(table, data)
    return table


def _add_pool(attribute: Any, data: Dataset, column: int) -> Ints:
    """Hand Weka the strings or bags that the column uses, and return its index for each of ours."""
    cells, pool = data.column(column), data.pools[column]
    codes = np.zeros(len(pool), int)
    for used in np.unique(cells[~np.isnan(cells)]).astype(int):
        item = pool[used]
        if isinstance(item, str):
            codes[used] = attribute.addStringValue(item)
        else:
            codes[used] = attribute.addRelation(_table_of(item))
    return codes


def _dense_class() -> Any:
    return JClass("weka.core.Instance" if is_old_weka() else "weka.core.DenseInstance")


def _add_matrix(table: Any, matrix: Floats, data: Dataset) -> None:
    if not len(matrix):
        return
    weight, values = handles.element(JDouble[:](data.weights)), handles.element(JArray.of(matrix))
    sparse, dense = (
        handles.compose(handles.constructor(kind, JDouble, JDouble[:]), weight, values)
        for kind in (JClass("weka.core.SparseInstance"), _dense_class())
    )
    row = handles.either(handles.element(JBoolean[:](data.sparse_rows)), sparse, dense)
    add = handles.method(JClass("weka.core.Instances"), "add", JClass("weka.core.Instance")).bindTo(table)
    handles.for_each_index(handles.compose(add, row), len(matrix))


def _add_compressed(table: Any, data: Dataset) -> None:
    """Add rows from a CSR array, which may be far too wide to make dense."""
    cells: Any = data.cells
    cells.sum_duplicates()
    sparse, dense = JClass("weka.core.SparseInstance"), _dense_class()
    for index, weight in enumerate(data.weights.tolist()):
        stored = slice(cells.indptr[index], cells.indptr[index + 1])
        values, columns = cells.data[stored], cells.indices[stored]
        if data.sparse_rows[index]:
            table.add(sparse(weight, JDouble[:](values), JInt[:](columns), cells.shape[1]))
        else:  # not by way of a sparse row, which would lose the sign of a zero
            row = np.zeros(cells.shape[1])
            row[columns] = values
            table.add(dense(weight, JDouble[:](row)))


def read(path: str) -> Dataset:
    if not Path(path).is_file():
        raise WekaError(f"{path}: there is no such file")
    loader = JClass("weka.core.converters.ConverterUtils").getLoaderForFile(path)
    if loader is None:
        raise WekaError(f"{path}: Weka has no loader for this extension")
    loader.setSource(JClass("java.io.File")(path))
    return from_instances(loader.getDataSet())


def from_instances(table: Any) -> Dataset:
    columns = [table.attribute(index) for index in range(table.numAttributes())]
    instance = JClass("weka.core.Instance")

    def for_each_row(kind: Any, function: Any) -> Any:
        return handles.array_of(kind, int(table.numInstances()), handles.compose(function, row_of(table)))

    is_instance = handles.method(JClass("java.lang.Class"), "isInstance", JObject)
    values = for_each_row(JDouble[:], handles.method(instance, "toDoubleArray"))
    weights = for_each_row(JDouble, handles.method(instance, "weight"))
    sparse = for_each_row(JBoolean, is_instance.bindTo(JClass("weka.core.SparseInstance").class_))
    return Dataset(
        table.relationName(),
        [_from_java(column) for column in columns],
        to_matrix(values, len(columns)),
        weights=np.array(weights, np.float64),
        class_index=table.classIndex(),
        pools={i: _pool(c) for i, c in enumerate(columns) if c.isString() or c.isRelationValued()},
        sparse_rows=np.array(sparse, bool),
    )


def to_matrix(rows: Any, width: int) -> Floats:
    """A Java `double[][]` as a NumPy matrix."""
    return np.array(memoryview(rows)) if len(rows) else np.empty((0, width))


def _from_java(attribute: Any) -> Attribute:
    kind = _TYPES[attribute.type()]
    details: dict[str, Any] = {}
    match kind:
        case "nominal":
            details["values"] = _pool(attribute)
        case "date":
            details["date_format"] = attribute.getDateFormat()
        case "relational":
            details["attributes"] = from_instances(attribute.relation()).attributes
    return Attribute(attribute.name(), kind, weight=float(attribute.weight()), **details)


def _pool(attribute: Any) -> list[Any]:
    if attribute.isRelationValued():
        return [from_instances(attribute.relation(index)) for index in range(attribute.numValues())]
    return [attribute.value(index) for index in range(attribute.numValues())]


def header_difference(train: Dataset, test: Dataset) -> str | None:
    """Weka's own test of whether two data sets fit as training and test data."""
    message: str | None = to_instances(train).equalHeadersMsg(to_instances(test))
    return message

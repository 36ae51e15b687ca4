"""Putting Java objects together from a blueprint. The loops over nodes run inside Java."""

from typing import Any

import numpy as np
from jpype import JBoolean, JClass, JDouble, JInt, JObject

from wekabridge.jvm.blueprints import HEADER, MODEL, Batch, Blueprint, Column, Picks, Slices
from wekabridge.jvm.worker import handles
from wekabridge.jvm.worker.java import field_of
from wekabridge.jvm.worker.models import configure_scheme
from wekabridge.jvm.worker.streams import to_bytes
from wekabridge.jvm.worker.tables import to_instances


def file_content(blueprint: Blueprint) -> bytes:
    made = {name: _make_objects(batch) for name, batch in blueprint.batches.items()}
    made[HEADER] = JClass("weka.core.Instances")[:]([to_instances(blueprint.header)])
    for column, fields in blueprint.settings:
        objects = _array(column, made)
        for name, values in fields.items():
            field = field_of(objects.getClass().getComponentType(), name)
            setter = JClass("java.lang.invoke.MethodHandles").publicLookup().unreflectSetter(field)
            each = handles.compose(setter, handles.element(objects), handles.element(_array(values, made)))
            handles.for_each_index(each, len(objects))
    return to_bytes(made[MODEL][0], made[HEADER][0])


def _make_objects(batch: Batch) -> Any:
    kind = JClass(batch.classname)
    if batch.options is not None:
        return kind[:]([configure_scheme(batch.classname, list(batch.options)) for _ in range(batch.size)])
    # As in deserialisation, no constructor runs: Weka's would each want training rows.
    unsafe = JClass("sun.misc.Unsafe")
    allocate = handles.method(unsafe, "allocateInstance", JClass("java.lang.Class"))
    allocate = allocate.bindTo(field_of(unsafe.class_, "theUnsafe").get(None)).bindTo(kind.class_)
    each = JClass("java.lang.invoke.MethodHandles").dropArguments(allocate, 0, JInt.class_)
    return handles.array_of(kind.class_, batch.size, each)


def _array(column: Column, made: dict[str, Any]) -> Any:
    if isinstance(column, str):
        return made[column]
    if isinstance(column, np.ndarray):
        kind, dtype = {"f": (JDouble, "f8"), "b": (JBoolean, "?")}.get(column.dtype.kind, (JInt, "i4"))
        return kind[:](np.ascontiguousarray(column, dtype))
    source = _array(column.source, made)
    if isinstance(column, Picks):
        item = handles.compose(handles.element(source), handles.element(_array(column.indices, made)))
        return handles.array_of(source.getClass().getComponentType(), len(column.indices), item)
    assert isinstance(column, Slices)
    accepted = JDouble[:] if source.getClass().getComponentType().isPrimitive() else JObject[:]
    copy = handles.method(JClass("java.util.Arrays"), "copyOfRange", accepted, JInt, JInt).bindTo(source)
    ends = (handles.element(_array(end, made)) for end in (column.starts, column.starts + column.lengths))
    return handles.array_of(source.getClass(), len(column.starts), handles.compose(copy, *ends))

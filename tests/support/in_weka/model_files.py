"""Runs inside a worker."""

from jpype import JClass, JObject, JString

from wekabridge.jvm.worker.java import field_of, tolerance_restored
from wekabridge.jvm.worker.streams import to_bytes
from wekabridge.jvm.worker.tables import to_instances


def command_line(classname, words):
    """What `java CLASSNAME WORDS...` does and prints, without starting another Java."""
    with tolerance_restored():
        return str(
            JClass("weka.classifiers.Evaluation").evaluateModel(JClass(classname)(), JString[:](words))
        )


def serialized(classname, *arguments):
    return to_bytes(JClass(classname)(*arguments))


def with_a_stranger_inside(content, wrapped):
    """A NaiveBayes and its header. The model holds an object of a class outside the allow-list."""
    model, header = _objects(content)
    stranger = JClass("java.util.concurrent.atomic.AtomicBoolean")(True)
    inner_header = field_of(model.getClass(), "m_Instances").get(model)
    rows = field_of(inner_header.getClass(), "m_Instances").get(inner_header)
    rows.add(JObject(JClass("weka.core.SerializedObject")(stranger) if wrapped else stranger))
    return to_bytes(model, header)


def _objects(content):
    return list(
        JClass("weka.core.SerializationHelper").readAll(JClass("java.io.ByteArrayInputStream")(content))
    )


def with_fields(content, values):
    """The model, with fields that a program set and that no option string could."""
    (model,) = _objects(content)
    for name, value in values.items():
        field = field_of(model.getClass(), name)
        field.set(model, JClass("java.lang.Integer")(value) if isinstance(value, int) else value)
    return to_bytes(model)


def as_a_program_saves(form, *contents):
    """The objects of some files, all in one."""
    objects = [each for content in contents for each in _objects(content)]
    if form == "series":
        return to_bytes("version 2", *objects)
    array = JObject[:](objects)
    items = JClass("java.util.Arrays").asList(array)
    holders = {
        "array": lambda: array,
        "list": lambda: JClass("java.util.ArrayList")(items),
        "map": lambda: JClass("java.util.HashMap")({str(at): each for at, each in enumerate(objects)}),
        "holder": lambda: JClass("java.util.concurrent.atomic.AtomicReference")(
            JClass("java.util.Vector")(items)
        ),
    }
    return to_bytes(holders[form]())


def filtered_and_trained(filters, classname, data, order):
    """An array of the filters, each fitted on the last one's output, and of any model of their rows."""
    rows, objects = to_instances(data), [JClass(name)() for name in filters]
    for filter in objects:
        filter.setInputFormat(rows)
        rows = JClass("weka.filters.Filter").useFilter(rows, filter)
    if classname:
        objects.append(JClass(classname)())
        objects[-1].buildClassifier(rows)
    return to_bytes(JObject[:](objects[::order]))


def loaded_by_name(classname, flag, path):
    """A classifier that has only been told the file of another."""
    model = JClass(classname)()
    model.setOptions(JString[:]([flag, path]))
    return to_bytes(model)

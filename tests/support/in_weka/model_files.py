"""Runs inside a worker."""

from jpype import JClass, JObject, JString

from wekabridge.jvm.worker.streams import to_bytes


def command_line(classname, words):
    """What `java CLASSNAME WORDS...` does and prints, without starting another Java."""
    return str(JClass("weka.classifiers.Evaluation").evaluateModel(JClass(classname)(), JString[:](words)))


def serialized(classname, *arguments):
    return to_bytes(JClass(classname)(*arguments))


def with_a_stranger_inside(content):
    """The model in `content`, and its header, with an object of a class outside the allow-list."""
    source = JClass("java.io.ByteArrayInputStream")(content)
    model, header = JClass("weka.core.SerializationHelper").readAll(source)
    field = JClass("weka.core.Instances").class_.getDeclaredField("m_Instances")
    field.setAccessible(True)
    field.get(header).add(JObject(JClass("java.util.concurrent.atomic.AtomicBoolean")(True)))
    return to_bytes(model, header)

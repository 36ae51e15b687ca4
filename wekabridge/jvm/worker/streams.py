"""Java objects to bytes, and back under an allow-list."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

from jpype import JByte, JClass, JException, JObject

from wekabridge.errors import DataError
from wekabridge.jvm.worker.java import message

_ALLOWED = {
    "weka": "classifiers.** core.** filters.** estimators.** attributeSelection.*",
    "no.uib.cipr.matrix": "*",
    "java.lang": "Object String StringBuffer Number Integer Long Float Double Boolean Enum",
    "java.util": (
        "ArrayList LinkedList Vector Hashtable HashMap LinkedHashMap TreeMap HashSet Map$Entry Properties "
        "BitSet Random Date Calendar GregorianCalendar Locale TimeZone SimpleTimeZone"
    ),
    "java.util.concurrent.atomic": "AtomicInteger",
    "java.io": "File",  # a name only: StringToWordVector holds one, and never opens it to predict
    "java.text": "*",
    "java.math": "RoundingMode",
    "sun.util.calendar": "ZoneInfo",
}
_PATTERNS = [f"{package}.{name}" for package, names in _ALLOWED.items() for name in names.split()]


def to_bytes(*objects: Any) -> bytes:
    stream = JClass("java.io.ByteArrayOutputStream")()
    JClass("weka.core.SerializationHelper").writeAll(stream, JObject[:](objects))
    return bytes(memoryview(stream.toByteArray()))


def from_bytes(serialized: bytes) -> Any:
    """An object that `to_bytes` wrote."""
    stream = JClass("java.io.ByteArrayInputStream")(JByte[:](serialized))
    return JClass("weka.core.SerializationHelper").read(stream)


def read_allowed(content: bytes, count: int, classnames: Sequence[str]) -> list[Any]:
    """The first `count` objects. Java refuses a class outside the list before any of its code runs.

    It does not say which, so the message picks it from the stream's `classnames`.
    """
    kind = JClass("java.io.ObjectInputStream")
    stream = kind(JClass("java.io.ByteArrayInputStream")(JByte[:](content)))
    allow_list = JClass("java.io.ObjectInputFilter$Config").createFilter(";".join([*_PATTERNS, "!*"]))
    stream.setObjectInputFilter(allow_list)
    # The stream finds classes through its caller's loader. Only a reflective call from JPype has one.
    read = kind.class_.getMethod("readObject")
    try:
        return [read.invoke(stream) for _ in range(count)]
    except JException as error:
        cause = message(error.getCause() or error)
    if "REJECTED" not in cause:
        raise DataError(f"Weka cannot load it: {cause}")
    refused = [name for name in classnames if not any(fnmatchcase(name, p) for p in ["[[]*", *_PATTERNS])]
    raise DataError(
        f"it holds {', '.join(refused) or 'a class'}, which is not on the list of allowed classes."
    )

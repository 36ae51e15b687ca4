"""Java objects to bytes, and back under an allow-list."""

from typing import Any

from jpype import JByte, JClass, JException, JObject, JProxy

from wekabridge.errors import DataError
from wekabridge.jvm.worker.java import message

_ALLOWED = {
    "weka": "classifiers.** core.** filters.** estimators.** attributeSelection.*",
    "no.uib.cipr.matrix": "*",
    "java.lang": "Object String Number Integer Long Float Double Boolean Enum",
    "java.util": (
        "ArrayList LinkedList Vector Hashtable HashMap LinkedHashMap TreeMap HashSet Map$Entry Properties "
        "BitSet Random Date Calendar GregorianCalendar Locale TimeZone SimpleTimeZone"
    ),
    "java.text": "*",
    "java.math": "RoundingMode",
    "sun.util.calendar": "ZoneInfo",
}
_PATTERN = (
    "".join(f"{package}.{name};" for package, names in _ALLOWED.items() for name in names.split()) + "!*"
)


def to_bytes(*objects: Any) -> bytes:
    stream = JClass("java.io.ByteArrayOutputStream")()
    JClass("weka.core.SerializationHelper").writeAll(stream, JObject[:](objects))
    return bytes(memoryview(stream.toByteArray()))


def read_allowed(content: bytes, count: int) -> list[Any]:
    """The first `count` objects. A class outside the list is refused before any of its code runs."""
    source, helper = (
        JClass("java.io.ByteArrayInputStream")(JByte[:](content)),
        "weka.core.SerializationHelper",
    )
    # Weka 3.6 has no stream of its own, and a plain one that JPype makes cannot find Weka's classes.
    opener = getattr(JClass(helper), "getObjectInputStream", JClass("java.io.ObjectInputStream"))
    allow_list, refused = JClass("java.io.ObjectInputFilter$Config").createFilter(_PATTERN), []

    def check(candidate: Any) -> Any:
        status = allow_list.checkInput(candidate)
        if status.name() == "REJECTED":
            refused.append(candidate.serialClass().getName())
        return status

    stream = opener(source)
    stream.setObjectInputFilter(JProxy("java.io.ObjectInputFilter", {"checkInput": check}))
    try:
        return [stream.readObject() for _ in range(count)]
    except JException as error:
        if refused:
            raise DataError(
                f"it holds a {refused[0]}, which is not on the list of allowed classes."
            ) from None
        raise DataError(f"Weka cannot load it: {message(error)}") from None

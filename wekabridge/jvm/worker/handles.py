"""Loops that run inside Java, put together from method handles.

A call from Python for each row costs many times what Weka does with the row.
"""

from typing import Any

from jpype import JClass, JInt, JObject


def _handles() -> Any:
    return JClass("java.lang.invoke.MethodHandles")


def _cast_result(function: Any, kind: Any) -> Any:
    return function.asType(function.type().changeReturnType(kind))


def constructor(owner: Any, *parameters: Any) -> Any:
    return _handles().publicLookup().unreflectConstructor(owner.class_.getConstructor(*parameters))


def method(owner: Any, name: str, *parameters: Any) -> Any:
    return _handles().publicLookup().unreflect(owner.class_.getMethod(name, *parameters))


def copier(array_type: Any) -> Any:
    """array -> a copy of it"""
    signature = JClass("java.lang.invoke.MethodType").genericMethodType(0)
    return _handles().publicLookup().findVirtual(array_type, "clone", signature)


def element(array: Any) -> Any:
    """i -> array[i]"""
    return _handles().arrayElementGetter(array.getClass()).bindTo(array)


def compose(function: Any, *arguments: Any) -> Any:
    """i -> function(arguments[0](i), arguments[1](i), ...)"""
    fitted = map(_cast_result, arguments, function.type().parameterArray())
    spread = _handles().filterArguments(function, 0, *fitted)
    of_one_index = spread.type().dropParameterTypes(1, len(arguments))
    return _handles().permuteArguments(spread, of_one_index, *[0] * len(arguments))


def either(test: Any, if_true: Any, if_false: Any) -> Any:
    """i -> if_true(i) if test(i) else if_false(i)"""
    return _handles().guardWithTest(test, _cast_result(if_true, JObject), _cast_result(if_false, JObject))


def for_each_index(body: Any, count: int) -> None:
    """Call body(0), body(1), ... body(count - 1)."""
    iterations = _handles().constant(JInt, JClass("java.lang.Integer")(count))
    _handles().countedLoop(
        iterations, None, _cast_result(body, JClass("java.lang.Void").TYPE)
    ).invokeWithArguments()


def array_of(kind: Any, count: int, item: Any) -> Any:
    """The Java array of item(0), item(1), ... item(count - 1)."""
    array = JClass("java.lang.reflect.Array").newInstance(kind, count)
    store = _handles().arrayElementSetter(array.getClass()).bindTo(array)
    for_each_index(compose(store, _handles().identity(JInt), item), count)
    return array

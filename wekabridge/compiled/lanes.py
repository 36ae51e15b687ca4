"""Eight doubles that compiled code adds or multiplies at once, each lane rounding as a lone double does.

The compiler's own vector loops are made for long arrays, not for a layer's few units or a few classes.
A processor with narrower registers takes each step in several instructions, with the same result.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
Lanes = Any  # such a value, which exists only in compiled code

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES_TYPE = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """That of the element `args[1]` of the array `args[0]`."""
    cells = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(cells, [args[1]])


def _lane(number: int) -> Any:
    return ir.IntType(32)(number)


def _repeated(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, LANES)(None), value, _lane(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, array: Any, start: Any) -> Any:
    """The elements of a contiguous array from `start`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=8)

    return _LANES_TYPE(array, types.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def load_spaced(_: Any, array: Any, start: Any, step: Any) -> Any:
    """Every `step`-th element of a contiguous array from `start`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address, lanes = _address(context, builder, signature, args), _VECTOR(None)
        for place in range(LANES):
            lanes = builder.insert_element(lanes, builder.load(address), _lane(place))
            address = builder.gep(address, [args[2]])
        return lanes

    return _LANES_TYPE(array, types.int64, types.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    """Set the elements of a contiguous array from `start`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        builder.store(args[2], builder.bitcast(address, _VECTOR.as_pointer()), align=8)

    return types.void(array, types.int64, _LANES_TYPE), emit


@intrinsic  # type: ignore[untyped-decorator]
def repeat(_: Any, number: Any) -> Any:
    """One number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _repeated(builder, args[0])

    return _LANES_TYPE(types.float64), emit


@intrinsic  # type: ignore[untyped-decorator]
def in_lane(_: Any, place: Any, number: Any) -> Any:
    """A number in one lane, and 0 in the others."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        places = ir.VectorType(ir.IntType(32), LANES)(list(range(LANES)))
        chosen = builder.icmp_unsigned("==", places, _repeated(builder, args[0]))
        return builder.select(chosen, _repeated(builder, args[1]), _VECTOR(None))

    return _LANES_TYPE(types.uint32, types.float64), emit


@intrinsic  # type: ignore[untyped-decorator]
def lane(_: Any, lanes: Any, place: Any) -> Any:
    """The number in one lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_element(*args)

    return types.float64(_LANES_TYPE, types.int64), emit


def _define_operator(function: Callable[..., Any], instruction: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*args)

    @type_callable(function)  # type: ignore[untyped-decorator]
    def result_type(_: Any) -> Any:
        return lambda left, right: _LANES_TYPE if left == right == _LANES_TYPE else None

    lower_builtin(function, _LanesType, _LanesType)(emit)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")

"""Asking the processor for memory before it is needed."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_FOR_WRITING, _KEEP_NEAR, _AS_DATA = 1, 3, 1


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any) -> Any:
    """In compiled code, start to load the beginning of an array. It changes nothing but the time."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data, word = context.make_array(signature.args[0])(context, builder, args[0]).data, ir.IntType(32)
        start = builder.bitcast(data, ir.IntType(8).as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [start.type, word, word, word])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [start.type], kind)
        builder.call(hint, [start, word(_FOR_WRITING), word(_KEEP_NEAR), word(_AS_DATA)])

    return types.void(array), emit

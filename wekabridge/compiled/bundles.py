"""Named tuples of arrays, which compiled code hands on as one pointer.

Numba would spread each over seven or more arguments for every array, at every call, and most of the time
to compile a tree's grower would go into those. Only a kernel's arguments become bundles: they outlive
all that the kernel calls, and nothing changes them meanwhile.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, typeof, types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_getattr_generic
from numba.extending import NativeValue, models, register_model, unbox


class Bundle(types.NamedTuple):  # type: ignore[misc]
    def __init__(self, members: tuple[Any, ...], cls: type) -> None:
        super().__init__(members, cls)
        self.name: str = f"&{self.name}"


def argument_type(value: Any) -> Any:
    """The type that compiled code sees for an argument of a kernel."""
    if type(value) is np.ndarray:  # `typeof` would first import numpy.ma, for 3% of a small command's time
        layout = "C" if value.flags.c_contiguous else "F" if value.flags.f_contiguous else "A"
        return types.Array(from_dtype(value.dtype), value.ndim, layout, readonly=not value.flags.writeable)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        members = tuple(map(argument_type, value))
        if any(isinstance(member, types.Array | Bundle) for member in members):
            return Bundle(members, type(value))
    return typeof(value)


@register_model(Bundle)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    """A pointer to the members. A bundle among them lies there whole."""

    def __init__(self, manager: Any, kind: Bundle) -> None:
        members = [
            manager[member].get_value_type().pointee
            if isinstance(member, Bundle)
            else manager[member].get_value_type()
            for member in kind
        ]
        super().__init__(manager, kind, ir.LiteralStructType(members).as_pointer())


@unbox(Bundle)  # type: ignore[untyped-decorator]
def _from_python(kind: Bundle, source: Any, c: Any) -> Any:
    bundle = cgutils.alloca_once(c.builder, c.context.get_value_type(kind).pointee)
    return NativeValue(bundle, is_error=_fill(bundle, kind, source, c))


def _fill(bundle: Any, kind: Bundle, source: Any, c: Any) -> Any:
    """Copy a Python tuple's members into a bundle, and tell whether that failed."""
    failed = cgutils.false_bit
    for index, member in enumerate(kind):
        place, item = cgutils.gep_inbounds(c.builder, bundle, 0, index), c.pyapi.tuple_getitem(source, index)
        if isinstance(member, Bundle):
            failed = c.builder.or_(failed, _fill(place, member, item, c))
        elif isinstance(member, types.Array):  # its type is checked already
            c.pyapi.numba_array_adaptor(item, c.builder.bitcast(place, cgutils.voidptr_t))
        else:
            native = c.unbox(member, item)
            c.builder.store(native.value, place)
            failed = c.builder.or_(failed, native.is_error)
    return failed


@lower_getattr_generic(Bundle)  # type: ignore[untyped-decorator]
def _member_by_name(context: Any, builder: Any, kind: Bundle, bundle: Any, name: str) -> Any:
    return _member(builder, kind, bundle, kind.fields.index(name))


@lower_builtin("static_getitem", Bundle, types.IntegerLiteral)  # type: ignore[untyped-decorator]
def _member_by_index(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    return _member(builder, kind, args[0], args[1] % len(kind))


def _member(builder: Any, kind: Bundle, bundle: Any, index: int) -> Any:
    place = cgutils.gep_inbounds(builder, bundle, 0, index)
    return place if isinstance(kind[index], Bundle) else _load_constant(builder, place)


def _load_constant(builder: Any, place: Any) -> Any:
    """Load what no store can change. LLVM would forget that of a structure, so it is read part by part."""
    layout = place.type.pointee
    if not isinstance(layout, ir.Aggregate):
        value = builder.load(place)
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value
    value = layout(ir.Undefined)
    for index in range(len(layout)):
        value = builder.insert_value(
            value, _load_constant(builder, cgutils.gep_inbounds(builder, place, 0, index)), index
        )
    return value

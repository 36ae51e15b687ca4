"""From a typed function to LLVM's code. Most of the time to compile goes with the number of instructions."""

from functools import cache
from typing import Any

from numba import types
from numba.core import cgutils, lowering

from wekabridge.compiled.bundles import Bundle


class Lower(lowering.Lower):  # type: ignore[misc]
    def create_cpython_wrapper(self, release_gil: bool = False) -> None:
        super().create_cpython_wrapper(release_gil)
        names = self.fndesc.llvm_cpython_wrapper_name, self.context.get_env_name(self.fndesc)
        # If the kernel is among them, LLVM moves none of its work into the wrapper that fills its bundles.
        self.library.exported = (*names, self.fndesc.mangled_name)

    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        if description.inline:
            # LLVM merges an `alwaysinline` function before it improves its loops, and a free one after.
            self.function.attributes.discard("alwaysinline")
            set.add(self.function.attributes, '"function-inline-cost"="0"')  # llvmlite knows no such name

    def extract_function_arguments(self) -> Any:
        values = super().extract_function_arguments()
        for kind, value in zip(self.fndesc.argtypes, values, strict=True):
            if isinstance(kind, Bundle):  # so that LLVM may read its members ahead of a loop
                value.attributes.dereferenceable = _size(self.context.target_data, value.type.pointee)
                value.attributes.align = 8
        return values

    def alloca_lltype(self, name: str, lltype: Any, datamodel: Any = None) -> Any:
        return cgutils.alloca_once(self.builder, lltype, name=name)  # with no notes for a debugger

    def lower_getitem(self, result: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        if (address := self._element_address(array, index)) is None:
            return super().lower_getitem(result, expr, array, index, signature)
        kind = self.typeof(array.name).dtype
        return self.context.cast(
            self.builder, self.context.unpack_value(self.builder, kind, address), kind, result
        )

    def lower_setitem(self, array: Any, index: Any, source: Any, signature: Any) -> Any:
        if (address := self._element_address(array, index)) is None:
            return super().lower_setitem(array, index, source, signature)
        kind = self.typeof(array.name).dtype
        value = self.context.cast(self.builder, self.loadvar(source.name), self.typeof(source.name), kind)
        return self.context.pack_value(self.builder, kind, value, address)

    def _element_address(self, array: Any, index: Any) -> Any:
        """That of `array[index]` if it is one element, in half the instructions that Numba would take."""
        kind, index_kind, builder = self.typeof(array.name), self.typeof(index.name), self.builder
        is_tuple = isinstance(index_kind, types.BaseTuple)
        kinds = list(index_kind) if is_tuple else [index_kind]
        if not (isinstance(kind, types.Array) and kind.aligned and kind.ndim == len(kinds)):
            return None
        if not all(isinstance(each, types.Integer) for each in kinds):
            return None

        model, whole, given = (
            self.context.data_model_manager[kind],
            self.loadvar(array.name),
            self.loadvar(index.name),
        )
        shape = cgutils.unpack_tuple(builder, model.get(builder, whole, "shape"))
        strides = (
            cgutils.unpack_tuple(builder, model.get(builder, whole, "strides"))
            if kind.layout == "A"
            else None
        )
        places = []
        for value, each, size in zip(
            cgutils.unpack_tuple(builder, given) if is_tuple else [given], kinds, shape, strict=True
        ):
            place = self.context.cast(builder, value, each, types.intp)
            if each.signed:  # a negative index counts from the end
                place = builder.select(
                    builder.icmp_signed("<", place, place.type(0)), builder.add(place, size), place
                )
            places.append(place)
        return cgutils.get_item_pointer2(
            self.context,
            builder,
            model.get(builder, whole, "data"),
            shape,
            strides,
            kind.layout,
            places,
            boundscheck=self.context.enable_boundscheck,
        )


@cache
def _size(target_data: Any, layout: Any) -> Any:
    return layout.get_abi_size(target_data)

"""What stands for a compiled function in Python, and compiles it for the types that it is called with."""

import gc
from functools import cached_property
from typing import Any

from numba import types
from numba.core.registry import CPUDispatcher, CPUTarget, cpu_target

from wekabridge.compiled.bundles import argument_type
from wekabridge.compiled.cache import KernelCache
from wekabridge.compiled.linking import Codegen
from wekabridge.compiled.passes import Compiler, Typing

_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Target(CPUTarget):  # type: ignore[misc]
    """Numba's own target with our way to machine code. Other users of Numba are not affected."""

    typing_context = Typing()
    target_context = cpu_target.target_context.subtarget(
        typing_context=typing_context, _internal_codegen=Codegen("wekabridge")
    )


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    targetdescr = _Target("cpu")

    def __init__(self, function: Any, **options: bool) -> None:
        super().__init__(function, targetoptions=_OPTIONS | options, pipeline_class=Compiler)


class Routine(_Dispatcher):
    def __init__(self, function: Any, forceinline: bool = False) -> None:
        super().__init__(function, no_cpython_wrapper=True, forceinline=forceinline)

    def get_call_template(self, args: Any, keywords: Any) -> Any:
        """Left alone, Numba compiles a routine again for each constant that it is called with."""
        return super().get_call_template(tuple(map(types.unliteral, args)), keywords)


class Kernel(_Dispatcher):
    def __init__(self, function: Any) -> None:
        super().__init__(function, nogil=True)
        self._cache = KernelCache(function)
        self._types_seen = set[Any]()

    def compile(self, signature: Any) -> Any:
        """Python's collector waits meanwhile, or it would search the compiler's objects again and again."""
        if not gc.isenabled():
            return super().compile(signature)
        gc.disable()
        try:
            return super().compile(signature)
        finally:
            gc.enable()

    def typeof_pyval(self, value: Any) -> Any:
        kind = argument_type(value)
        self._types_seen.add(kind)  # Numba remembers only its number, and forgets a type that nothing holds
        return kind

    @cached_property
    def _routine(self) -> Routine:
        return Routine(self.py_func)

    @property
    def _numba_type_(self) -> Any:
        """To compiled code a kernel is a routine, as finished machine code cannot be merged into a caller."""
        return types.Dispatcher(self._routine)

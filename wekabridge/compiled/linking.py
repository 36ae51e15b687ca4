"""From LLVM's code for each function to machine code, which is made once for a kernel and all that it calls.

Numba would fully optimise and translate every function alone, and then again inside each of its callers.
"""

from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """One function's code. It is only finished if Python is to call it."""

    exported: tuple[str, ...] = ()  # the symbols that Python needs

    def _optimize_functions(self, module: Any) -> None:
        """Simplify each function but Python's wrapper. Without this first round, some kernels lose 5%."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration and not function.name.startswith("_ZN7cpython"):
                builder = self._codegen.pass_builder()
                builder.getFunctionPassManager().run(function, builder)

    def add_linking_library(self, library: Any) -> None:
        self._linking_libraries.append(library)

    def finalize(self) -> None:
        if not self.exported:
            return
        self._link_callees(self._final_module)
        for symbol in (*self._final_module.functions, *self._final_module.global_variables):
            if not symbol.is_declaration and symbol.name not in self.exported:
                symbol.linkage = "internal"
        builder = self._codegen.pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)
        self._finalize_final_module()

    def _link_callees(self, module: Any) -> None:
        # Callers come first, as LLVM links in only those of Numba's own functions that are already wanted.
        for library in _callers_first(self)[1:]:
            code = (
                library._final_module if isinstance(library, _Library) else library._get_module_for_linking()
            )
            module.link_in(code, preserve=True)

    def _get_module_for_linking(self) -> Any:
        """The code for a caller that Numba compiles in its own way."""
        module = self._final_module.clone()
        self._link_callees(module)
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        return module

    def serialize_using_object_code(self) -> Any:
        """Machine code alone. Numba would also keep LLVM's code, and parse it at every start."""
        return self.name, self._get_compiled_object(), self.exported


def _callers_first(root: _Library) -> list[Any]:
    callees_first: dict[Any, None] = {}

    def visit(library: Any) -> None:
        if library not in callees_first:
            for callee in library._linking_libraries if isinstance(library, _Library) else ():
                visit(callee)
            callees_first[library] = None

    visit(root)
    return list(reversed(callees_first))


class Codegen(JITCPUCodegen):  # type: ignore[misc]
    _library_class = _Library

    def pass_builder(self) -> Any:
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        options.loop_vectorization, options.slp_vectorization = True, False
        return llvm.create_pass_builder(self._tm, options)

    def unserialize_library(self, stored: Any) -> Any:
        name, machine_code, exported = stored
        library = self.create_library(name)
        library.enable_object_caching()
        library._set_compiled_object(machine_code)
        library._finalize_final_module()
        self._engine._defined_symbols.update(exported)
        return library

    def set_env(self, name: str, environment: Any) -> None:
        """Only a kernel has an environment, which it needs to make Python's objects."""
        if self._engine.is_symbol_defined(name):
            super().set_env(name, environment)

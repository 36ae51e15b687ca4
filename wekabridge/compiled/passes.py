"""From a Python function to LLVM's code for it, by those of Numba's steps that our kind of code needs."""

import inspect
from functools import cache
from typing import Any

from numba.core import compiler, typed_passes, types, typing, untyped_passes
from numba.core.compiler_machinery import PassManager, register_pass
from numba.extending import models, register_model

from wekabridge.compiled.lowering import Lower


class _RememberingFunction(types.Function):
    def __init__(self, templates: Any) -> None:
        super().__init__(templates)
        self._signatures: dict[Any, Any] = {}

    def get_call_type(self, context: Any, args: Any, keywords: Any) -> Any:
        key = (*args, *dict(keywords).items())
        if key not in self._signatures:
            self._signatures[key] = super().get_call_type(context, args, keywords)
        return self._signatures[key]


register_model(_RememberingFunction)(models.OpaqueModel)


class Typing(typing.Context):  # type: ignore[misc]
    """Remembers answers. Numba would try every form of `+` again, several times for each that is written."""

    def init(self) -> None:
        self.resolve_getattr = cache(super().resolve_getattr)
        self._remembering: Any = cache(_RememberingFunction)

    def resolve_value_type(self, value: Any) -> Any:
        kind = super().resolve_value_type(value)
        return self._remembering(kind.templates) if type(kind) is types.Function else kind


@register_pass(mutates_CFG=True, analysis_only=False)
class _InferTypes(typed_passes.NopythonTypeInference):  # type: ignore[misc]
    """Lets a routine return part of an array. Our code counts no references, and Python holds the whole."""

    _name = "wekabridge_infer_types"

    def run_pass(self, state: Any) -> Any:
        state.targetctx.enable_nrt = state.flags.no_cpython_wrapper  # with it, Numba makes no objection
        try:
            return super().run_pass(state)
        finally:
            state.targetctx.enable_nrt = False


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "wekabridge_lowering"
    lowering_class = Lower


@cache
def _pipeline(has_closures: bool) -> Any:
    pipeline = PassManager("wekabridge")
    pipeline._ENFORCING = False  # it would analyse the whole function anew after every step
    for step in (
        untyped_passes.TranslateByteCode,
        untyped_passes.FixupArgs,
        *([untyped_passes.IRProcessing, untyped_passes.InlineClosureLikes] if has_closures else []),
        untyped_passes.RewriteSemanticConstants,
        untyped_passes.DeadBranchPrune,
        untyped_passes.GenericRewrites,
        untyped_passes.ReconstructSSA,
        _InferTypes,
        typed_passes.PreLowerStripPhis,
        typed_passes.InlineOverloads,
        _Lowering,
        typed_passes.NoPythonBackend,
    ):
        pipeline.add_pass(step)
    pipeline.finalize()
    return pipeline


class Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        return [_pipeline(any(map(inspect.iscode, self.state.func_id.code.co_consts)))]

"""Numba pipelines that give operators another meaning, in code that is compiled as it stands."""

import operator
from collections.abc import Mapping
from typing import Any

from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.untyped_passes import IRProcessing
from numba.extending import register_jitable


def pipeline(name: str, swaps: Mapping[Any, Any]) -> type:
    """Numba's usual pipeline, with some binary operators swapped before types are inferred."""

    @register_pass(mutates_CFG=False, analysis_only=False)
    class Swap(FunctionPass):
        _name = f"hazard_{name}"

        def __init__(self) -> None:
            super().__init__()

        def run_pass(self, state: Any) -> bool:
            for block in state.func_ir.blocks.values():
                for each in block.find_exprs("binop"):
                    each.fn = swaps.get(each.fn, each.fn)
                for each in block.find_exprs("inplace_binop"):
                    each.immutable_fn = swaps.get(each.immutable_fn, each.immutable_fn)
            return True

    class Compiler(CompilerBase):
        def define_pipelines(self) -> list[Any]:
            passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
            passes.add_pass_after(Swap, IRProcessing)
            passes.finalize()
            return [passes]

    return Compiler


@register_jitable(error_model="numpy")
def _quotient(dividend: int, divisor: int) -> int:
    return int(dividend / divisor)


@register_jitable(error_model="numpy")
def _remainder(dividend: int, divisor: int) -> int:
    return dividend - int(dividend / divisor) * divisor


# A processor has vector instructions to divide floats, but none for integers. For numbers from 0
# to 2^53 the answers are the same.
DIVIDING_AS_FLOATS = pipeline("floats", {operator.floordiv: _quotient, operator.mod: _remainder})

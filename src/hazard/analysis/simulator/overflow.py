"""A Numba pipeline in which integer arithmetic raises `OverflowError` instead of wrapping round."""

import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.untyped_passes import IRProcessing
from numba.extending import overload, register_jitable

_Operation = Callable[[Any, Any], Any]
# Short of 2^63 by more than any error in a float's estimate.
_SAFE = 9e18


def _guarded(operation: _Operation, estimate: _Operation | None = None) -> _Operation:
    """An operation that, on integers, first estimates its result in floats."""
    estimate = estimate or operation

    def guarded(left: Any, right: Any) -> Any:
        return operation(left, right)

    def checked(left: Any, right: Any) -> Any:
        if not abs(estimate(float(left), float(right))) < _SAFE:
            raise OverflowError
        return operation(left, right)

    def choose(left: Any, right: Any) -> _Operation:
        whole = all(isinstance(each, types.Integer | types.Boolean) for each in (left, right))
        return checked if whole else guarded

    overload(guarded)(choose)
    return guarded


@register_jitable
def _power(base: float, exponent: float) -> float:
    # Python makes a float of a negative power, where Numba would make 0.
    return float(base**exponent) if exponent >= 0 else _SAFE


@register_jitable
def _shifted(bits: float, places: float) -> float:
    return bits * float(_power(2.0, places))


_GUARDED = {
    operator.add: _guarded(operator.add),
    operator.sub: _guarded(operator.sub),
    operator.mul: _guarded(operator.mul),
    operator.pow: _guarded(operator.pow, _power),
    operator.lshift: _guarded(operator.lshift, _shifted),
}
GUARDED_POWER = _GUARDED[operator.pow]


@register_pass(mutates_CFG=False, analysis_only=False)
class _GuardArithmetic(FunctionPass):
    _name = "hazard_guard_arithmetic"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for expression in block.find_exprs("binop"):
                expression.fn = _GUARDED.get(expression.fn, expression.fn)
            for expression in block.find_exprs("inplace_binop"):
                expression.immutable_fn = _GUARDED.get(
                    expression.immutable_fn, expression.immutable_fn
                )
        return True


class GuardedCompiler(CompilerBase):
    """Numba's usual pipeline, with the guards put in before types are inferred."""

    def define_pipelines(self) -> list[Any]:
        """Numba calls this."""
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_GuardArithmetic, IRProcessing)
        passes.finalize()
        return [passes]

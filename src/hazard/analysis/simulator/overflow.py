"""Guards that make compiled arithmetic raise wherever it might differ from Python's.

An integer that would wrap round raises `OverflowError`, and any other doubt `ArithmeticError`.
"""

import math
import operator
from collections.abc import Callable
from types import ModuleType
from typing import Any

from numba import types
from numba.extending import overload, register_jitable

from hazard.analysis.simulator.operators import pipeline

_Operation = Callable[[Any, Any], Any]
# Short of 2^63 by more than any error in a float's estimate.
_SAFE = 9e18
# Compiled, these give an infinity or a NaN where Python raises.
_FLOAT_FUNCTIONS = (
    *(math.sqrt, math.exp, math.expm1, math.log1p, math.log2, math.log10),
    *(math.sin, math.cos, math.tan, math.asin, math.acos, math.atan),
    *(math.sinh, math.cosh, math.tanh, math.asinh, math.acosh, math.atanh),
    *(math.erf, math.erfc, math.fabs),
)


def _guarded(
    operation: _Operation, estimate: _Operation | None = None, on_floats: _Operation | None = None
) -> _Operation:
    """An operation that, on integers, first estimates its result in floats."""
    estimate = estimate or operation

    def guarded(left: Any, right: Any) -> Any:
        return operation(left, right)

    def checked(left: Any, right: Any) -> Any:
        if not abs(estimate(left * 1.0, right * 1.0)) < _SAFE:
            raise OverflowError
        return operation(left, right)

    def choose(left: Any, right: Any) -> _Operation:
        return checked if _is_whole(left) and _is_whole(right) else on_floats or guarded

    _name_apart(operation, guarded, checked)
    overload(guarded)(choose)
    return guarded


def _guarded_rounding(rounding: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A way from a float to an integer that refuses one too large, or not a number at all."""

    def unchanged(number: Any) -> Any:
        return int(number)

    def checked(number: Any) -> Any:
        if abs(_finite(number)) >= _SAFE:
            raise OverflowError
        return rounding(number)

    def choose(number: Any) -> Callable[[Any], Any]:
        return unchanged if _is_whole(number) else checked

    _name_apart(rounding, unchanged, checked)
    overload(unchanged)(choose)
    return unchanged


def _guarded_float(function: Callable[[float], float]) -> Callable[[float], float]:
    """A function of `math` that refuses a number outside its domain."""

    def checked(number: float) -> Any:
        return _finite(function(number * 1.0))

    _name_apart(function, checked)
    register_jitable(checked)
    return checked


@register_jitable
def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise ArithmeticError
    return number


def _is_whole(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.Boolean)


def _name_apart(operation: Any, *functions: Any) -> None:
    """Make names unique, since machine code, even from the cache, is linked by name."""
    for function in functions:
        function.__qualname__ += f"_{operation.__name__}"


@register_jitable
def _float_power(left: Any, right: Any) -> Any:
    # Given a whole exponent, Numba would multiply again and again, and round unlike Python.
    return _finite(math.pow(left * 1.0, right * 1.0))


@register_jitable
def _logarithm(number: float, base: float = math.e) -> Any:
    return _finite(math.log(number * 1.0)) / _finite(math.log(base * 1.0))


@register_jitable
def _power(base: float, exponent: float) -> float:
    if exponent < 0:  # Python makes a float of this, where Numba would make 0.
        raise ArithmeticError
    return float(base**exponent)


@register_jitable
def _shifted(bits: float, places: float) -> float:
    return bits * float(_power(2.0, places))


@register_jitable
def _shifted_right(bits: float, places: float) -> float:
    if places < 0:
        raise ArithmeticError
    return 0.0 if places < 64 else _SAFE  # A processor takes the places modulo 64.


_GUARDED = {
    operator.add: _guarded(operator.add),
    operator.sub: _guarded(operator.sub),
    operator.mul: _guarded(operator.mul),
    operator.pow: _guarded(operator.pow, _power, _float_power),
    operator.lshift: _guarded(operator.lshift, _shifted),
    operator.rshift: _guarded(operator.rshift, _shifted_right),
}
GUARDED_OPERATORS = pipeline("guards", _GUARDED)
GUARDED_BUILTINS: dict[str, Any] = {
    "pow": _GUARDED[operator.pow],
    "int": _guarded_rounding(int),
    "round": _guarded_rounding(round),
}
# All of `math` that a compiled strategy may use.
GUARDED_MATH = ModuleType("guarded_math")
vars(GUARDED_MATH).update(
    {name: getattr(math, name) for name in ("e", "pi", "tau", "inf", "gcd")},
    **{each.__name__: _guarded_float(each) for each in _FLOAT_FUNCTIONS},
    **{each.__name__: _guarded_rounding(each) for each in (math.floor, math.ceil, math.trunc)},
    log=_logarithm,
    pow=_float_power,
)


def fits(constant: object) -> bool:
    """Whether a constant is within the guards' range. Numba makes a larger one unsigned."""
    if isinstance(constant, tuple | frozenset):
        return all(map(fits, constant))
    return not isinstance(constant, int) or abs(constant) < _SAFE

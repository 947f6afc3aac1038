"""Compiling the kernel around a strategy, with a disk cache that can never be stale.

Numba's cache does not notice a change to anything that a function calls. So every function
that the kernel can reach is copied, with the values that it names, and a hash of all of that
becomes part of each copy's name. Kernels share the copies whose names are the same.
"""

import builtins
import dis
import math
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from types import BuiltinFunctionType, CellType, CodeType, FunctionType
from typing import Any

import numba
import numpy as np
from platformdirs import user_cache_path

from hazard.analysis.simulator import kernel, operators, overflow
from hazard.analysis.simulator.draws import Draws
from hazard.analysis.simulator.plan import Terms
from hazard.analysis.simulator.refusals import UncompilableError, require_guardable, short_reason
from hazard.core.payouts import raise_winnings, whole_lots
from hazard.match.strategies import STRATEGIES, Strategy, labouchere

Kernel = Callable[..., bool]

# Others, such as sum, could overflow where no guard sees it.
_SAFE_BUILTINS = {"abs", "bool", "divmod", "float", "len", "max", "min", "range"}
# What a copy depends on without naming it.
_SOURCES = b"".join(
    Path(at).read_bytes() for at in (operators.__file__, overflow.__file__, __file__)
)
_SALT = (sha256(_SOURCES).digest(), Terms._fields, Draws._fields)
_copies: dict[str, Any] = {}
_kernels: dict[str, Kernel | str] = {}
_compiling = threading.Lock()


def kernel_for(strategy: Strategy) -> Kernel:
    """`kernel.play_trials` compiled for a strategy, or `UncompilableError`."""
    copier = _Copier()
    theirs, is_labouchere = strategy not in STRATEGIES.values(), strategy is labouchere
    copy = copier.copy(
        kernel.play_trials,
        False,
        strategy=copier.adopt("it", None if is_labouchere else strategy, theirs),
        is_labouchere=is_labouchere,
        strategy_branches=theirs,
    )
    with _compiling:
        if copy.__qualname__ not in _kernels:
            _kernels[copy.__qualname__] = _compile(copy.py_func)
    if isinstance(found := _kernels[copy.__qualname__], str):
        raise UncompilableError(found)
    return found


class _Copier:
    """Makes compilable copies. A user's code (`theirs`) is guarded, and may name only constants."""

    def __init__(self) -> None:
        self._within: list[FunctionType] = []

    def copy(self, function: Any, theirs: bool, **replaced: Any) -> Any:
        if function in self._within:
            raise UncompilableError(f"{function.__name__} calls itself")
        if theirs:
            require_guardable(function)
        self._within.append(function)
        code = function.__code__
        scope: dict[str, Any] = {"__name__": kernel.__name__}
        for name in _globals_read(code):
            if name in replaced:
                scope[name] = replaced[name]
            elif name in function.__globals__:
                scope[name] = self.adopt(name, function.__globals__[name], theirs, **replaced)
            elif theirs and name in overflow.GUARDED_BUILTINS:
                scope[name] = overflow.GUARDED_BUILTINS[name]
            elif theirs and name not in _SAFE_BUILTINS and not _is_exception(name):
                raise UncompilableError(f"it uses {name}")
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        enclosed = tuple(self.adopt(name, cell.cell_contents, theirs) for name, cell in cells)
        defaults = self.adopt("a default", function.__defaults__, theirs)
        self._within.pop()
        contents = _spelt((_SALT, theirs, code, tuple(scope.items()), enclosed, defaults))
        name = f"{code.co_qualname}_{sha256(contents.encode()).hexdigest()[:24]}"
        if name not in _copies:
            plain = FunctionType(code, scope, None, defaults, tuple(map(CellType, enclosed)))
            plain.__qualname__ = name
            options = _THEIRS if theirs else _PAYING if function in _PAYOUTS else _OURS
            # Only compiled code calls it, and a way in from Python is slow to build.
            _copies[name] = numba.njit(no_cpython_wrapper=True, **options)(plain)
        return _copies[name]

    def adopt(self, name: str, value: Any, theirs: bool, **replaced: Any) -> Any:
        value = getattr(value, "py_func", value)
        if isinstance(value, FunctionType):
            # The kernel's own helpers need the strategy; nothing else that it calls does.
            is_kernel = value.__module__ == kernel.__name__
            return self.copy(value, theirs, **(replaced if is_kernel else {}))
        if type(value) in (tuple, list):
            return tuple(self.adopt(name, item, theirs) for item in value)
        if not theirs:
            return value
        if value is math:
            return overflow.GUARDED_MATH
        if isinstance(value, BuiltinFunctionType) and value.__self__ is math:
            return _guarded_math(value.__name__)
        if type(value) not in (int, float, bool, str, type(None)):
            raise UncompilableError(
                f"{name} is a {type(value).__name__}, not a constant or a function"
            )
        if not overflow.fits(value):
            raise UncompilableError(f"{name} is too large for 64 bits")
        return value


def _spelt(value: Any) -> str:
    """Text that differs whenever a value does, and is the same in every process."""
    if isinstance(value, CodeType):
        names = (value.co_names, value.co_varnames, value.co_freevars, value.co_argcount)
        return _spelt((value.co_code, value.co_exceptiontable, value.co_consts, names))
    if isinstance(value, tuple):
        return f"({', '.join(map(_spelt, value))})"
    return getattr(value, "__qualname__", "") or getattr(value, "__name__", "") or repr(value)


@lru_cache(maxsize=256)
def _globals_read(code: CodeType) -> tuple[str, ...]:
    steps = list(dis.get_instructions(code))
    for step in steps:
        if step.opname in ("STORE_GLOBAL", "IMPORT_NAME"):
            raise UncompilableError(f"it imports or changes {step.argval}")
    return tuple(step.argval for step in steps if step.opname == "LOAD_GLOBAL")


_OURS: dict[str, Any] = {"error_model": "numpy"}  # We never divide by zero, so need no test for it.
_THEIRS: dict[str, Any] = {
    "error_model": "python",  # Left unsaid, it would be inherited from the kernel.
    "boundscheck": True,
    "pipeline_class": overflow.GUARDED_OPERATORS,
}
# The largest that these divide is a raise, times its odds, times 100, which is well short of 2^53.
_PAYOUTS = (whole_lots, raise_winnings)
_PAYING = _OURS | {"pipeline_class": operators.DIVIDING_AS_FLOATS}


def _guarded_math(name: str) -> Any:
    if not hasattr(overflow.GUARDED_MATH, name):
        raise UncompilableError(f"it uses math.{name}")
    return getattr(overflow.GUARDED_MATH, name)


def _is_exception(name: str) -> bool:
    kind = getattr(builtins, name, None)
    return isinstance(kind, type) and issubclass(kind, Exception)


def _compile(function: FunctionType) -> Kernel | str:
    compiled: Any = numba.njit(nogil=True, **_OURS)(function)
    grid = np.empty((0, 0), np.int64)
    terms, draws = (
        Terms(*[0] * len(Terms._fields)),
        Draws(0, grid.ravel(), np.empty(0, np.uint8), grid),
    )
    signature = tuple(map(numba.typeof, (terms, draws, 0, 0, grid)))
    _cache_if_possible(compiled)
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                compiled.compile(signature)
            except numba.core.errors.NumbaError:
                raise
            except Exception:
                # The cache may be damaged, or its disk full. Empty it for the next run.
                with suppress(Exception):
                    compiled.recompile()
                compiled = numba.njit(nogil=True, **_OURS)(function)
                compiled.compile(signature)
    except Exception as error:  # Numba's refusals have no common base.
        return short_reason(str(error))
    kernel: Kernel = compiled
    return kernel


def _cache_if_possible(compiled: Any) -> None:
    """Cache in the user's own folder. With nowhere to write, each run just compiles again."""
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = usual or str(user_cache_path("hazard", appauthor=False))
    with suppress(RuntimeError):
        compiled.enable_caching()
    numba.config.CACHE_DIR = usual

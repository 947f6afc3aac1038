"""Why a strategy cannot be compiled: Numba refuses it, or would change what it means."""

import dis
import re
from types import CodeType, FunctionType

from numba.core.analysis import compute_use_defs
from numba.core.compiler import run_frontend

from hazard.analysis.simulator import overflow
from hazard.core.wording import printable

_UNASSIGNED = "it may read {} before assigning it"  # Numba would read it as 0.
_REFUSED_STEPS = {
    "STORE_DEREF": "it changes {}",
    "DELETE_FAST": "it deletes {}",
    "LOAD_FAST_CHECK": _UNASSIGNED,  # From 3.12, Python finds these itself.
    "UNARY_INVERT": "it uses ~",  # Numba takes it for `not`, if it is given a bool.
}


class UncompilableError(Exception):
    """Why a strategy must run as plain Python."""


def require_guardable(function: FunctionType) -> None:
    """Refuse what Numba would compile to behave differently from Python."""
    code = function.__code__
    if any(isinstance(constant, CodeType) for constant in code.co_consts):
        raise UncompilableError(f"{code.co_name} has a function or a comprehension inside it")
    if code.co_exceptiontable:  # It could catch what a guard raises.
        raise UncompilableError(f"{code.co_name} handles exceptions")
    if not overflow.fits(code.co_consts):
        raise UncompilableError(f"{code.co_name} has a number too large for 64 bits")
    for step in dis.get_instructions(code):
        if step.opname in _REFUSED_STEPS:
            raise UncompilableError(_REFUSED_STEPS[step.opname].format(step.argval))
    if unassigned := _read_first(function):
        raise UncompilableError(_UNASSIGNED.format(min(unassigned)))


def _read_first(function: FunctionType) -> set[str]:
    """The variables that some path through a function reads before it assigns them."""
    try:
        blocks = run_frontend(function).blocks
    except Exception as error:  # Numba's refusals have no common base.
        raise UncompilableError(short_reason(str(error))) from error
    reads, assigns = compute_use_defs(blocks)
    # What a block needs is what it reads, and what those after it need that it does not assign.
    needs, known = reads, None
    while needs != known:
        known, needs = needs, {}
        for label, block in blocks.items():
            later = {name for after in block.terminator.get_targets() for name in known[after]}
            needs[label] = reads[label] | (later - assigns[label])
    return {name.partition(".")[0] for name in needs[min(blocks)]}


def short_reason(report: str) -> str:
    """A short reason, from Numba's error message."""
    if re.search(r"function i?or_?>\)? found", report):
        return "its stake or its memory is not always a whole number"
    if found := re.search(rf"'{overflow.GUARDED_MATH.__name__}' has no attribute '(\w+)'", report):
        return f"it uses math.{found[1]}"
    if "Cannot unify" in report:
        return "one of its variables, or its memory, does not keep to one type"
    lines = (line.strip() for line in re.sub(r"\x1b\[[0-9;]*m", "", report).splitlines())
    first = next((line for line in lines if line and not line.startswith("Failed in")), "")
    return f"Numba cannot compile it ({printable(first[:120])})"

"""Finding a strategy by name or in a user's file, and reporting its faults as its own."""

import operator
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from hazard.core.errors import StrategyError, mend, printable, quote
from hazard.play.strategies import STRATEGIES, Strategy
from hazard.text.files import read_file

_MODULE = "hazard_user_strategy"


def load_strategy(strategy: Strategy | str) -> Strategy:
    """A function as it is, a built-in strategy by name, or `FILE.py:NAME`."""
    if callable(strategy):
        return strategy
    if (plain := "".join(filter(str.isalnum, strategy.lower()))) in STRATEGIES:
        return STRATEGIES[plain]
    path, colon, name = strategy.rpartition(":")
    if not colon:
        hint = (
            f"name its function, as in {strategy}:name" if "." in name else mend(plain, STRATEGIES)
        )
        raise StrategyError("unknown-strategy", f"there is no strategy {quote(name)}; {hint}")
    functions = {key: value for key, value in _run_file(path).items() if callable(value)}
    if name not in functions:
        hint = mend(name, functions) if functions else "it defines none"
        raise StrategyError(
            "unknown-strategy", f"{printable(path)} has no function {quote(name)}; {hint}"
        )
    return cast(Strategy, functions[name])


def name_of(strategy: Strategy) -> str:
    """What to call a strategy."""
    return printable(getattr(strategy, "__name__", type(strategy).__name__))


def ask(strategy: Strategy, purse: int, unit: int, gain: int, memory: Any) -> tuple[int, Any]:
    """A strategy's stake and new memory. Uncompiled, the memory may be anything."""
    try:
        answer = strategy(purse, unit, gain, memory)
    except (Exception, SystemExit) as error:
        fault = f"failed{_where(error)}: {_what(error)}"
    else:
        try:
            stake, new_memory = answer
            if (stake := operator.index(stake)) >= 0:
                return stake, new_memory
        except (TypeError, ValueError):
            pass
        fault = f"must return a whole stake, 0 or more, and its memory, not {quote(answer)}"
    given = f"purse {purse}, unit {unit}, gain {gain} and memory {quote(memory)}"
    raise StrategyError(
        "bad-strategy", f"your strategy {name_of(strategy)}, given {given}, {fault}"
    )


def _run_file(path: str) -> dict[str, Any]:
    """Run a file from its source, so that no old bytecode can stand in for an edit."""
    source, module = read_file(path), ModuleType(_MODULE)
    module.__file__ = path
    folder = str(Path(path).resolve().parent)
    sys.path.insert(0, folder)
    sys.modules[_MODULE] = module  # Only while it runs, so that its functions pickle by value.
    try:
        exec(compile(source.removeprefix("\ufeff"), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        where = f", line {error.lineno}" if isinstance(error, SyntaxError) else _where(error)
        raise StrategyError(
            "bad-strategy", f"your file {printable(path)} failed{where}: {_what(error)}"
        ) from error
    finally:
        sys.path.remove(folder)
        del sys.modules[_MODULE]
    return vars(module)


def _where(error: BaseException) -> str:
    """The last line reached in the file where the user's code began."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    theirs = [frame for frame in frames if frame.filename == frames[0].filename]
    return f" at {printable(theirs[-1].filename)}, line {theirs[-1].lineno}" if theirs else ""


def _what(error: BaseException) -> str:
    told = error.msg if isinstance(error, SyntaxError) else str(error)
    return printable(f"{type(error).__name__}: {told}".removesuffix(": "))

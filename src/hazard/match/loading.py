"""Finding a strategy by name or in a user's file, and reporting its errors as `StrategyError`."""

import operator
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any, cast
from unicodedata import normalize

from hazard.core.errors import StrategyError
from hazard.core.wording import did_you_mean, printable, quote
from hazard.match.strategies import STRATEGIES, Strategy
from hazard.records.files import read_file

_MODULE = "hazard_user_strategy"


def load_strategy(strategy: Strategy | str) -> Strategy:
    """A function as it is, a built-in strategy by name, or `FILE.py:NAME`."""
    if callable(strategy):
        return strategy
    if not isinstance(strategy, str):
        raise StrategyError("bad-strategy", f"a strategy is a function, not {quote(strategy)}")
    # Decomposed, an accent is no letter, so Labouchère and d'Alembert may be spelt properly.
    if (plain := "".join(filter(str.isalnum, normalize("NFD", strategy.lower())))) in STRATEGIES:
        return STRATEGIES[plain]
    if ":" not in strategy:
        own = f"name its function, as in {strategy}:name"
        hint = own if "." in strategy else did_you_mean(plain, STRATEGIES)
        raise StrategyError("unknown-strategy", f"there is no strategy {quote(strategy)}; {hint}")
    return cast(Strategy, load_function(strategy))


def load_function(place: str) -> Any:
    """The function that `FILE.py:NAME` names."""
    path, _, name = place.rpartition(":")
    functions = {key: value for key, value in _run_file(path).items() if callable(value)}
    if name not in functions:
        hint = did_you_mean(name, functions) if functions else "it defines none"
        raise StrategyError(
            "unknown-strategy", f"{printable(path)} has no function {quote(name)}; {hint}"
        )
    return functions[name]


def name_of(function: object) -> str:
    """What to call a strategy or a player."""
    return printable(getattr(function, "__name__", type(function).__name__))


def ask(strategy: Strategy, purse: int, unit: int, gain: int, memory: Any) -> tuple[int, Any]:
    """A strategy's stake and new memory. Uncompiled, the memory may be anything."""
    try:
        answer = strategy(purse, unit, gain, memory)
    except (Exception, SystemExit) as error:
        fault = failure(error)
    else:
        try:
            stake, new_memory = answer
            if (stake := operator.index(stake)) >= 0:
                return stake, new_memory
        except Exception:  # Unpacking a generator runs its code.
            pass
        fault = f"must return a whole stake, 0 or more, and its memory, not {quote(answer)}"
    given = f"purse {purse}, unit {unit}, gain {gain} and memory {quote(memory)}"
    raise StrategyError(
        "bad-strategy", f"your strategy {name_of(strategy)}, given {given}, {fault}"
    )


def peek(strategy: Strategy, purse: int, unit: int, gain: int, memory: Any) -> int:
    """The stake alone, asked with a copy of the memory in case the strategy mutates it."""
    return ask(strategy, purse, unit, gain, copy_of(memory))[0]


def copy_of(memory: Any) -> Any:
    """A copy of a strategy's memory, or the memory itself if it cannot be copied."""
    if type(memory) is not int:
        with suppress(Exception):
            return deepcopy(memory)
    return memory


def failure(error: BaseException) -> str:
    """How and where a user's function failed."""
    return f"failed{_where(error)}: {_what(error)}"


def _run_file(path: str) -> dict[str, Any]:
    """Run a file from its source, so that no old bytecode can stand in for an edit."""
    source, module = read_file(path), ModuleType(_MODULE)
    module.__file__ = path
    try:
        with _importing_beside(module, Path(path).resolve().parent):
            exec(compile(source.removeprefix("\ufeff"), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        here = isinstance(error, SyntaxError) and error.filename == path and error.lineno
        where = f", line {here}" if here else _where(error)
        raise StrategyError(
            "bad-strategy", f"your file {printable(path)} failed{where}: {_what(error)}"
        ) from error
    return vars(module)


@contextmanager
def _importing_beside(module: ModuleType, folder: Path) -> Iterator[None]:
    """Let a file import its neighbours, and then drop them from `sys.modules`.

    So an edited neighbour is read afresh, and all of them pickle by value for other processes.
    """
    known, path, no_bytecode = set(sys.modules), sys.path[:], sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.modules[_MODULE], sys.dont_write_bytecode = module, True
    invalidate_caches()
    try:
        yield
    finally:
        fresh = set(sys.modules) - known
        theirs = {_MODULE} | {name for name in fresh if _is_in(folder, name)}
        for name in fresh:
            if name.partition(".")[0] in theirs:
                del sys.modules[name]
        sys.path[:], sys.dont_write_bytecode = path, no_bytecode


def _is_in(folder: Path, name: str) -> bool:
    """Whether a module was found directly in a folder, as a file or as a package."""
    if "." in name or (spec := getattr(sys.modules[name], "__spec__", None)) is None:
        return False
    places = spec.submodule_search_locations or [spec.origin or ""]
    return any(Path(place).parent == folder for place in places)


def _where(error: BaseException) -> str:
    """The last line reached in the file where the user's code began."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    theirs = [frame for frame in frames if frame.filename == frames[0].filename]
    if not theirs:
        return ""
    file, line = printable(theirs[-1].filename), theirs[-1].lineno
    # Code that was sent to another process has only a stand-in for its file's name.
    return f" at line {line}" if file.startswith("<") else f" at {file}, line {line}"


def _what(error: BaseException) -> str:
    told = error.msg if isinstance(error, SyntaxError) else str(error)
    return printable(f"{type(error).__name__}: {told}".removesuffix(": "))

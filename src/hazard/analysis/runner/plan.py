"""What every simulation is told, in a form that can be sent to other processes."""

import secrets
import sys
import threading
from abc import ABC, abstractmethod
from contextlib import ExitStack
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache, partial
from typing import Any, Literal

import cloudpickle

from hazard.core.dice import Dice
from hazard.core.errors import HazardError, StrategyError
from hazard.core.moves import check_amount
from hazard.core.rules import Rules
from hazard.core.wording import listed, printable, quote
from hazard.match.loading import name_of

Method = Literal["compiled", "python", "engine"]

MOST_TRIALS = 10**12
_pickling = threading.Lock()


@dataclass(frozen=True, kw_only=True, eq=False)
class BasePlan(ABC):
    """A simulation's arguments, validated. `name` is what its progress and results are called."""

    name: str
    method: Method
    rules: Rules
    dice: Dice
    purse: int
    rounds: int
    trials: int
    seed: int

    def __post_init__(self) -> None:
        check_amount(self.purse)
        check_count("trials", self.trials, 1, MOST_TRIALS)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpack, (self._packed,)

    @abstractmethod
    def functions(self) -> list[Any]:
        """The strategies and players. Their code goes with the plan, as a worker may lack it."""

    @cached_property
    def _packed(self) -> bytes:
        arguments = {each.name: getattr(self, each.name) for each in fields(self)}
        try:
            with _pickling, ExitStack() as registered:
                for module in set(filter(None, map(_own_module, self.functions()))):
                    cloudpickle.register_pickle_by_value(module)
                    registered.callback(cloudpickle.unregister_pickle_by_value, module)
                return bytes(cloudpickle.dumps(partial(type(self), **arguments)))
        except Exception as error:
            raise StrategyError(
                "bad-strategy",
                f"your {listed(dict.fromkeys(map(name_of, self.functions())))} cannot be sent to"
                f" other processes ({printable(str(error))}); run it here, with --threads 1",
            ) from error


def seed_or_fresh(seed: int | None) -> int:
    """The seed given, or else one that is short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else seed


def check_count(what: str, value: int, least: int, greatest: int) -> None:
    """Refuse anything but a whole number in this range."""
    if type(value) is not int or not least <= value <= greatest:
        raise HazardError(
            "bad-count", f"{what} must be {least} to {greatest:,}, not {quote(value)}"
        )


@lru_cache(maxsize=8)
def _unpack(packed: bytes) -> Any:
    return cloudpickle.loads(packed)()


def _own_module(function: Any) -> object:
    while isinstance(function, partial):
        function = function.func
    name = getattr(function, "__module__", None) or ""
    return None if name.partition(".")[0] == "hazard" else sys.modules.get(name)

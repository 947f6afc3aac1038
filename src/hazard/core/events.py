"""The events that moves cause, as data. `hazard.records` puts them into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from hazard.core.moves import Fault, Manner, Offer
from hazard.core.round import Position, Reason

__all__ = [
    "Bought",
    "BoxPassed",
    "Covered",
    "DiceCalled",
    "Event",
    "FeePaid",
    "Left",
    "MainCalled",
    "Offered",
    "Raised",
    "Returned",
    "RoundEnded",
    "Sat",
    "SideBetWon",
    "Staked",
    "Taken",
    "ThrowVoided",
    "Thrown",
]

ReturnCause: TypeAlias = Literal["withdrawn", "uncovered", "untaken", "cancelled", "passed"]
PassCause: TypeAlias = Literal["outs", "broke", "passed", "left"]


@dataclass(frozen=True, slots=True)
class Sat:
    """A player took a seat."""

    player: str
    amount: int


@dataclass(frozen=True, slots=True)
class Bought:
    """A player added chips."""

    player: str
    amount: int


@dataclass(frozen=True, slots=True)
class Left:
    """A player cashed out `amount`, which is `net` more than they brought."""

    player: str
    amount: int
    net: int


@dataclass(frozen=True, slots=True)
class Staked:
    """A player bet on the caster."""

    player: str
    amount: int


@dataclass(frozen=True, slots=True)
class Covered:
    """A fader bet against the stake or the raise. `amount` is what was left after trimming."""

    player: str
    amount: int
    of: Literal["stake", "raise"]


@dataclass(frozen=True, slots=True)
class Raised:
    """A player added to their stake at the odds. `amount` is what was left after trimming."""

    player: str
    amount: int


@dataclass(frozen=True, slots=True)
class Returned:
    """Chips went back from the table to their owner, neither won nor lost."""

    player: str
    amount: int
    cause: ReturnCause


@dataclass(frozen=True, slots=True)
class MainCalled:
    """The caster called the main."""

    player: str
    main: int


@dataclass(frozen=True, slots=True)
class Thrown:
    """A throw counted. It was judged in `position`, and led to `result`."""

    player: str
    faces: tuple[int, int]
    manner: Manner | None
    position: Position
    result: Position | Reason
    total: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "total", sum(self.faces))


@dataclass(frozen=True, slots=True)
class ThrowVoided:
    """The caster's throw did not count."""

    player: str
    fault: Fault


@dataclass(frozen=True, slots=True)
class DiceCalled:
    """A player called dice, so the throw in the air did not count."""

    player: str


@dataclass(frozen=True, slots=True)
class Offered:
    """A fader offered a side bet."""

    number: int
    offer: Offer


@dataclass(frozen=True, slots=True)
class Taken:
    """A fader took an offer."""

    player: str
    number: int
    offer: Offer


@dataclass(frozen=True, slots=True)
class SideBetWon:
    """A side bet was settled, and `amount` went from the loser to the winner."""

    number: int
    winner: str
    loser: str
    amount: int


@dataclass(frozen=True, slots=True)
class FeePaid:
    """The caster paid the house for his run of wins."""

    player: str
    amount: int


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """A round was won or lost, on a throw of `total`.

    `gains` are from stakes and raises, before any `fee`, and `purses` are after everything.
    `run` counts the caster's wins running, this one included.
    """

    caster: str
    main: int | None
    chance: int | None
    total: int
    reason: Reason
    gains: Mapping[str, int]
    fee: int
    purses: Mapping[str, int]
    run: int
    won: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "won", self.reason.won)


@dataclass(frozen=True, slots=True)
class BoxPassed:
    """A hand ended. `to` is the same player if the box stayed, and None at an empty table."""

    player: str
    to: str | None
    cause: PassCause


Event: TypeAlias = (
    Sat
    | Bought
    | Left
    | Staked
    | Covered
    | Raised
    | Returned
    | MainCalled
    | Thrown
    | ThrowVoided
    | DiceCalled
    | Offered
    | Taken
    | SideBetWon
    | FeePaid
    | RoundEnded
    | BoxPassed
)

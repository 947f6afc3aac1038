"""What a player may ask. A move that exists is well formed; the table decides if it is legal."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from hazard.core.dice import FACES, TOTALS
from hazard.core.errors import NotationError, WithAmounts
from hazard.core.names import clean_name
from hazard.core.rules import LARGEST_AMOUNT, MAINS
from hazard.core.wording import listed, quote

__all__ = [
    "Buy",
    "CallDice",
    "CallMain",
    "Cancel",
    "Cover",
    "Leave",
    "Move",
    "NoThrow",
    "Offer",
    "Pass",
    "Raise",
    "Sit",
    "Stake",
    "Take",
    "Throw",
    "Withdraw",
]

Manner: TypeAlias = Literal["money", "stacked", "coaxed"]
Fault: TypeAlias = Literal["floor", "struck", "unshaken"]
Proposition: TypeAlias = Literal["win", "lose", "next"]


def check_amount(amount: int) -> None:
    """Refuse anything but a whole number of chips within the limit."""
    if type(amount) is not int or not 1 <= amount <= LARGEST_AMOUNT:
        given = amount if type(amount) is int and abs(amount) < 10**20 else quote(amount)
        raise NotationError(
            "bad-amount",
            WithAmounts(
                "an amount is a whole number from ", 1, " to ", LARGEST_AMOUNT, ", not ", given
            ),
        )


def _check_among(value: object, allowed: range | tuple[object, ...], what: str) -> None:
    if type(value) not in (int, str) or value not in allowed:
        span = f"{allowed[0]} to {allowed[-1]:,}" if isinstance(allowed, range) else listed(allowed)
        raise NotationError("bad-value", f"{what} is {span}, not {quote(value)}")


@dataclass(frozen=True, slots=True)
class BaseMove:
    """What every move has. It is quicker to test for than the union of them all."""

    player: str


@dataclass(frozen=True, slots=True)
class _WithAmount(BaseMove):
    amount: int

    def __post_init__(self) -> None:
        check_amount(self.amount)


@dataclass(frozen=True, slots=True)
class _OnOffer(BaseMove):
    number: int

    def __post_init__(self) -> None:
        _check_among(self.number, range(1, LARGEST_AMOUNT + 1), "an offer's number")


@dataclass(frozen=True, slots=True)
class Sit(_WithAmount):
    """Take the next seat, with a purse."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "player", clean_name(self.player))
        check_amount(self.amount)


@dataclass(frozen=True, slots=True)
class Buy(_WithAmount):
    """Add chips to one's purse."""


@dataclass(frozen=True, slots=True)
class Leave(BaseMove):
    """Cash out and give up one's seat."""


@dataclass(frozen=True, slots=True)
class Stake(_WithAmount):
    """Bet on the caster while betting is open."""


@dataclass(frozen=True, slots=True)
class Cover(BaseMove):
    """Bet against the stake or, once there is a chance, the raise. None means all that is open."""

    amount: int | None = None

    def __post_init__(self) -> None:
        if self.amount is not None:
            check_amount(self.amount)


@dataclass(frozen=True, slots=True)
class Withdraw(BaseMove):
    """Take back one's stake or cover while betting is open."""


@dataclass(frozen=True, slots=True)
class CallMain(BaseMove):
    """Call the main, which closes the betting."""

    main: int

    def __post_init__(self) -> None:
        _check_among(self.main, MAINS, "a main")


@dataclass(frozen=True, slots=True)
class Throw(BaseMove):
    """A throw that counts. With no faces, a game's own dice supply them."""

    faces: tuple[int, int] | None = None
    manner: Manner | None = None

    def __post_init__(self) -> None:
        if self.faces is not None:
            if not isinstance(self.faces, tuple) or len(self.faces) != 2:
                raise missing_faces()
            for face in self.faces:
                _check_among(face, FACES, "a face")
        if self.manner is not None:
            _check_among(self.manner, get_args(Manner), "the manner of a throw")


@dataclass(frozen=True, slots=True)
class NoThrow(BaseMove):
    """A void throw by the caster."""

    fault: Fault

    def __post_init__(self) -> None:
        _check_among(self.fault, get_args(Fault), "the cause of a no-throw")


@dataclass(frozen=True, slots=True)
class CallDice(BaseMove):
    """Void the throw that is in the air."""


@dataclass(frozen=True, slots=True)
class Raise(_WithAmount):
    """Add to one's stake at the odds, once there is a chance."""


@dataclass(frozen=True, slots=True)
class Offer(BaseMove):
    """Put up `amount` against a taker's `against` on a side bet; `totals` go with "next"."""

    amount: int
    against: int
    on: Proposition
    totals: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_amount(self.amount)
        check_amount(self.against)
        _check_among(self.on, get_args(Proposition), "a side bet's event")
        if bool(self.totals) != (self.on == "next"):
            raise NotationError("bad-value", "a side bet is on win, on lose, or as in on next 7 11")
        for total in self.totals:
            _check_among(total, TOTALS, "a total")
        object.__setattr__(self, "totals", tuple(sorted(set(self.totals))))


@dataclass(frozen=True, slots=True)
class Take(_OnOffer):
    """Take the whole of another fader's offer."""


@dataclass(frozen=True, slots=True)
class Cancel(_OnOffer):
    """Take back one's own untaken offer."""


@dataclass(frozen=True, slots=True)
class Pass(BaseMove):
    """Pass the box while betting is open."""


Move: TypeAlias = (
    Sit
    | Buy
    | Leave
    | Stake
    | Cover
    | Withdraw
    | CallMain
    | Throw
    | NoThrow
    | CallDice
    | Raise
    | Offer
    | Take
    | Cancel
    | Pass
)


def missing_faces() -> NotationError:
    """The refusal of a throw that does not say how both dice fell."""
    return NotationError("missing-faces", "give both faces, as in throw 3 4")

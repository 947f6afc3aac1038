"""The values of live play: its pace, its clocks, what it does by itself, and a timed change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import inf
from typing import TypeAlias

from hazard.core.moves import Manner
from hazard.live.shaken.proofs import Proof
from hazard.match.actions import Act, Action, PlannedChange


@dataclass(frozen=True, slots=True, kw_only=True)
class Pace:
    """Times in seconds. The defaults are bots at full speed, who wait for people for ever."""

    bot: float = 0  # before a bot's move
    bot_throw: float = 0  # before a bot's throw, for people to bet in
    result: float = 0  # after a throw, for people to see it
    air: float = 0  # in which dice may be called
    reveal: float = 2  # for the secrets of shaken dice to arrive
    betting: float = inf  # for people to answer a stake or a raise
    turn: float = inf  # for the caster to move
    offer: float = inf  # for people to answer a bot's side bet
    payout: float = 0  # after a round, beyond the time to see its last throw

    def for_one(self) -> "Pace":
        """The pace of a table where nobody waits for another person: brisk bots, and no timer."""
        return replace(
            self,
            betting=inf,
            turn=inf,
            bot=self.bot * 0.3,
            bot_throw=self.bot_throw * 0.05,
            result=self.result * 0.52,
            payout=self.result * 0.3,
        )

    def after(self, throws: int) -> "Pace":
        """The pace of a bot's throws, which quickens as a round drags on."""
        share = max(0.45, 0.8 ** max(0, throws - 1))
        return replace(self, bot_throw=self.bot_throw * share, result=self.result * share)


@dataclass(frozen=True, slots=True, kw_only=True)
class Shake:
    """The progress of one attempt with shaken dice. With other dice it stays empty.

    The throw fixes the `pinned` commitments, by seat. The attempt is `sealed` once calls of dice
    have closed. `lost` counts the throws lost to missing secrets, and `missed` each player's.
    """

    secret: str = field(default="", repr=False)
    pinned: Mapping[int, str] = field(default_factory=dict)
    sealed: bool = False
    caller: str | None = None
    lost: int = 0
    missed: Mapping[str, int] = field(default_factory=dict)
    benched: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Clocks:
    """What live play knows beyond the match. Times are by the clock that it was given.

    Faders who `came_late` to this bet have had their time over again. The caster's clock runs
    only once `started`. A bot's latest offer was made at `offered_at`.
    """

    quiet_until: float = 0
    asked_at: float = 0
    turn_began: float = 0
    came_late: tuple[str, ...] = ()
    lands_at: float | None = None
    manner: Manner | None = None
    caster_absent: bool = False
    throws: int = 0
    hurrying: bool = False
    offered_at: float = 0
    held_until: float = 0
    started: bool = False
    shake: Shake = field(default_factory=Shake)


@dataclass(frozen=True, slots=True)
class Hold:
    """A player is thinking about side bets, or has finished doing so."""

    is_on: bool


@dataclass(frozen=True, slots=True)
class Hurry:
    """A lone person skips to the end of the round."""


@dataclass(frozen=True, slots=True)
class Lapse:
    """These people have not answered a bet, or else a bot's offer, in time."""

    players: tuple[str, ...]
    is_offer: bool


@dataclass(frozen=True, slots=True)
class Together:
    """What the bots do in one go."""

    acts: tuple[Act, ...]


@dataclass(frozen=True, slots=True)
class Land:
    """The dice in the air come down."""


@dataclass(frozen=True, slots=True)
class TimeOut:
    """The caster has taken too long."""


LiveAction: TypeAlias = Action | Hold | Hurry | Lapse | Together | Land | TimeOut


@dataclass(frozen=True, slots=True)
class Due:
    """What the table will do by itself, and when. `last_call` marks a last moment to bet."""

    at: float
    action: LiveAction
    last_call: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class TimedChange(PlannedChange):
    """A planned change, and the clocks after it."""

    clocks: Clocks
    timed_out: str | None = None
    proof: Proof | None = None

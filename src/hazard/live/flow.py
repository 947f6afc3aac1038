"""The values of live play: its pace, its state between moves, and a planned change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import inf
from typing import Literal, NamedTuple

from hazard.core.engine import Step
from hazard.core.events import Event
from hazard.core.moves import Manner, Move
from hazard.live.actions import Action
from hazard.live.shaken.proofs import Proof
from hazard.text.record import Entry, Note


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
        """The brisker pace of a table where nobody waits for another person."""
        return replace(
            self,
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


@dataclass(frozen=True, slots=True)
class Tap:
    """One thing that a person entered, with all that is needed to undo it whole.

    It came after so many `moves`, when these faders had `answered` and were `inside`. `player` may
    undo it, besides the host.
    """

    player: str | None
    words: str
    moves: int
    answered: tuple[str, ...]
    inside: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Flow:
    """What live play knows beyond the table. Times are by the clock that it was given.

    Faders who `came_late` to this bet have had their time over again.
    The caster's clock runs only once `started`. The latest `taps` are kept for real dice.
    `question` is the number of the bot's offer that was put to people at `offered_at`.
    """

    quiet_until: float = 0
    asked_at: float = 0
    turn_began: float = 0
    answered: tuple[str, ...] = ()
    inside: tuple[str, ...] = ()
    came_late: tuple[str, ...] = ()
    lands_at: float | None = None
    manner: Manner | None = None
    caster_absent: bool = False
    throws: int = 0
    hurrying: bool = False
    question: int | None = None
    offered_at: float = 0
    declined: tuple[str, ...] = ()
    held_until: float = 0
    started: bool = False
    taps: tuple[Tap, ...] = ()
    shake: Shake = field(default_factory=Shake)


@dataclass(frozen=True, slots=True)
class Due:
    """What the table will do by itself, and when. `last_call` marks a last moment to bet."""

    at: float
    action: Action
    last_call: bool = False


class Remark(NamedTuple):
    """Something to tell the table that is not one of the engine's events."""

    kind: Literal[
        "answered", "undone", "settling", "results", "warning", "seat-moved", "lapsed", "hint"
    ]
    words: str


@dataclass(frozen=True, slots=True)
class Change:
    """All that an action does, worked out ahead so that it can be saved before it is shown."""

    flow: Flow
    steps: tuple[Step, ...] = ()
    notes: tuple[Note, ...] = ()
    undone: tuple[Move, ...] = ()
    timed_out: str | None = None
    proof: Proof | None = None
    remarks: tuple[Remark, ...] = ()

    @property
    def entries(self) -> list[Entry]:
        """What it adds to the record."""
        return [*self.notes, *(step.move for step in self.steps)]

    @property
    def events(self) -> list[Event]:
        """All that its moves bring about."""
        return [event for step in self.steps for event in step.events]

"""How a game is played, beyond its rules: the dice, the buy-in and the ending.

A record keeps these as notes, so that a resumed game goes on as it began.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from hazard.core.dice import FAIR, Dice
from hazard.core.errors import DiceError, HazardError
from hazard.core.events import RoundEnded
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.table import Table
from hazard.core.wording import quote
from hazard.records.dice import load_dice, spell_dice
from hazard.records.notation import tidy
from hazard.records.record import Entry, Note

# Thrown by the program, thrown on a real table, or made from every player's secret.
DiceKind = Literal["box", "real", "shaken"]

_NUMBER = re.compile(r"-?[0-9]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """A game is open-ended unless it has a number of `rounds` or `turns`, or a `target` purse.

    Without `rebuy`, whoever runs out of chips is out, and the game also ends when too few are left.
    With a `rising_stake`, the ordinary stake starts at that sum and grows as the game goes on.
    Where everyone is `always_in`, nobody may sit out. A `lesson` has set dice and set moves.
    A `retry` is a challenge that its player has tried before.
    """

    dice: DiceKind = "box"
    loaded: Dice = FAIR
    seed: int | None = None
    buy_in: int | None = None
    rounds: int | None = None
    turns: int | None = None
    target: int | None = None
    rebuy: bool = True
    rising_stake: int | None = None
    always_in: bool = False
    lesson: bool = False
    challenge: str | None = None
    hinted: bool = False
    retry: bool = False
    stopped: bool = False

    def __post_init__(self) -> None:
        if self.seed is not None and not _NUMBER.fullmatch(str(self.seed)):
            raise HazardError("bad-count", f"a seed is a whole number, not {quote(self.seed)}")

    @staticmethod
    def of(entries: Iterable[Entry]) -> "Setup":
        """The set-up that a record's notes describe."""
        setup = Setup()
        for entry in entries:
            if isinstance(entry, Note):
                setup = setup.with_note(entry)
        return setup

    @property
    def has_ending(self) -> bool:
        """Whether the game is bound to end, however many chips are bought."""
        return bool(self.rounds or self.turns or self.target)

    @property
    def is_guided(self) -> bool:
        """Whether only a few moves are offered, and no side bets."""
        return self.always_in or self.lesson

    def is_reached(self, table: Table, rounds: Sequence[RoundEnded]) -> bool:
        """Whether a game has come to this set-up's ending."""
        return bool(
            self.stopped
            or (not self.rebuy and rounds and table.over)
            or (self.rounds and len(rounds) >= self.rounds)
            or (self.turns and table.box.circuits >= self.turns)
            or (self.target and rounds and max(rounds[-1].purses.values()) >= self.target)
        )

    def notes(self) -> list[Note]:
        """This set-up as a record's notes."""
        values = {
            "dice": None if self.dice == "box" else self.dice,
            "loaded": None if self.loaded == FAIR else spell_dice(self.loaded),
            "ending": "called" if self.stopped else None,
            "seed": self.seed,
            "purse": self.buy_in,
            "rounds": self.rounds,
            "turns": self.turns,
            "target": self.target,
            "rising-stake": self.rising_stake,
            "always-in": "yes" if self.always_in else None,
            "lesson": "yes" if self.lesson else None,
            "challenge": self.challenge,
            "hinted": "yes" if self.hinted else None,
            "retry": "yes" if self.retry else None,
            "rebuy": None if self.rebuy else "no",
        }
        return [Note(key, str(value)) for key, value in values.items() if value is not None]

    def with_note(self, note: Note) -> "Setup":
        """This set-up as a note amends it. Other programs' notes change nothing."""
        value = tidy(note.value)
        number = int(value) if _NUMBER.fullmatch(value) else None
        amount = number if number and 1 <= number <= LARGEST_AMOUNT else None
        match note.key:
            case "dice" if value == "real":
                return replace(self, dice="real")
            case "dice" if value == "shaken" and self.dice != "real":
                return replace(self, dice="shaken")
            case "dice" if value == "box" and self.dice == "real":
                return replace(self, dice="box")
            case "loaded":
                with suppress(DiceError):
                    return replace(self, loaded=load_dice(value))
                return self
            case "ending" if value == "called":
                return replace(self, stopped=True)
            case "rebuy" if value == "no":
                return replace(self, rebuy=False)
            case "rising-stake" if amount:
                return replace(self, rising_stake=amount)
            case "always-in" if value == "yes":
                return replace(self, always_in=True)
            case "lesson" if value == "yes":
                return replace(self, lesson=True)
            case "challenge" if value:
                return replace(self, challenge=value)
            case "hinted" if value == "yes":
                return replace(self, hinted=True)
            case "retry" if value == "yes":
                return replace(self, retry=True)
            case "seed" if number is not None:
                return replace(self, seed=number)
            case "purse" if amount:
                return replace(self, buy_in=amount)
            case "rounds" if amount:
                return replace(self, rounds=amount)
            case "turns" if amount:
                return replace(self, turns=amount)
            case "target" if amount:
                return replace(self, target=amount)
            case _:
                return self

"""How a game is played, beyond its rules: the dice, the purse and the ending.

A record keeps these as notes, so that a resumed game goes on as it began.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from hazard.core.events import RoundEnded
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.table import Table
from hazard.text.notation import tidy
from hazard.text.record import Entry, Note

_FLAGS = {
    "real_dice": Note("dice", "real"),
    "shaken": Note("dice", "shaken"),
    "stopped": Note("ending", "called"),
}
_NUMBER = re.compile(r"-?[0-9]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """A game is open-ended unless it has a number of `rounds` or `turns`, or a `target` purse."""

    real_dice: bool = False
    shaken: bool = False
    seed: int | None = None
    purse: int | None = None
    rounds: int | None = None
    turns: int | None = None
    target: int | None = None
    stopped: bool = False

    @staticmethod
    def of(entries: Iterable[Entry]) -> "Setup":
        """The set-up that a record's notes describe."""
        setup = Setup()
        for entry in entries:
            if isinstance(entry, Note):
                setup = setup.noting(entry)
        return setup

    def is_reached(self, table: Table, rounds: Sequence[RoundEnded]) -> bool:
        """Whether a game has come to this set-up's ending."""
        richest = max(rounds[-1].purses.values()) if rounds else 0
        progress = (
            (self.rounds, len(rounds)),
            (self.turns, table.box.circuits),
            (self.target, richest),
        )
        return self.stopped or any(end is not None and reached >= end for end, reached in progress)

    def notes(self) -> list[Note]:
        """This set-up as a record's notes."""
        values = ((key, getattr(self, key)) for key in _NUMERIC)
        notes = [Note(key, str(value)) for key, value in values if value is not None]
        return [note for key, note in _FLAGS.items() if getattr(self, key)] + notes

    def noting(self, note: Note) -> "Setup":
        """This set-up as a note amends it. Other programs' notes change nothing."""
        value = tidy(note.value)
        for key, flag in _FLAGS.items():
            if (note.key, value) == (flag.key, flag.value):
                return self._with(key, True)
        if note.key not in _NUMERIC or not _NUMBER.fullmatch(value):
            return self
        sensible = note.key == "seed" or 1 <= int(value) <= LARGEST_AMOUNT
        return self._with(note.key, int(value)) if sensible else self

    def _with(self, key: str, value: Any) -> "Setup":
        return replace(self, **{key: value})


_NUMERIC = tuple(field.name for field in fields(Setup) if field.name not in _FLAGS)

"""How a game is played, beyond its rules: the dice, the purse and the ending.

A record keeps these as notes, so that a resumed game goes on as it began.
"""

import re
from dataclasses import dataclass, fields, replace
from typing import Any

from hazard.text.record import Note

_REAL_DICE = Note("dice", "real")
_NUMBER = re.compile(r"-?[0-9]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """A game is open-ended unless it has a number of `rounds` or `turns`, or a `target` purse."""

    real_dice: bool = False
    seed: int | None = None
    purse: int | None = None
    rounds: int | None = None
    turns: int | None = None
    target: int | None = None

    def notes(self) -> list[Note]:
        """This set-up as a record's notes."""
        values = ((key, getattr(self, key)) for key in _NUMERIC)
        notes = [Note(key, str(value)) for key, value in values if value is not None]
        return [_REAL_DICE, *notes] if self.real_dice else notes

    def noting(self, note: Note) -> "Setup":
        """This set-up as a note amends it. Other programs' notes change nothing."""
        if note == _REAL_DICE:
            return replace(self, real_dice=True)
        if note.key not in _NUMERIC or not _NUMBER.fullmatch(note.value):
            return self
        change: dict[str, Any] = {note.key: int(note.value)}
        return replace(self, **change) if note.key == "seed" or change[note.key] > 0 else self


_NUMERIC = tuple(field.name for field in fields(Setup) if field.name != "real_dice")

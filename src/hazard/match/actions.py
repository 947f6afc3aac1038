"""What can be asked of a match, and the change that is planned in reply."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from hazard.core.engine import Step
from hazard.core.events import Event
from hazard.core.moves import Move
from hazard.records.record import Entry, Note


@dataclass(frozen=True, slots=True)
class Answer:
    """A fader sits out the present bet and offer or, at an even pot, is in for a share.

    A bot that is in says the `most` that it will put down.
    """

    player: str
    is_in: bool
    most: int | None = None

    @staticmethod
    def of(note: Note) -> "Answer | None":
        """The answer that a record's note holds, if it is one."""
        player, _, most = (part.strip() for part in note.value.partition(":"))
        if note.key not in ("in", "out"):
            return None
        return Answer(player, note.key == "in", int(most) if most.isdecimal() else None)

    @property
    def words(self) -> str:
        """What a player says for it."""
        return "in" if self.is_in else "out"

    def note(self) -> Note:
        """How a record keeps it."""
        return Note(self.words, self.player if self.most is None else f"{self.player}: {self.most}")


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the latest entry: one `player`'s own, or with None anyone's."""

    player: str | None = None


@dataclass(frozen=True, slots=True)
class CashOut:
    """A player takes back every bet that still can be, and leaves.

    In a removal, someone else does that for a player who is not there to settle up.
    """

    player: str
    is_removal: bool = False


@dataclass(frozen=True, slots=True)
class Repeat:
    """These players do again what they did in the last round's betting."""

    players: Collection[str]


@dataclass(frozen=True, slots=True)
class Hint:
    """The player of a challenge asks for the best move."""


@dataclass(frozen=True, slots=True)
class SeatBot:
    """Seat a bot of this character, or of the next in turn."""

    character: str | None = None


@dataclass(frozen=True, slots=True)
class Stop:
    """The game ends as it stands."""


# What one player does in a turn.
Act: TypeAlias = Move | Answer
Action: TypeAlias = Act | Undo | CashOut | Repeat | Hint | SeatBot | Stop


@dataclass(frozen=True, slots=True)
class Advice:
    """A player's sensible move. `argument` is its amount, main or offer, if it has one.

    Where the move `is_test` of a challenge's player, it is merely legal, and is not to be offered.
    """

    player: str
    verb: str
    argument: int | None
    about: str
    is_test: bool = False

    @property
    def words(self) -> str:
        """The move in the move language."""
        return self.verb if self.argument is None else f"{self.verb} {self.argument}"


class Remark(NamedTuple):
    """Something to tell the table that is not one of the engine's events."""

    kind: Literal[
        "answered", "undone", "settling", "results", "warning", "seat-moved", "lapsed", "hint"
    ]
    words: str


@dataclass(frozen=True, slots=True, kw_only=True)
class PlannedChange:
    """All that an action does, worked out ahead so that it can be saved before it is shown.

    It takes back the `undone` entries, latest first, and then adds those that are `done`.
    """

    done: tuple[Step | Note, ...] = ()
    undone: tuple[Entry, ...] = ()
    remarks: tuple[Remark, ...] = ()

    @property
    def steps(self) -> list[Step]:
        """The moves that it makes."""
        return [each for each in self.done if isinstance(each, Step)]

    @property
    def entries(self) -> list[Entry]:
        """What it adds to the record."""
        return [each.move if isinstance(each, Step) else each for each in self.done]

    @property
    def events(self) -> list[Event]:
        """All that its moves bring about."""
        return [event for step in self.steps for event in step.events]

    @property
    def undone_moves(self) -> list[Move]:
        """The moves that it takes back."""
        return [each for each in self.undone if not isinstance(each, Note)]

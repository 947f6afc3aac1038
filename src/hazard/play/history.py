"""Everything that has happened at a table, kept so that a move costs the same however late."""

from collections import deque
from collections.abc import Iterable, Iterator

from hazard.core.engine import Step, apply
from hazard.core.errors import HazardError, IllegalMoveError
from hazard.core.events import Left, RoundEnded
from hazard.core.moves import CallDice, Move, NoThrow, Throw
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.text.record import Entry, Note, at_line, write_record

# Only the latest tables are kept. Undoing further back than these replays the game.
_STEPS_KEPT = 32


class History:
    """The moves and notes that stand, the table that they lead to, and the results so far."""

    def __init__(self, rules: Rules, entries: Iterable[Entry] = ()) -> None:
        self.rules = rules
        self._start(entries)

    @property
    def table(self) -> Table:
        """The table as it stands."""
        return self.recent[-1].table if self.recent else Table(self.rules)

    def add(self, step: Step) -> None:
        """Accept a step that was taken from the present table."""
        self.entries.append(step.move)
        self.recent.append(step)
        self.attempts += isinstance(step.move, Throw | NoThrow | CallDice)
        for event in step.events:
            if isinstance(event, RoundEnded):
                self.rounds.append(event)
            elif isinstance(event, Left):
                self.departures.append(event)

    def enter(self, entry: Entry) -> Step | None:
        """Make a move, or keep a note."""
        if isinstance(entry, Note):
            self.entries.append(entry)
            return None
        step = apply(self.table, entry)
        self.add(step)
        return step

    def replay(self, numbered: Iterable[tuple[int, Entry]], source: str) -> Iterator[Step]:
        """Enter a record's lines one by one, naming the line of any that is refused."""
        for line, entry in numbered:
            try:
                step = self.enter(entry)
            except HazardError as error:
                raise at_line(error, source, line) from error
            if step is not None:
                yield step

    def latest_moves(self) -> Iterator[Move]:
        """The moves that stand, from the latest back."""
        return (entry for entry in reversed(self.entries) if not isinstance(entry, Note))

    def undo(self) -> Move:
        """Take back the latest move. Notes stay."""
        if not self.recent:
            raise IllegalMoveError("nothing-to-undo", "there is no move to undo")
        step = self.recent.pop()
        at = len(self.entries) - 1
        while isinstance(self.entries[at], Note):
            at -= 1
        del self.entries[at]
        self.attempts -= isinstance(step.move, Throw | NoThrow | CallDice)
        for event in step.events:
            if isinstance(event, RoundEnded):
                self.rounds.pop()
            elif isinstance(event, Left):
                self.departures.pop()
        if not self.recent:
            self._start(self.entries)
        return step.move

    def record(self) -> str:
        """The game as the text of a record."""
        return write_record(self.rules, self.entries)

    def _start(self, entries: Iterable[Entry]) -> None:
        self.entries: list[Entry] = []
        self.recent: deque[Step] = deque(maxlen=_STEPS_KEPT)
        self.rounds: list[RoundEnded] = []
        self.departures: list[Left] = []
        self.attempts = 0
        for entry in entries:
            self.enter(entry)

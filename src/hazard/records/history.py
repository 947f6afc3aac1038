"""Everything that has happened at a table, kept so that a move costs the same however late."""

from collections import deque
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from typing import cast, get_args

from hazard.core.engine import Step, apply
from hazard.core.errors import HazardError
from hazard.core.events import Thrown
from hazard.core.moves import CallDice, Leave, Move, NoThrow, Sit, Throw
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.records.accounts import MONEY_EVENTS, Accounts
from hazard.records.forkable import ForkableList
from hazard.records.record import Entry, Note, at_line, read_record, write_record

AnyThrow = Throw | NoThrow | CallDice  # Each is an attempt, whether or not it counts.
_ATTEMPTS = frozenset(get_args(AnyThrow))

# The latest so many steps are kept, and one table in so many to replay older ones from.
_STEPS_KEPT = 32
# The note that may stand just above a kind of move, and goes with it.
_LEADING_NOTES: dict[type[Entry], str] = {Sit: "bot", Leave: "removed"}


def is_act(entry: Entry) -> bool:
    """Whether an entry is one that an undo takes back: a move, or a note about a turn."""
    return not isinstance(entry, Note) or entry.key in ("in", "out", "together", "timed-out")


def drop_latest_act(entries: list[Entry] | ForkableList[Entry]) -> Entry:
    """Remove the latest act. Other notes stay, except one that belongs to it."""
    notes = []
    while not is_act(move := entries.pop()):
        notes.append(move)
    if _is_led(entries, move):
        entries.pop()
    for note in reversed(notes):
        entries.append(note)
    return move


def _is_led(above: list[Entry] | ForkableList[Entry], move: Entry) -> bool:
    """Whether the entries above a move end with a note that belongs to it."""
    key = _LEADING_NOTES.get(type(move))
    return bool(key and above) and isinstance(note := above[-1], Note) and note.key == key


class History:
    """The moves and notes that stand, the table that they lead to, and the results so far."""

    def __init__(self, rules: Rules, entries: Iterable[Entry] = ()) -> None:
        self.rules = rules
        self.entries = ForkableList[Entry]()
        self.recent: deque[Step] = deque(maxlen=_STEPS_KEPT)
        self.accounts = Accounts()
        self.rounds = self.accounts.rounds
        self._attempts_at = ForkableList[int]()  # Places in `entries`.
        self.attempts = 0  # Throws, void ones included.
        self.undos = 0
        self.move_count = 0
        self._milestones = ForkableList(Table(rules))
        self.table = self._milestones[0]
        for entry in entries:
            self.enter(entry)

    @staticmethod
    def read(record: str | bytes, source: str) -> "History":
        """Replay a whole record. `source` names it in errors."""
        rules, entries = read_record(record, source)
        history = History(rules)
        deque(history.replay(entries, source), maxlen=0)
        return history

    def fork(self) -> "History":
        """An independent copy, which costs the same however long the game has been."""
        twin = copy(self)
        twin.entries, twin.recent = self.entries.fork(), self.recent.copy()
        twin._attempts_at, twin._milestones = self._attempts_at.fork(), self._milestones.fork()
        twin.accounts = self.accounts.fork()
        twin.rounds = twin.accounts.rounds
        return twin

    @property
    def last_throw(self) -> Thrown | None:
        """The latest throw that counted, if it was recent."""
        events = (event for step in reversed(self.recent) for event in step.events)
        return next((event for event in events if isinstance(event, Thrown)), None)

    @property
    def entries_since_throw(self) -> int:
        """How many entries have come since the latest attempt."""
        return len(self.entries) - (self._attempts_at[-1] if self.attempts else 0)

    def net(self, player: str) -> int:
        """What a seated player has won, over all their sittings."""
        return self.table.ledger.net(player) + (self.accounts.earlier_net(player) or 0)

    def steps_back(self) -> Iterator[Step]:
        """The steps that stand, from the latest back."""
        steps, left = list(self.recent), self.move_count
        earlier = islice(self.latest_moves(), len(steps), None)
        while steps:
            yield from reversed(steps)
            left -= len(steps)
            steps = self._steps_up_to(left, earlier)

    def table_before(self, moves: int) -> Table:
        """The table as it stood before the latest so many moves."""
        if moves < len(self.recent):
            return self.recent[-1 - moves].table
        steps = self._steps_up_to(self.move_count - moves, islice(self.latest_moves(), moves, None))
        return steps[-1].table if steps else self._milestones[0]

    def attempt(self, number: int) -> tuple[Move, list[Note]] | None:
        """An attempt, counting from 1, with the notes just above it."""
        if not 1 <= number <= self.attempts:
            return None
        start = end = self._attempts_at[number - 1]
        while start and isinstance(self.entries[start - 1], Note):
            start -= 1
        return cast(Move, self.entries[end]), cast(list[Note], self.entries[start:end])

    def add(self, step: Step) -> None:
        """Accept a step that was taken from the present table."""
        move, events, self.table = step
        if type(move) in _ATTEMPTS:
            self._attempts_at.append(len(self.entries))
            self.attempts += 1
        for event in events:
            if type(event) in MONEY_EVENTS:
                is_removal = type(move) is Leave and _is_led(self.entries, move)
                self.accounts.add(event, self.table.ledger, is_removal)
        self.entries.append(move)
        self.recent.append(step)
        self.move_count += 1
        if not self.move_count % _STEPS_KEPT:
            self._milestones.append(self.table)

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

    def latest_acts(self) -> Iterator[Entry]:
        """The same, with the notes about turns among them."""
        return filter(is_act, reversed(self.entries))

    def take_back(self) -> None:
        """Take back the latest act."""
        if isinstance(drop_latest_act(self.entries), Note):
            return
        step = self.recent.pop()
        self.undos += 1
        if type(step.move) in _ATTEMPTS:
            self._attempts_at.pop()
            self.attempts -= 1
        if not self.move_count % _STEPS_KEPT:
            self._milestones.pop()
        self.move_count -= 1
        self.accounts.remove(step)
        if not self.recent:
            self.recent.extend(self._steps_up_to(self.move_count, self.latest_moves()))
        self.table = self.recent[-1].table if self.recent else self._milestones[0]

    def record(self) -> str:
        """The game as the text of a record."""
        return write_record(self.rules, self.entries)

    def _steps_up_to(self, count: int, moves_back: Iterator[Move]) -> list[Step]:
        """The last of the first `count` steps, enough to fill `recent`, from their moves."""
        milestone = max(0, count // _STEPS_KEPT - 1)
        since = list(islice(moves_back, count - milestone * _STEPS_KEPT))
        table, steps = self._milestones[milestone], []
        for move in reversed(since):
            steps.append(apply(table, move))
            table = steps[-1].table
        return steps

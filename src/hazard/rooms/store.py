"""What rooms need of a store."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hazard.records.history import History, drop_latest_act
from hazard.records.record import Entry, parse_entry, read_record
from hazard.rooms.replies.results import Moved, Refusal
from hazard.rooms.steps import Steps

# The reply to a move, kept so that the same move sent again gets the same reply.
Outcome = Moved | Refusal

_LINES_A_STEP = 32


@dataclass(frozen=True, slots=True)
class StoredTable:
    """A whole table. `state` is from `dump_state`; `seats` has the name for each token's key.

    `receipts` are those of the moves whose replies are kept. A migration may end the history with
    entries that are still `unsaved`.
    """

    id: str
    host_key: str
    history: History
    state: str
    seats: Mapping[str, str]
    receipts: Collection[str] = ()
    unsaved: Sequence[Entry] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Update:
    """Change number `seq` at a table: it takes back `undone` acts, then adds `lines`.

    `seats` replaces all the table's seats, unless it is None. `outcomes` are by receipt, and
    `rematch` is a new table to save along with the change.
    """

    table_id: str
    seq: int
    state: str
    undone: int = 0
    lines: str = ""
    seats: Mapping[str, str] | None = None
    outcomes: Mapping[str, Outcome] = field(default_factory=dict)
    rematch: StoredTable | None = None


class Store(Protocol):
    """Each write returns once it is durable, or raises `StorageError` having saved nothing."""

    async def create(self, table: StoredTable) -> None:
        """Save a new table."""

    async def update(self, update: Update) -> None:
        """Save a change. A table saves one at a time."""

    async def remember(self, table_id: str, receipt: str, outcome: Outcome) -> None:
        """Save the reply to a move that changed nothing."""

    async def forget_refusals(self, table_id: str, but: Collection[str], beyond: int) -> None:
        """If a table has more refusals saved than `beyond`, drop all `but` these receipts'."""

    async def recall(self, table_id: str, receipt: str) -> Outcome | None:
        """The reply already given to a move, if any."""

    async def load(self, table_id: str) -> StoredTable | None:
        """A table, if there is one."""


def replay(record: str, updates: Iterable[tuple[int, str]]) -> Steps[History]:
    """A table's history, from the record that it was created with and each `undone` and `lines`."""
    rules, numbered = read_record(record, "the database")
    entries = [entry for _, entry in numbered]
    for count, (undone, lines) in enumerate(updates, start=1):
        for _ in range(undone):
            drop_latest_act(entries)
        entries += map(parse_entry, filter(None, lines.split("\n")))
        if not count % _LINES_A_STEP:
            yield
    history = History(rules)
    for count, entry in enumerate(entries, start=1):
        history.enter(entry)
        if not count % _LINES_A_STEP:
            yield
    return history

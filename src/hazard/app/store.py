"""Tables in the browser's database, as rows of text."""

import json
from collections.abc import Awaitable, Callable, Collection
from typing import Any, Protocol

from hazard.rooms.errors import StorageError
from hazard.rooms.steps import finished
from hazard.rooms.store import Outcome, StoredTable, Update, replay

_FAULTS = {
    "QuotaExceededError": "this device's storage is full, so that was not saved; free some space",
    "VersionError": "the games here were saved by a newer Hazard; go online and reload the page",
}
_BLOCKED = "this browser is not letting Hazard save games; allow it to store data, and reload"

_KINDS = ("table", "state", "seats", "update")

# A table's id, the kind of row, its number among those of its kind, and its value.
Row = tuple[str, str, int, object]


class Database(Protocol):
    """The worker's `database.js`. Each reply is JSON: a `fault`'s name, or the `rows`."""

    def write(self, rows: str) -> Awaitable[str]:
        """Save all of these rows or none."""

    def read(self, table_id: str, kind: str) -> Awaitable[str]:
        """The values of a table's rows of one kind, in order."""

    def remove(self, table_id: str) -> Awaitable[str]:
        """Delete all of a table's rows."""


class BrowserStore:
    """The rooms' store. These rows are on users' devices, as format 1.

    Replies to moves are kept only in memory, since no request outlives the worker. A bot's
    move has no reply, so `warn` is told when saving fails, and told nothing when it works again.
    """

    def __init__(self, database: Database, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._is_failing = False
        self._database = database
        self._outcomes: dict[tuple[str, str], Outcome] = {}

    async def create(self, table: StoredTable, *more: StoredTable) -> None:
        """Save new tables, all or none."""
        await self.write([row for each in (table, *more) for row in _rows_of(each)])

    async def update(self, update: Update) -> None:
        """Save a change."""
        table_id = update.table_id
        rows: list[Row] = [(table_id, "state", 0, update.state)]
        if update.undone or update.lines:
            rows.append((table_id, "update", update.seq, [update.undone, update.lines]))
        if update.seats is not None:
            rows.append((table_id, "seats", 0, update.seats))
        await self.write(rows + (_rows_of(update.rematch) if update.rematch else []))
        for receipt, outcome in update.outcomes.items():
            await self.remember(table_id, receipt, outcome)

    async def remember(self, table_id: str, receipt: str, outcome: Outcome) -> None:
        """Keep the reply to a move."""
        self._outcomes[table_id, receipt] = outcome

    async def forget_refusals(self, table_id: str, but: Collection[str], beyond: int) -> None:
        """Nothing to do, as none is saved."""

    async def recall(self, table_id: str, receipt: str) -> Outcome | None:
        """The reply already given to a move, if any."""
        return self._outcomes.get((table_id, receipt))

    async def load(self, table_id: str) -> StoredTable | None:
        """A table, if there is one."""
        tables, states, seats, updates = [
            _checked(await self._database.read(table_id, kind)) for kind in _KINDS
        ]
        if not tables:
            return None
        receipts = [receipt for table, receipt in self._outcomes if table == table_id]
        history = finished(replay(tables[0]["record"], updates))
        return StoredTable(table_id, tables[0]["host"], history, states[0], seats[0], receipts)

    async def remove(self, table_id: str) -> list[Row]:
        """Delete a table, and give the rows that would bring it back."""
        rows: list[Row] = []
        for kind in _KINDS:
            values = _checked(await self._database.read(table_id, kind))
            rows += [(table_id, kind, number, value) for number, value in enumerate(values)]
        _checked(await self._database.remove(table_id))
        return rows

    async def write(self, rows: list[Row]) -> None:
        """Save all of these rows or none."""
        try:
            _checked(await self._database.write(json.dumps(rows)))
        except StorageError:
            self._is_failing = True
            self._warn("nothing can be saved on this device just now, so play has paused")
            raise
        if self._is_failing:
            self._is_failing = False
            self._warn("")


def _rows_of(table: StoredTable) -> list[Row]:
    return [
        (table.id, "table", 0, {"host": table.host_key, "record": table.history.record()}),
        (table.id, "state", 0, table.state),
        (table.id, "seats", 0, table.seats),
    ]


def _checked(reply: str) -> list[Any]:
    outcome = json.loads(reply)
    if "fault" in outcome:
        raise StorageError("storage", _FAULTS.get(outcome["fault"], _BLOCKED))
    rows: list[Any] = outcome["rows"]
    return rows

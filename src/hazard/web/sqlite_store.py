"""The rooms' store, in SQLite. Whatever is waiting to be written is committed together.

One thread makes every call, in turn, since with a rollback journal a read would block a commit.
"""

import asyncio
import json
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from hazard.records.history import History
from hazard.rooms.errors import StorageError
from hazard.rooms.steps import Steps
from hazard.rooms.store import Outcome, StoredTable, Update, replay
from hazard.web import database

Statement = tuple[str, tuple[object, ...]]
_Job = tuple[Sequence[Statement], asyncio.Future[None]]

_log = logging.getLogger(__name__)
# Format 1 keeps each reply with its HTTP status.
_ACCEPTED, _REFUSED = 200, 409
_GATHER_FOR = 0.01
_ROWS_AT_ONCE = 1000
_ROWS_A_STATEMENT = 200  # An old SQLite takes 999 values at most.
# These take any number of rows, and their order among a commit's statements does not matter.
_ADD_CHANGES, _ADD_REPLIES = "INSERT INTO changes VALUES {}", "INSERT INTO replies VALUES {}"
_SET_STATES = """WITH saved (id, standing) AS (VALUES {})
UPDATE tables SET standing = (SELECT standing FROM saved WHERE saved.id = tables.id)
WHERE id IN (SELECT id FROM saved)"""


class SqliteStore:
    """The database of one server."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._lock = database.claim(self._path)
        self._database = database.connect(self._path)
        self._thread = ThreadPoolExecutor(1, "hazard-store")
        self._waiting: list[_Job] = []
        self._writing: asyncio.Task[None] | None = None
        self._is_failing = False
        self._replaying = asyncio.Lock()

    def close(self) -> None:
        """Finish any write, and leave the database as one whole file, or say that it is not."""
        self._thread.shutdown()
        with closing(self._lock):
            database.release(self._database, self._path)

    async def create(self, table: StoredTable) -> None:
        """Save a new table."""
        await self._write(_insert_table(table))

    async def update(self, update: Update) -> None:
        """Save a change."""
        table_id = update.table_id
        statements: list[Statement] = [
            (_SET_STATES, (table_id, update.state)),
            *(_insert_reply(table_id, *each) for each in update.outcomes.items()),
            *(_insert_table(update.rematch) if update.rematch else ()),
        ]
        if update.lines or update.undone:
            statements.append((_ADD_CHANGES, (table_id, update.seq, update.undone, update.lines)))
        if update.seats is not None:
            statements.append(("DELETE FROM seats WHERE table_id = ?", (table_id,)))
            statements += _insert_seats(table_id, update.seats)
        await self._write(statements)

    async def remember(self, table_id: str, receipt: str, outcome: Outcome) -> None:
        """Save the reply to a move that changed nothing."""
        await self._write([_insert_reply(table_id, receipt, outcome)])

    async def forget_refusals(self, table_id: str, but: Collection[str], beyond: int) -> None:
        """If a table has more refusals saved than `beyond`, drop all `but` these receipts'."""
        refusals = f"FROM replies WHERE table_id = ? AND status = {_REFUSED}"
        is_many, kept = f"(SELECT count(*) {refusals}) > ?", ", ".join("?" * len(but))
        sql = f"DELETE {refusals} AND {is_many} AND receipt NOT IN ({kept})"
        await self._write([(sql, (table_id, table_id, beyond, *but))])

    async def recall(self, table_id: str, receipt: str) -> Outcome | None:
        """The reply already given to a move, if any."""
        query = "SELECT body FROM replies WHERE table_id = ? AND receipt = ?"
        rows = await self._read(query, table_id, receipt)
        return json.loads(rows[0][0]) if rows else None

    async def load(self, table_id: str) -> StoredTable | None:
        """A table, if there is one. A long one takes seconds, so loads take turns with all else."""
        query = "SELECT host_key, header, standing FROM tables WHERE id = ?"
        if not (rows := await self._read(query, table_id)):
            return None
        [(host_key, record, state)] = rows
        seats = await self._read("SELECT key, name FROM seats WHERE table_id = ?", table_id)
        changes = await self._read_all("seq, undone, entries FROM changes", "seq", -1, table_id)
        replies = await self._read_all("receipt FROM replies", "receipt", "", table_id)
        steps = replay(record, (change[1:] for change in changes))
        history, receipts = await self._in_turns(steps), [receipt for (receipt,) in replies]
        return StoredTable(table_id, host_key, history, state, dict(seats), receipts)

    async def _in_turns(self, steps: Steps[History]) -> History:
        """Take one step of one replay in each turn of the loop, however many are under way."""
        while True:
            async with self._replaying:
                try:
                    next(steps)
                except StopIteration as done:
                    history: History = done.value
                    return history
                await asyncio.sleep(0)

    async def _read(self, query: str, *values: object) -> list[Any]:
        def rows() -> list[Any]:
            with _storage():
                return self._database.execute(query, values).fetchall()

        return await asyncio.wrap_future(self._thread.submit(rows))

    async def _read_all(self, what: str, key: str, after: object, table_id: str) -> list[Any]:
        """A table's rows, which begin with their `key`, read so that commits can come between."""
        query = f"SELECT {what} WHERE table_id = ? AND {key} > ? ORDER BY {key} LIMIT ?"
        rows: list[Any] = []
        while True:
            rows += (page := await self._read(query, table_id, after, _ROWS_AT_ONCE))
            if len(page) < _ROWS_AT_ONCE:
                return rows
            after = page[-1][0]

    async def _write(self, statements: Sequence[Statement]) -> None:
        loop = asyncio.get_running_loop()
        self._waiting.append((statements, done := loop.create_future()))
        if self._writing is None or self._writing.done():
            self._writing = loop.create_task(self._write_waiting())
        await done

    async def _write_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting, began = self._waiting, [], loop.time()
            jobs = [statements for statements, _ in batch]
            faults = await loop.run_in_executor(self._thread, self._commit, jobs)
            failure = next((each for each in faults if isinstance(each, StorageError)), None)
            if failure and not self._is_failing:  # Once, for the log may be on the full disk.
                _log.error("Moves are refused until they can be saved: %s", failure.__cause__)
            self._is_failing = failure is not None
            _report(batch, faults)
            if len(batch) > 1:  # Several tables are moving, so let the next ones share a sync too.
                await asyncio.sleep(began + _GATHER_FOR - loop.time())

    def _commit(self, jobs: list[Sequence[Statement]]) -> list[Exception | None]:
        """One transaction for all. If a job is itself at fault, each is tried alone."""
        try:
            with _storage(), self._database:
                self._database.execute("BEGIN IMMEDIATE")
                self._database.execute(database.RESTAMP)
                for sql, values in _merged(chain(*jobs)):
                    self._database.execute(sql, values)
        except Exception as fault:
            if len(jobs) == 1 or isinstance(fault, StorageError):
                return [fault] * len(jobs)
            return [self._commit([job])[0] for job in jobs]
        return [None] * len(jobs)


def _merged(statements: Iterable[Statement]) -> Iterator[Statement]:
    """As few statements as will do. Each takes the interpreter's lock from the loop, many times."""
    gathered = defaultdict(list)
    for sql, values in statements:
        if sql in (_SET_STATES, _ADD_CHANGES, _ADD_REPLIES):
            gathered[sql].append(values)
        else:
            yield sql, values
    for sql, rows in gathered.items():
        marks = f"({', '.join('?' * len(rows[0]))})"
        for at in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[at : at + _ROWS_A_STATEMENT]
            yield sql.format(", ".join([marks] * len(some))), tuple(chain(*some))


def _report(batch: list[_Job], faults: list[Exception | None]) -> None:
    for (_, done), fault in zip(batch, faults, strict=True):
        if done.cancelled():
            continue
        if fault is None:
            done.set_result(None)
        else:
            done.set_exception(fault)


@contextmanager
def _storage() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StorageError(
            "storage", f"the server's database is failing ({error}); nothing has changed"
        ) from error


def _insert_table(table: StoredTable) -> list[Statement]:
    row = (table.id, table.host_key, table.history.record(), table.state)
    return [("INSERT INTO tables VALUES (?, ?, ?, ?)", row), *_insert_seats(table.id, table.seats)]


def _insert_seats(table_id: str, seats: Mapping[str, str]) -> list[Statement]:
    return [("INSERT INTO seats VALUES (?, ?, ?)", (table_id, n, key)) for key, n in seats.items()]


def _insert_reply(table_id: str, receipt: str, outcome: Outcome) -> Statement:
    row = (table_id, receipt, _REFUSED if "code" in outcome else _ACCEPTED, json.dumps(outcome))
    return _ADD_REPLIES, row

"""Saving and loading tables. One thread writes, and commits whatever is waiting together."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from hazard.live.flow import Change
from hazard.play.history import History
from hazard.rooms.errors import NoTableError, StorageError
from hazard.rooms.room_state import Standing
from hazard.text.record import Note, parse_entry, read_record, write_entries
from hazard.web import database

Statement = tuple[str, tuple[object, ...]]

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer to a move, kept so that the same move sent again gets the same answer."""

    status: int
    body: str


@dataclass(slots=True)
class StoredTable:
    """All that is known of a table. `seats` gives the name for each token's key."""

    id: str
    host_key: str
    history: History
    standing: Standing
    seats: dict[str, str] = field(default_factory=dict)


def founding(table: StoredTable) -> list[Statement]:
    """The statements that save a new table."""
    row = (table.id, table.host_key, table.history.record(), table.standing.dumps())
    return [("INSERT INTO tables VALUES (?, ?, ?, ?)", row), *seating(table.id, table.seats)]


def seating(table_id: str, seats: Mapping[str, str]) -> list[Statement]:
    """The statements that bring tokens to life."""
    return [("INSERT INTO seats VALUES (?, ?, ?)", (table_id, n, key)) for key, n in seats.items()]


def changing(table_id: str, change: Change, standing: Standing, left: list[str]) -> list[Statement]:
    """The statements that save a change, in which these players left."""
    statements: list[Statement] = [
        ("UPDATE tables SET standing = ? WHERE id = ?", (standing.dumps(), table_id)),
        *(("DELETE FROM seats WHERE table_id = ? AND name = ?", (table_id, n)) for n in left),
    ]
    if change.entries or change.undone:
        row = (table_id, standing.seq, len(change.undone), write_entries(change.entries))
        statements.append(("INSERT INTO changes VALUES (?, ?, ?, ?)", row))
    return statements


def remembering(table_id: str, receipt: str, reply: Reply) -> Statement:
    """The statement that saves a reply."""
    return "INSERT INTO replies VALUES (?, ?, ?, ?)", (table_id, receipt, reply.status, reply.body)


class Store:
    """The database of one server."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._lock = database.claim(self._path)
        self._writer = database.connect(self._path)
        self._reader = database.connect(self._path)
        self._thread = ThreadPoolExecutor(1, "hazard-store")
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._failing = False

    def close(self) -> None:
        """Finish any write, and let the file go."""
        self._thread.shutdown()
        for connection in (self._reader, self._writer, self._lock):
            connection.close()

    async def write(self, statements: Sequence[Statement]) -> None:
        """Return once all of these are on the disk, or raise `StorageError` with none of them."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    def reply(self, table_id: str, receipt: str) -> Reply | None:
        """The answer already given to a move, if any."""
        query = "SELECT status, body FROM replies WHERE table_id = ? AND receipt = ?"
        with _storage():
            rows = self._reader.execute(query, (table_id, receipt)).fetchall()
        return Reply(*rows[0]) if rows else None

    def load(self, table_id: str) -> StoredTable:
        """Replay a table. This may be slow, and is safe on any thread."""
        with _storage(), closing(database.connect(self._path)) as reader:
            rows, changes, seats = (
                reader.execute(query, (table_id,)).fetchall()
                for query in (
                    "SELECT host_key, header, standing FROM tables WHERE id = ?",
                    "SELECT undone, entries FROM changes WHERE table_id = ? ORDER BY seq",
                    "SELECT key, name FROM seats WHERE table_id = ?",
                )
            )
        if not rows:
            raise NoTableError("no-table", "there is no such table; check the link")
        [(host_key, header, standing)] = rows
        history = _replay(header, changes)
        return StoredTable(table_id, host_key, history, Standing.loads(standing), dict(seats))

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._waiting:
            self._waiting = []
            jobs = [statements for statements, _ in batch]
            try:
                faults = await loop.run_in_executor(self._thread, self._commit, jobs)
                self._failing = False
            except StorageError as error:
                if not self._failing:  # Once, for the log may be on the disk that is full.
                    _log.error("Moves are refused until they can be saved: %s", error.__cause__)
                faults, self._failing = [error] * len(batch), True
            for (_, done), fault in zip(batch, faults, strict=True):
                if fault is None:
                    done.set_result(None)
                else:
                    done.set_exception(fault)

    def _commit(self, jobs: list[Sequence[Statement]]) -> list[Exception | None]:
        """One transaction for all. If a job is itself at fault, each is tried alone."""
        try:
            with _storage(), self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                for job in jobs:
                    for sql, values in job:
                        self._writer.execute(sql, values)
        except StorageError:
            raise
        except Exception as fault:
            return [fault] if len(jobs) == 1 else [self._commit_alone(job) for job in jobs]
        return [None] * len(jobs)

    def _commit_alone(self, job: Sequence[Statement]) -> Exception | None:
        try:
            return self._commit([job])[0]
        except StorageError as error:
            return error


@contextmanager
def _storage() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StorageError(
            "storage", f"the server's database is failing ({error}); nothing has changed"
        ) from error


def _replay(header: str, changes: list[tuple[int, str]]) -> History:
    rules, numbered = read_record(header, "the database")
    entries = [entry for _, entry in numbered]
    for undone, lines in changes:
        at = len(entries)
        while undone:
            at -= 1
            if not isinstance(entries[at], Note):
                del entries[at]
                undone -= 1
        entries += map(parse_entry, filter(None, lines.split("\n")))
    return History(rules, entries)

"""The rooms' store, in SQLite. One thread writes, and commits whatever is waiting together."""

import asyncio
import json
import logging
import sqlite3
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from hazard.rooms.errors import StorageError
from hazard.rooms.store import Outcome, StoredTable, Update, replay
from hazard.web import database

Statement = tuple[str, tuple[object, ...]]
_Job = tuple[Sequence[Statement], asyncio.Future[None]]

_log = logging.getLogger(__name__)
# Format 1 keeps each reply with its HTTP status.
_ACCEPTED, _REFUSED = 200, 409
_BUSY_WRITES, _GATHER_FOR = 64, 0.02


class SqliteStore:
    """The database of one server."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._lock = database.claim(self._path)
        self._writer = database.connect(self._path)
        self._reader = database.connect(self._path)
        self._waiting = SimpleQueue[list[_Job] | None]()
        self._gathering: list[_Job] = []
        self._latest = deque[tuple[float, str]](maxlen=_BUSY_WRITES)
        self._thread = Thread(target=self._keep_writing, name="hazard-store", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Finish any write, and leave the database as one whole file."""
        self._waiting.put(None)
        self._thread.join()
        self._reader.close()
        database.release(self._writer)
        self._lock.close()

    async def create(self, table: StoredTable) -> None:
        """Save a new table."""
        await self._write(table.id, _insert_table(table))

    async def update(self, update: Update) -> None:
        """Save a change."""
        table_id = update.table_id
        statements: list[Statement] = [
            ("UPDATE tables SET standing = ? WHERE id = ?", (update.state, table_id)),
            *(_insert_reply(table_id, *each) for each in update.outcomes.items()),
            *(_insert_table(update.rematch) if update.rematch else ()),
        ]
        if update.lines or update.undone:
            row = (table_id, update.seq, update.undone, update.lines)
            statements.append(("INSERT INTO changes VALUES (?, ?, ?, ?)", row))
        if update.seats is not None:
            statements.append(("DELETE FROM seats WHERE table_id = ?", (table_id,)))
            statements += _insert_seats(table_id, update.seats)
        await self._write(table_id, statements)

    async def remember(self, table_id: str, receipt: str, outcome: Outcome) -> None:
        """Save the reply to a move that changed nothing."""
        await self._write(table_id, [_insert_reply(table_id, receipt, outcome)])

    async def forget_refusals(self, table_id: str, but: Collection[str], beyond: int) -> None:
        """If a table has more refusals saved than `beyond`, drop all `but` these receipts'."""
        refusals = f"FROM replies WHERE table_id = ? AND status = {_REFUSED}"
        is_many, kept = f"(SELECT count(*) {refusals}) > ?", ", ".join("?" * len(but))
        sql = f"DELETE {refusals} AND {is_many} AND receipt NOT IN ({kept})"
        await self._write(table_id, [(sql, (table_id, table_id, beyond, *but))])

    def recall(self, table_id: str, receipt: str) -> Outcome | None:
        """The reply already given to a move, if any."""
        query = "SELECT body FROM replies WHERE table_id = ? AND receipt = ?"
        with _storage():
            rows = self._reader.execute(query, (table_id, receipt)).fetchall()
        return json.loads(rows[0][0]) if rows else None

    async def load(self, table_id: str) -> StoredTable | None:
        """A table, if there is one. It is replayed on a thread, as a long one takes seconds."""
        return await asyncio.to_thread(self._load, table_id)

    def _load(self, table_id: str) -> StoredTable | None:
        with _storage(), closing(database.connect(self._path)) as reader:
            rows, updates, seats, replies = (
                reader.execute(query, (table_id,)).fetchall()
                for query in (
                    "SELECT host_key, header, standing FROM tables WHERE id = ?",
                    "SELECT undone, entries FROM changes WHERE table_id = ? ORDER BY seq",
                    "SELECT key, name FROM seats WHERE table_id = ?",
                    "SELECT receipt FROM replies WHERE table_id = ?",
                )
            )
        if not rows:
            return None
        [(host_key, record, state)] = rows
        history, receipts = replay(record, updates), [receipt for (receipt,) in replies]
        return StoredTable(table_id, host_key, history, state, dict(seats), receipts)

    async def _write(self, table_id: str, statements: Sequence[Statement]) -> None:
        loop = asyncio.get_running_loop()
        self._latest.append((loop.time(), table_id))
        self._gathering.append((statements, done := loop.create_future()))
        if len(self._gathering) == 1:
            loop.call_later(_GATHER_FOR if self._is_busy(loop.time()) else 0, self._hand_over)
        await done

    def _is_busy(self, now: float) -> bool:
        """Whether so many tables are moving that a moment's wait will let several share a sync."""
        tables = {table_id for at, table_id in self._latest if at > now - 1}
        return len(tables) > _BUSY_WRITES // 2

    def _hand_over(self) -> None:
        batch, self._gathering = self._gathering, []
        self._waiting.put(batch)

    def _keep_writing(self) -> None:
        is_failing, is_open = False, True
        while is_open:
            taken = [self._waiting.get()]
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            batch, is_open = [job for jobs in taken for job in jobs or ()], None not in taken
            if not batch:
                continue
            try:
                faults, is_failing = self._commit([statements for statements, _ in batch]), False
            except StorageError as error:
                if not is_failing:  # Once, for the log may be on the disk that is full.
                    _log.error("Moves are refused until they can be saved: %s", error.__cause__)
                faults, is_failing = [error] * len(batch), True
            with suppress(RuntimeError):  # The loop has closed, and nobody is waiting.
                batch[0][1].get_loop().call_soon_threadsafe(_report, batch, faults)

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
    return "INSERT INTO replies VALUES (?, ?, ?, ?)", row

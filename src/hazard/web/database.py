"""The SQLite file: its format, and opening it safely.

It has a rollback journal, so between commits the file alone holds every move.
"""

import logging
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hazard.rooms.errors import StorageError

FORMAT = 1
# Every commit begins with this, which ties its journal to the file that it was changing.
RESTAMP = "UPDATE stamp SET previous = latest, latest = random()"

_log = logging.getLogger(__name__)
_APPLICATION_ID = int.from_bytes(b"HZRD")
_PATIENCE = 1.0  # seconds to wait for a database that another program has locked
_LOGS = ("-journal", "-wal")  # Earlier releases wrote the second kind.
_STAMP = "CREATE TABLE IF NOT EXISTS stamp AS SELECT random() AS latest, 0 AS previous"
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    host_key TEXT NOT NULL,
    header TEXT NOT NULL,    -- the start of the record
    standing TEXT NOT NULL   -- JSON: the room's state, beyond the record
);
CREATE TABLE changes (       -- only ever appended to
    table_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    undone INTEGER NOT NULL, -- how many moves and answers it takes back
    entries TEXT NOT NULL,   -- the lines that it adds to the record
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
CREATE TABLE seats (
    table_id TEXT NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (table_id, name)
) WITHOUT ROWID;
CREATE TABLE replies (
    table_id TEXT NOT NULL,
    receipt TEXT NOT NULL,   -- a hash of the token and the move's id
    status INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, receipt)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class _Reading(NamedTuple):
    """What an undamaged database says of itself."""

    is_ours: bool
    journal_mode: str
    latest: int | None
    previous: int | None


def claim(path: Path) -> sqlite3.Connection:
    """Make the database ready, and hold it against other servers until the result is closed."""
    try:
        if not _logs(path):
            _is_new(path)  # Refuse a stranger before leaving so much as a lock beside it.
        with ExitStack() as on_failure:
            lock = on_failure.enter_context(closing(_lock(path)))
            for log in _logs(path):
                if _is_stray(log, path):
                    _log.warning("%s was put back from a copy, so %s is set aside.", path, log.name)
                    log.replace(f"{log}.stray")
            is_new = _is_new(path)
            with closing(connect(path)) as database:
                if is_new:
                    database.executescript(_SCHEMA)
                database.execute(_STAMP)
                database.execute("PRAGMA journal_mode = DELETE")
            on_failure.pop_all()
    except (sqlite3.Error, OSError) as error:
        raise StorageError("bad-database", f"cannot use {path} as the database: {error}") from error
    return lock


def release(database: sqlite3.Connection, path: Path) -> None:
    """Close the connection, and fail if a copy of the file alone would not be whole."""
    with closing(database):
        try:
            if _logs(path):
                database.execute("PRAGMA user_version")  # Reading undoes a commit that failed.
        except sqlite3.Error as error:
            raise StorageError(
                "unfinished-database",
                f"{path} is not whole without {path.name}-journal ({error}); keep the two"
                " together, and start the server again once the disk can be written",
            ) from error
        with suppress(sqlite3.Error):  # The journal is blank by now, so this only tidies up.
            database.execute("PRAGMA journal_mode = DELETE")


def connect(path: Path) -> sqlite3.Connection:
    """A connection whose commits survive a power cut."""
    database = sqlite3.connect(
        path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
    )
    database.execute("PRAGMA synchronous = FULL")
    database.execute("PRAGMA fullfsync = ON")  # Or macOS leaves it in the drive's cache.
    # Making and deleting the journal for each commit would wait for the whole file system.
    database.execute("PRAGMA journal_mode = PERSIST")
    return database


def _lock(path: Path) -> sqlite3.Connection:
    """SQLite's own lock is portable, dies with the process, and keeps out earlier releases too."""
    lock = sqlite3.connect(f"{path}-lock", timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StorageError(
            "database-in-use", f"another server is using {path}; stop it, or give another --db"
        ) from error
    return lock


def _logs(path: Path) -> list[Path]:
    """What a crash has left for SQLite to apply to the file."""
    logs = (Path(f"{path}{ending}") for ending in _LOGS)
    return [log for log in logs if path.is_file() and log.is_file() and not _is_blank(log)]


def _is_blank(log: Path) -> bool:
    """Between commits a journal begins with zeros, and SQLite ignores it."""
    with log.open("rb") as file:
        return not any(file.read(1))


def _is_stray(log: Path, path: Path) -> bool:
    """Whether a backup has replaced the log's own file. SQLite would apply it all the same.

    So it is first tried on a copy. A file's own journal takes it back by one commit at most.
    """
    with TemporaryDirectory(dir=path.parent) as folder:
        copy = shutil.copyfile(path, Path(folder, path.name))
        if (alone := _read(copy)) is None or not alone.is_ours:
            return False
        shutil.copyfile(log, Path(folder, log.name))
        applied = _read(copy)
    if applied is None or applied.journal_mode != alone.journal_mode:
        return True
    return applied.latest not in (alone.latest, alone.previous)


def _read(path: Path) -> _Reading | None:
    """None if the database is damaged."""
    with closing(sqlite3.connect(path)) as database:
        try:
            if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return None
        except sqlite3.OperationalError:
            raise  # The disk is at fault, which says nothing of the file.
        except sqlite3.DatabaseError:
            return None
        [(owner,)] = database.execute("PRAGMA application_id")
        [(mode,)] = database.execute("PRAGMA journal_mode")
        latest = previous = None
        if owner == _APPLICATION_ID and database.execute("PRAGMA table_info(stamp)").fetchall():
            [(latest, previous)] = database.execute("SELECT latest, previous FROM stamp")
    return _Reading(owner == _APPLICATION_ID, mode, latest, previous)


def _is_new(path: Path) -> bool:
    """Whether there is no database yet. One that is not ours, or is too new, is refused."""
    if not path.exists():
        return True
    with closing(sqlite3.connect(path)) as database:
        [(version,)] = database.execute("PRAGMA user_version")
        [(owner,)] = database.execute("PRAGMA application_id")
        [(objects,)] = database.execute("SELECT count(*) FROM sqlite_master")
    if owner != _APPLICATION_ID and (objects or version or owner):
        raise StorageError("not-our-database", f"{path} is another program's database")
    if version > FORMAT:
        raise StorageError(
            "newer-database",
            f"{path} is in format {version}, which is newer than this Hazard's format {FORMAT};"
            " upgrade Hazard to open it",
        )
    return not objects

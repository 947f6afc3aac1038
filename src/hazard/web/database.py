"""The SQLite file: its format, and opening it safely."""

import logging
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from hazard.rooms.errors import StorageError

FORMAT = 1

_log = logging.getLogger(__name__)
_APPLICATION_ID = int.from_bytes(b"HZRD")
_PATIENCE = 1.0  # seconds to wait for a database that another program has locked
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
    undone INTEGER NOT NULL, -- how many moves it takes back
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


def claim(path: Path) -> sqlite3.Connection:
    """Make the database ready, and hold it against other servers until the result is closed."""
    try:
        if not _has_stray_log(path):
            _is_new(path)  # Refuse a stranger before leaving so much as a lock beside it.
        # SQLite's own locks are portable, and die with the process.
        lock = connect(Path(f"{path}-lock"), patience=0)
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
        if _has_stray_log(path):
            _log.warning(
                "%s was put back from a copy, so the log of the file that it replaced is dropped.",
                path,
            )
            for ending in ("wal", "shm"):
                Path(f"{path}-{ending}").unlink(missing_ok=True)
        is_new = _is_new(path)
        with closing(connect(path)) as database:
            database.execute("PRAGMA journal_mode = WAL")
            if is_new:
                database.executescript(_SCHEMA)
    except (sqlite3.Error, OSError) as error:
        raise StorageError("bad-database", f"cannot use {path} as the database: {error}") from error
    return lock


def release(database: sqlite3.Connection) -> None:
    """Close the last connection, with the log folded into the file so that a copy is whole."""
    with closing(database), suppress(sqlite3.Error):  # If it fails, the next start reads the log.
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        database.execute("PRAGMA journal_mode = DELETE")


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses the host that `as_uri` makes of a network share's server."""
    place = path.as_posix()
    return f"file://{'/' * (place[0] != '/')}{quote(os.fsencode(place), safe='/:')}?mode=ro"


def connect(path: Path, patience: float = _PATIENCE) -> sqlite3.Connection:
    """A connection whose commits survive a power cut."""
    database = sqlite3.connect(
        path, timeout=patience, isolation_level=None, check_same_thread=False
    )
    if patience:
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA fullfsync = ON")  # Or macOS leaves it in the drive's cache.
    return database


def _has_stray_log(path: Path) -> bool:
    """Whether a crash's log lies beside a backup of ours, over which SQLite would replay it.

    A backup, like a stopped database, is marked in its header as having no log.
    """
    log = Path(f"{path}-wal")
    if not (path.is_file() and log.is_file() and log.stat().st_size):
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return header[18:20] == b"\1\1" and int.from_bytes(header[68:]) == _APPLICATION_ID


def _is_new(path: Path) -> bool:
    """Whether there is no database yet. One that is not ours, or is too new, is refused."""
    if not path.exists():
        return True
    with closing(sqlite3.connect(read_only_uri(path), uri=True)) as database:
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

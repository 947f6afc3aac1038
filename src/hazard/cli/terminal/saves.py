"""Saving each move as it is made, to an ordinary record that one terminal holds at a time."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from hazard.cli.terminal.data_folder import games_folder, latest_game, remember_latest
from hazard.cli.terminal.durable import append_to_file, replace_file
from hazard.core.errors import FileError
from hazard.core.wording import printable
from hazard.match.actions import PlannedChange
from hazard.records.files import read_bytes
from hazard.records.history import History
from hazard.records.record import split_torn, write_entries

# What tells one state of a file from another: its inode, its size and when it was written.
_Version = tuple[int, int, int]


class Save:
    """A record file that is kept in step with a game, and never spoils anyone else's work.

    The lock keeps other terminals out. An editor takes no lock, so the file's version is checked.
    """

    def __init__(self, path: Path | None, version: _Version | None = None) -> None:
        self.path = path
        self.failing = False
        self._version = version
        self._lock: BaseFileLock | None = None
        with suppress(OSError):  # Saving will fail likewise, and say so.
            self._take_lock()

    def keep(self, history: History, change: PlannedChange | None = None) -> str | None:
        """Write a change, or the whole game. Returns anything that the players should be told."""
        try:
            notice = self._write(history, change)
        except OSError as error:
            cause = (error.strerror or "an error").lower()
            notice = None if self.failing else f"The game cannot be saved ({cause}). It goes on."
            self.failing = True
        else:
            notice = notice or ("The game is being saved again." if self.failing else None)
            self.failing = False
        return notice

    def close(self) -> None:
        """Let another terminal have the record."""
        if self._lock:
            self._lock.release()
        self._lock = None

    def _write(self, history: History, change: PlannedChange | None) -> str | None:
        notice, present = None, self.path and _version_of(self.path)
        if self.path is None or present not in (None, self._version):
            self.close()
            elsewhere, self.path, present = self.path, _new_file(), None
            if elsewhere:
                notice = printable(f"{elsewhere} has changed, so this game goes on in {self.path}.")
        self._take_lock()
        try:
            if change is None or change.undone or self.failing or not present:
                replace_file(self.path, history.record().encode())
                remember_latest(self.path)
            elif change.entries:
                append_to_file(self.path, write_entries(change.entries).encode())
        finally:
            self._version = _version_of(self.path)
        return notice

    def _take_lock(self) -> None:
        if self._lock or self.path is None:
            return
        record = self.path.resolve()
        lock = FileLock(record.with_name(f".{record.name}.lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            cause = "this game is being played in another terminal; quit it there first"
            raise FileError("in-use", cause, str(self.path)) from None
        self._lock = lock


def begin(path: Path | None) -> Save:
    """A save for a new game, which never replaces an old one."""
    if path is not None and _exists(path):
        cause = "it already exists; add --resume to carry it on, or choose another name"
        raise FileError("file-exists", cause, str(path))
    if path is not None and not path.parent.is_dir():
        raise FileError("no-folder", "there is no such folder to save in", str(path))
    return Save(path)


def reopen(path: Path | None) -> tuple[History, Save]:
    """A saved game, by default the latest. A record that someone typed is left as it is."""
    path = path or latest_game()
    version = None
    with suppress(OSError):  # Reading it gives the better message.
        version = _version_of(path)
    data = read_bytes(path)
    history = History.read(data, str(path))
    is_ours = path.is_file() and split_torn(data)[0] == history.record().encode()
    return history, Save(path if is_ours else None, version)


def _version_of(path: Path) -> _Version | None:
    """None for a file that is missing or empty, and so holds nobody's work."""
    if not _exists(path):
        return None
    found = path.stat()
    return (found.st_ino, found.st_size, found.st_mtime_ns) if found.st_size else None


def _exists(path: Path) -> bool:
    """From Python 3.14, `Path.exists` hides every error, such as a name that is too long."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def _new_file() -> Path:
    games_folder().mkdir(parents=True, exist_ok=True)
    stamp = f"{datetime.now():%Y-%m-%d-%H%M}"
    for copy in count(1):
        path = games_folder() / f"{stamp}{f'-{copy}' * (copy > 1)}.hazard"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    return path

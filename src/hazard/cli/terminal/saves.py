"""Saving each move as it is made, to an ordinary record, and reading it back."""

import os
import re
import shutil
import sys
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from hazard.core.errors import FileError, HazardError
from hazard.core.wording import printable, quote
from hazard.live.flow import Change
from hazard.play.history import History
from hazard.text.files import LARGEST_FILE, check_size, read_bytes
from hazard.text.record import split_torn, write_entries


class Save:
    """A record file that is kept in step with a game, and never spoils anyone else's work."""

    def __init__(self, path: Path | None, size: int = 0) -> None:
        self.path = path
        self.failing = False
        self._size = size

    def keep(self, history: History, change: Change | None = None) -> str | None:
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

    def _write(self, history: History, change: Change | None) -> str | None:
        notice = None
        present = self.path.stat().st_size if self.path and self.path.exists() else 0
        if self.path is None or present not in (0, self._size):
            elsewhere, self.path, present = self.path, _new_file(), 0
            if elsewhere:
                notice = printable(f"{elsewhere} has changed, so this game goes on in {self.path}.")
        if change is None or change.undone or self.failing or not present:
            data = history.record().encode()
            replace_file(self.path, data)
            self._size = len(data)
            _remember(self.path)
        elif change.entries:
            data = write_entries(change.entries).encode()
            try:
                with self.path.open("ab") as record:
                    record.write(data)
            except OSError:
                os.truncate(self.path, self._size)  # A full disk takes as much as fits.
                raise
            self._size += len(data)
        return notice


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
    path = path or _latest()
    data = read_bytes(path)
    history, whole = _read_whole_moves(data, str(path), "make that move again")
    is_ours = path.is_file() and whole == history.record().encode()
    return history, Save(path if is_ours else None, len(data))


def read_game(file: str) -> History:
    """The game in a file, or on standard input if that is `-`."""
    if file == "-":
        data, file = sys.stdin.buffer.read(LARGEST_FILE + 1), "standard input"
    else:
        data = read_bytes(file)
    return _read_whole_moves(data, file, "end it with a newline")[0]


def replace_file(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, and clear away its drafts, even a killed game's."""
    path = path.resolve()  # A link to a save stays a link.
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            with suppress(OSError):  # There may be no file yet, or no modes on this disk.
                shutil.copymode(path, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())  # Or a power cut could leave the new name with no contents.
        draft.replace(path)
    finally:
        drafts = re.compile(rf"{re.escape(path.name)}\.[0-9]+\.part")
        with suppress(OSError):
            for each in path.parent.iterdir():
                if drafts.fullmatch(each.name):
                    each.unlink()


def data_folder() -> Path:
    """Where this user's games and scores are kept."""
    return user_data_path("hazard", appauthor=False)


def is_newcomer() -> bool:
    """Whether this user has never saved a game."""
    return not (_folder() / "latest").exists()


def _read_whole_moves(data: bytes, source: str, remedy: str) -> tuple[History, bytes]:
    """A game and the bytes that hold it. A torn end is left out, and the user is told."""
    check_size(data, source)
    whole, torn = split_torn(data)
    history = History.read(whole, source)
    if torn:
        line, words = whole.count(b"\n") + 1, torn.decode(errors="replace").strip("\0\n")
        print(
            f"hazard: {printable(source)}, line {line}: the record seems to have been cut short,"
            f" so {quote(words)} is left out. If that was all of it, {remedy}.",
            file=sys.stderr,
        )
    return history, whole


def _exists(path: Path) -> bool:
    """From Python 3.14, `Path.exists` hides every error, such as a name that is too long."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def _folder() -> Path:
    return data_folder() / "games"


def _remember(path: Path) -> None:
    with suppress(OSError):  # The game itself is saved, and can be resumed by name.
        _folder().mkdir(parents=True, exist_ok=True)
        replace_file(_folder() / "latest", os.fsencode(path.resolve()))


def _latest() -> Path:
    try:
        return Path(os.fsdecode((_folder() / "latest").read_bytes()))
    except OSError as error:
        raise HazardError("no-saved-game", f"there is no saved game in {_folder()}") from error


def _new_file() -> Path:
    _folder().mkdir(parents=True, exist_ok=True)
    stamp = f"{datetime.now():%Y-%m-%d-%H%M}"
    for copy in count(1):
        path = _folder() / f"{stamp}{f'-{copy}' * (copy > 1)}.hazard"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    return path

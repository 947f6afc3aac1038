"""A record from a file, made fit to carry on with one device."""

from hazard.core.errors import FileError, HazardError
from hazard.match.challenges import find_challenge
from hazard.records.history import History
from hazard.records.record import Note

_OF_SHAKING = ("table", "shake", "unshaken")


def playable(data: bytes, name: str) -> History:
    """The game in a file. It keeps every move, but shaken dice become the box's."""
    history = History.read(data, name)
    if not history.move_count:
        raise FileError("no-moves", "this record has no moves", name)
    kept = [entry for entry in history.entries if not isinstance(entry, Note) or _holds(entry)]
    return history if len(kept) == len(history.entries) else History(history.rules, kept)


def _holds(note: Note) -> bool:
    if note.key == "challenge":
        try:
            find_challenge(note.value)
        except HazardError:
            return False
    return note.key not in _OF_SHAKING and (note.key, note.value) != ("dice", "shaken")

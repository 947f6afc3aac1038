"""The file that carries all of a device's games and best scores to another."""

import json
import re
from dataclasses import dataclass
from typing import TypedDict

from hazard.app.records import playable
from hazard.core.errors import FileError
from hazard.core.wording import quote
from hazard.records.files import check_size, decode
from hazard.records.history import History

_MARK, _FORMAT = "hazard_games", 1
_LAST_DATE = 8.64e15  # The latest that a page can show.


class Best(TypedDict):
    """The best score at a challenge."""

    score: int
    hinted: bool


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A table's game, and when it was last `visited`, in milliseconds since 1970."""

    id: str
    visited: int
    history: History


def write_backup(games: list[SavedGame], best: dict[str, Best]) -> str:
    """The file's text, unless it would be too large to read back."""
    listed = [{"id": g.id, "visited": g.visited, "record": g.history.record()} for g in games]
    text = json.dumps({_MARK: _FORMAT, "games": listed, "best": best}, indent=1) + "\n"
    check_size(text, "your games are too many for one file")
    return text


def read_backup(data: bytes, name: str) -> tuple[list[SavedGame], dict[str, Best]]:
    """A file's games and scores. Any fault refuses the whole of it."""
    text = decode(data, name)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        if _MARK in text:
            raise _damaged("it has been cut short or altered", name) from error
        content = None
    match content:
        case {"hazard_games": 1, "games": list(listed), "best": dict(best)}:
            games = [_game(each, number, name) for number, each in enumerate(listed, start=1)]
            if len({game.id for game in games}) < len(games):
                raise _damaged("two games have the same id", name)
            return games, {each: _best(each, score, name) for each, score in best.items()}
        case {"hazard_games": int(version)} if version > _FORMAT:
            raise FileError("newer-format", "a newer Hazard saved this; go online and reload", name)
        case {"hazard_games": _}:
            raise _damaged("its games or scores are missing", name)
    raise FileError("not-a-backup", "this is not a file that “Save all games” made", name)


def _game(listed: object, number: int, name: str) -> SavedGame:
    match listed:
        case {"id": str(table_id), "visited": int(visited), "record": str(record)} if (
            re.fullmatch("[0-9a-f]{32}", table_id)
            and 0 < visited <= _LAST_DATE
            and record.endswith("\n")
        ):
            history = playable(record.encode(errors="surrogatepass"), f"{name}, game {number}")
            return SavedGame(table_id, visited, history)
    raise _damaged(f"game {number} lacks a proper id, date or record", name)


def _best(challenge: str, best: object, name: str) -> Best:
    match best:
        case {"score": int(score), "hinted": bool(hinted)} if (
            re.fullmatch("[a-z0-9-]{1,64}", challenge) and 0 <= score <= 100
        ):
            return {"score": int(score), "hinted": hinted}
    raise _damaged(f"the score for {quote(challenge)} cannot be read", name)


def _damaged(cause: str, name: str) -> FileError:
    return FileError("damaged-backup", f"this file is damaged: {cause}", name)

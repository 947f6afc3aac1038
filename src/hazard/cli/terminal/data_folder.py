"""Where this user's games and scores are kept, and which game is the latest."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from hazard.cli.terminal.durable import replace_file
from hazard.core.errors import HazardError


def data_folder() -> Path:
    """The folder for all that the terminal remembers."""
    return user_data_path("hazard", appauthor=False)


def games_folder() -> Path:
    """The folder for games that were given no file."""
    return data_folder() / "games"


def is_newcomer() -> bool:
    """Whether this user has neither finished the lesson nor saved a game."""
    return not ((games_folder() / "latest").exists() or (data_folder() / "learnt").exists())


def remember_lesson() -> None:
    """Note that the lesson has been finished."""
    with suppress(OSError):  # At worst it is offered again.
        data_folder().mkdir(parents=True, exist_ok=True)
        (data_folder() / "learnt").touch()


def remember_latest(path: Path) -> None:
    """Make a record the latest game."""
    with suppress(OSError):  # The game itself is saved, and can be resumed by name.
        games_folder().mkdir(parents=True, exist_ok=True)
        replace_file(games_folder() / "latest", os.fsencode(path.resolve()))


def latest_game() -> Path:
    """The record of the latest game."""
    try:
        return Path(os.fsdecode((games_folder() / "latest").read_bytes()))
    except OSError as error:
        told = f"there is no saved game in {games_folder()}"
        raise HazardError("no-saved-game", told) from error

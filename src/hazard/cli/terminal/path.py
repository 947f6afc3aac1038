"""A newcomer's path: the lesson leads to the quick game, and that to the next challenge."""

import sys
from contextlib import suppress

from rich.text import Text

from hazard.cli.streams import console
from hazard.cli.terminal import saves
from hazard.cli.terminal.keyboard import PlainKeyboard
from hazard.cli.terminal.scores import best_scores
from hazard.cli.terminal.session import play
from hazard.core.rules import Rules
from hazard.match import new_game
from hazard.match.challenges import CHALLENGES
from hazard.match.game import Game


def lesson(rules: Rules) -> None:
    """Teach these rules. A lesson is not saved, so the latest game stays the latest."""
    play(new_game.lesson_game(rules), None, {}, resumed=False)
    if _offer("the quick game", "hazard"):
        quick_game()


def quick_game() -> None:
    """Play the quick game, and then offer the first challenge that has no score."""
    is_finished = play(new_game.quick_game(), saves.begin(None), {}, resumed=False)
    scores = best_scores()
    untried = [(n, each) for n, each in enumerate(CHALLENGES, 1) if each.name not in scores]
    name, title = (
        (str(untried[0][0]), f'"{untried[0][1].title}"')
        if untried
        else ("daily", "the day's challenge")
    )
    if is_finished and _offer(f"a game of skill, {title}", f"hazard challenge {name}"):
        play(Game.challenge(name).match.history, saves.begin(None), {}, resumed=False)


def _offer(what: str, command: str) -> bool:
    """Name the next step and, if someone is at the keyboard, ask whether to take it now."""
    screen = console()
    screen.print(
        Text.assemble("\n", ("Next: ", "bold yellow"), f"{what}.\nIts command is: {command}")
    )
    if sys.stdin.isatty():
        with suppress(EOFError):
            line = PlainKeyboard(screen).ask(Text("Enter starts it. Or: quit", "dim"), "> ", None)
            return line.strip().lower() in ("", "y", "yes", "ok")
    return False

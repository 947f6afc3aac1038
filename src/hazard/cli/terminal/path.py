"""A newcomer's path: the lesson leads to the quick game, and that to the next challenge."""

import sys
from datetime import date
from pathlib import Path

from rich.text import Text

from hazard.cli.streams import console
from hazard.cli.terminal import saves
from hazard.cli.terminal.data_folder import is_newcomer, remember_lesson
from hazard.cli.terminal.keyboard import PlainKeyboard
from hazard.cli.terminal.scores import best_scores, next_challenge
from hazard.cli.terminal.session import play
from hazard.core.rules import Rules
from hazard.match import new_game
from hazard.match.challenges import on_offer
from hazard.match.game import Game
from hazard.records.setup import Setup

_YES = ("", "y", "yes", "ok")
_NO = ("n", "no", "skip")
_QUIT = ("q", "quit", "exit")


def start() -> None:
    """Play the quick game, but offer a newcomer the lesson first."""
    answer = None
    if is_newcomer():
        about = "A lesson takes two minutes.\nIts command is: hazard learn"
        answer = _ask("New to Hazard? ", about, "skip, quit")
    if answer in _YES:
        lesson(Rules.named("english"))
    elif answer not in _QUIT:
        quick_game()


def lesson(rules: Rules) -> None:
    """Teach these rules. A lesson is not saved, so the latest game stays the latest."""
    if play(new_game.lesson_game(rules), None):
        remember_lesson()
    if _offer("the quick game", "hazard"):
        quick_game()


def quick_game() -> None:
    """Play the quick game, which leads to the challenges."""
    if play(new_game.quick_game(), saves.begin(None)):
        offer_challenge()


def challenge(name: str, file: Path | None = None, seed: int | None = None) -> None:
    """Play a challenge, which leads to the next."""
    match = Game.challenge(name, seed=seed).match
    for note in Setup(retry=match.setup.challenge in best_scores()).notes():
        match.history.enter(note)
    if play(match.history, saves.begin(file)):
        offer_challenge(match.setup.challenge)


def offer_challenge(played: str | None = None) -> None:
    """Offer the next challenge, unless all are done."""
    offered = on_offer(date.today())
    key = next_challenge(offered, played)
    if key and _offer(f'a game of skill, "{offered[key].title}"', f"hazard challenge {key}"):
        challenge(key)


def _offer(what: str, command: str) -> bool:
    return _ask("Next: ", f"{what}.\nIts command is: {command}", "quit") in _YES


def _ask(lead: str, about: str, otherwise: str) -> str | None:
    """Name a step and, if someone is at the keyboard, ask whether to take it now."""
    screen = console()
    screen.print(Text.assemble("\n", (lead, "bold yellow"), about))
    if not sys.stdin.isatty():
        return None
    keyboard, hint = PlainKeyboard(screen), Text(f"Enter starts it. Or: {otherwise}", "dim")
    while True:
        try:
            answer = keyboard.ask(hint, "> ").strip().lower()
        except EOFError:
            return "quit"
        if answer in (*_YES, *_NO, *_QUIT):
            return answer

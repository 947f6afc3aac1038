"""Driving live play from one keyboard."""

import shlex
import shutil
import sys
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import get_args

import typer
from rich.console import Console, Group, RenderableType
from rich.text import Text

from hazard.cli.streams import INTERRUPTED, console
from hazard.cli.terminal import guide, parsing
from hazard.cli.terminal.board import board
from hazard.cli.terminal.data_folder import is_newcomer
from hazard.cli.terminal.ending import ending_page
from hazard.cli.terminal.keyboard import LiveKeyboard, PlainKeyboard
from hazard.cli.terminal.narration import Narrator
from hazard.cli.terminal.practice import offer_practice
from hazard.cli.terminal.saves import Save
from hazard.core import moves
from hazard.core.engine import apply
from hazard.core.errors import HazardError, StrategyError
from hazard.core.wording import printable
from hazard.exact.bet_values import bets_page
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.live.timing import Due, Lapse, LiveAction, Pace
from hazard.match.actions import Action, Advice, PlannedChange
from hazard.match.cast import IDLE_CIRCUITS
from hazard.match.characters import OWN
from hazard.match.players import Player
from hazard.match.remarks import remarks
from hazard.records.history import History
from hazard.records.lessons import Topic, lesson
from hazard.records.money import show_refusal
from hazard.records.notation import tidy
from hazard.report.terminal import as_text

_PACE = Pace(bot=0.6, bot_throw=1.2, result=1.5, offer=10)


def play(
    history: History, save: Save | None, guests: Mapping[str, Player] = {}, resumed: bool = False
) -> bool:
    """Play a game until it ends, or the players stop, and say whether it ended."""
    screen, live = console(), LiveGame(history, _PACE, time.monotonic, guests)
    session = Session(live, save, screen)
    screen.print(guide.welcome(live))
    try:
        session.run(resumed)
    except KeyboardInterrupt:
        session.say_where_saved()
        raise typer.Exit(INTERRUPTED) from None
    except StrategyError:
        session.say_where_saved()
        raise
    finally:
        if save:
            save.close()
    screen.print(ending_page(live))
    if live.match.setup.challenge and live.match.finished:
        offer_practice(live.history, screen)
    session.say_where_saved()
    return live.match.finished


class Session:
    """The loop: let the table do what is due, and ask the people when it cannot."""

    def __init__(self, live: LiveGame, save: Save | None, screen: Console) -> None:
        self._live = live
        self._save = save
        self._screen = screen
        self._narrator = Narrator(screen, live.table.rules)
        self._had_people = bool(live.match.people)
        self._watched = sys.stdout.isatty() and not screen.is_dumb_terminal
        self._timed = self._watched and sys.stdin.isatty()
        self._keyboard = (
            LiveKeyboard(screen, partial(parsing.suggestions, live))
            if self._timed
            else PlainKeyboard(screen)
        )
        needs_tips = is_newcomer() and live.match.people and not live.match.setup.lesson
        self._untaught = set(get_args(Topic)) if needs_tips else set()
        self._skipping = False
        self._held = False
        self._reading = False
        self._played_at = live.table.box.circuits

    def run(self, resumed: bool) -> None:
        """Play on until the ending, `quit`, the end of input, or the last person leaves."""
        live = self._live
        self._keep()
        if resumed:
            self._held = True
            for step in list(live.history.recent)[-4:]:
                self._narrator.tell(step)
        try:
            while not live.match.finished and (live.match.people or not self._had_people):
                self._turn()
        except EOFError:
            return

    def say_where_saved(self) -> None:
        """Tell the players how to get back to this game."""
        if self._save is None:
            return
        if self._save.failing:
            self._warn("The latest moves could not be saved.")
            return
        path = printable(shlex.quote(str(self._save.path)))
        # After `make play`, the command is not on the PATH.
        is_elsewhere = Path(sys.argv[0]).name == "hazard" and not shutil.which("hazard")
        hazard = printable(shlex.quote(sys.argv[0])) if is_elsewhere else "hazard"
        if self._live.match.finished:
            print(f"\nFor the whole review: {hazard} review {path}")
            print(f"To hear it again: {hazard} replay {path}")
        else:
            has_own = any(kind.startswith(OWN) for kind in self._live.match.bots.values())
            again = " (with each --bot or --strategy again)" if has_own else ""
            print(f"\nSaved in {path}\nTo carry on: {hazard} play --resume{again}")
            print(f"For the whole review: {hazard} review {path}")

    def _turn(self) -> None:
        live, due = self._live, self._live.due()
        if not live.match.people and live.table.box.circuits > self._played_at + IDLE_CIRCUITS:
            self._warn("None of these bots will play another round")
            raise EOFError
        broke = [name for name in live.match.people if not live.table.ledger.worth(name)]
        broke = broke if live.match.setup.rebuy else []
        if due is not None and isinstance(due.action, Lapse):
            self._skipping, advice = False, live.advice(due.action.players[0])
            line = self._ask(advice, self._time_until(due) if self._timed else None)
            advice = None if line is None else advice
        elif due is not None and (not broke or live.clocks.lands_at is not None):
            advice, line = None, self._pause(due)
        else:
            self._skipping = False
            deciding = broke or live.scheduler.awaited()
            if not deciding and not live.match.people:
                raise EOFError
            advice = live.advice(deciding[0]) if deciding else None
            line = self._ask(advice, None)
        self._held = False
        try:
            self._obey(line, advice, due)
        except HazardError as error:
            refusal = show_refusal(error, live.table.rules)
            self._warn(refusal[0].upper() + refusal[1:])
            self._held = True

    def _pause(self, due: Due) -> str | None:
        """Let people bet before the table goes on. With nobody playing or watching, it is quick."""
        live = self._live
        if self._skipping or not due.at or live.clocks.lands_at is not None:
            return None
        if self._timed:
            return self._ask(None, self._time_until(due))
        if live.match.people:
            return self._ask(None, None) if due.last_call else None
        if self._watched:
            time.sleep(self._time_until(due) or 0)
        return None

    def _time_until(self, due: Due) -> float | None:
        """The table does not go on while someone is reading what they asked for."""
        return None if self._held else max(due.at - self._live.clock(), 0)

    def _ask(self, advice: Advice | None, seconds: float | None) -> str | None:
        live = self._live
        # The board would push a long page off a small screen.
        picture = Group() if self._reading else board(live, self._screen.options.ascii_only)
        self._reading = False
        prompt = f"{advice.player}> " if advice else "> "
        return self._keyboard.ask(Group(picture, guide.hint(live, advice)), prompt, seconds)

    def _obey(self, line: str | None, advice: Advice | None, due: Due | None) -> None:
        words = "next" if line is None else tidy(line)
        match words.lower():
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "h" | "?":
                self._show(guide.help_page(self._live))
            case "odds":
                self._show(as_text(bets_page(self._live.table)))
            case "rules":
                self._show(guide.rules_in_play(self._live))
            case "" | "next" if advice is not None:
                action, _ = parsing.interpret(self._live, f"{advice.player}: ok", advice)
                self._perform(action)
            case "" if due is not None:
                self._skipping = True
            case "next" if due is not None:
                self._perform(due.action)
            case "" | "next":
                self._warn("No round can be played until someone sits or buys, as in Dan: sit")
            case _:
                action, reading = parsing.interpret(self._live, words, advice)
                if reading:
                    self._screen.print(Text(reading, "yellow"))
                self._perform_typed(action)

    def _perform_typed(self, action: Action) -> None:
        live = self._live
        if isinstance(action, moves.CallDice) and live.match.setup.dice != "real":
            # Nobody can type while dice fly, so a call is made ahead, against the coming throw.
            apply(live.table, action)
            self._perform(moves.Throw(live.table.caster or ""))
        self._perform(action)

    def _perform(self, action: LiveAction) -> None:
        live = self._live
        live.commit(change := plan(live, action))
        if any(isinstance(step.move, moves.Throw) for step in change.steps):
            self._played_at = live.table.box.circuits
        self._keep(change)
        said = [words for _, words in remarks(live.match, change)]
        for topic, words in filter(None, map(lesson, change.events)):
            said += [words] if topic in self._untaught else []
            self._untaught.discard(topic)
        self._narrator.tell(*change.steps, remarks=said)

    def _keep(self, change: PlannedChange | None = None) -> None:
        if self._save:
            self._warn(self._save.keep(self._live.history, change))

    def _show(self, page: RenderableType) -> None:
        self._screen.print(page)
        self._held = self._reading = True

    def _warn(self, notice: str | None) -> None:
        if notice:
            sentence = notice if notice.endswith((".", "?")) else f"{notice}."
            # It may name a file, which must stay in one piece to be copied.
            self._screen.print(Text(sentence, "bold red"), soft_wrap=True)

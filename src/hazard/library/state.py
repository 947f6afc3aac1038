"""What a `Game` holds: its history, whose turn it is, and what its characters remember."""

import secrets
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from hazard.bots.bot import Bot
from hazard.bots.characters import Character
from hazard.core.engine import Step, apply
from hazard.core.errors import IllegalMoveError
from hazard.core.events import Event
from hazard.core.moves import Manner, Move, Sit, Throw
from hazard.core.names import require_distinct
from hazard.library.turn import Turn
from hazard.play.forkable import ForkableList
from hazard.play.history import History
from hazard.play.randomness import draw, roll
from hazard.play.setup import Setup
from hazard.text.record import Note

# There are few different throws, and checking one costs more than finding it again.
_throw = lru_cache(maxsize=1024)(Throw)


class GameState:
    """While it `is_shown` to a player, nothing may change it."""

    def __init__(self, history: History, setup: Setup) -> None:
        self.history = history
        self.setup = setup
        self.turn = Turn(history.table)
        self.is_shown = False
        self._events = ForkableList[Event]()
        self._moves_with_events = 0
        self._bots: dict[tuple[Character, str], Bot] = {}

    def make(self, move: Move) -> Step:
        """Make a move, throwing the dice for it if need be."""
        self.require_own()
        if type(move) is Throw and move.faces is None and self.setup.dice != "real":
            move = self.next_throw(move.player, move.manner)
        if type(move) is Sit:
            require_distinct(move.player, self.history.table.ledger.purses)
        step = apply(self.history.table, move)
        self.history.add(step)
        self.turn.follow(step)
        return step

    def next_throw(self, player: str, manner: Manner | None = None) -> Throw:
        """A throw, with the faces that the game's own dice will show."""
        return _throw(
            player, roll(self.setup.seed, self.history.attempts, self.setup.loaded), manner
        )

    def undo(self) -> Move:
        """Take back the latest move."""
        self.require_own()
        history = self.history
        if history.recent and self._moves_with_events == history.move_count:
            self._moves_with_events -= 1
            for _ in history.recent[-1].events:
                self._events.pop()
        move = history.undo()
        self.turn = Turn(history.table)
        return move

    def fork(self, seed: int | None) -> "GameState":
        """An independent copy with other luck, which its record notes."""
        if seed is not None:
            # Or a fork with the game's own seed would see the very throws that are to come.
            seed = draw(seed, f"fork:{self.setup.seed}:{self.history.attempts}") % 2**64
        elif self.setup.seed is not None:
            seed = secrets.randbits(64)  # The record's earlier seed must be overruled.
        twin = copy(self)
        twin.history, twin.turn, twin.is_shown = self.history.fork(), copy(self.turn), False
        for note in Setup(seed=seed).notes() + [Note("dice", "box")] * (self.setup.dice == "real"):
            twin.history.enter(note)
            twin.setup = twin.setup.with_note(note)
        twin._events = self._events.fork()
        twin._bots = {key: bot.fork(twin.history, twin._whims()) for key, bot in self._bots.items()}
        return twin

    def events(self) -> list[Event]:
        """All that has happened. Few games are asked, so it is worked out only when wanted."""
        missing = self.history.move_count - self._moves_with_events
        news = [step.events for step in islice(self.history.steps_back(), missing)]
        for event in chain.from_iterable(reversed(news)):
            self._events.append(event)
        self._moves_with_events += missing
        return list(self._events)

    def bot(self, character: Character, name: str) -> Bot:
        """A character in a seat."""
        table = self.history.table
        if (seat := (character, table.seated(name))) not in self._bots:
            setup = replace(self.setup, buy_in=self.setup.buy_in or table.ledger.brought[seat[1]])
            self._bots[seat] = Bot(seat[1], character, self.history, setup, self._whims())
        return self._bots[seat]

    def require_own(self) -> None:
        """Refuse a player who would change the game that it is only shown."""
        if self.is_shown:
            raise IllegalMoveError(
                "not-your-game", "a player returns its move; to try one out, fork the game"
            )

    def _whims(self) -> int:
        return secrets.randbits(64) if self.setup.seed is None else self.setup.seed

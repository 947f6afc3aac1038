"""A game among players: the faders speak in turn from the caster's left, and then the caster."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from hazard.bots.bot import plain_cast
from hazard.core.errors import HazardError
from hazard.core.events import Event
from hazard.core.moves import Move, Throw
from hazard.library import asking
from hazard.library.asking import InCharacter, Player
from hazard.library.state import GameState

if TYPE_CHECKING:
    from hazard.library.game import Game

# So many times round the table with nobody playing, and it is taken that nobody will.
_IDLE_CIRCUITS = 3


class Runner:
    """Makes the moves of the players in these seats, and keeps the `events`."""

    def __init__(self, game: "Game", state: GameState, seats: Mapping[str, Player]) -> None:
        self.events: list[Event] = []
        self._game = game
        self._state = state
        self._seats = seats
        self._people = state.history.table.ledger.purses.keys() - seats.keys()
        # Characters need no checking, and most of the time they need no asking.
        self._bots = {
            name: state.bot(player.character, name)
            for name, player in seats.items()
            if isinstance(player, InCharacter)
        }
        self._talkers = {n for n in seats if n not in self._bots or self._bots[n].volunteers}
        # Where nobody ever speaks once betting has closed, the caster just throws.
        self._is_quiet = not (self._talkers or self._people or state.setup.dice == "real")

    def play_round(self) -> bool:
        """Play to the end of a round, and say whether it was reached."""
        table, idle = self._state.history.table, 0
        last_circuit = table.box.circuits + _IDLE_CIRCUITS
        if table.over:
            return False
        while table.box.circuits < last_circuit and (move := self._next_move()):
            if (idle := 0 if type(move) is Throw else idle + 1) > asking.MOST_IDLE_MOVES:
                raise asking.stalling(self._seats[move.player], move.player)
            try:
                _, events, table = self._state.make(move)
            except HazardError as error:
                raise asking.refused(self._seats[move.player], move, error) from error
            self.events += events
            if not idle and table.betting_open:
                return True
        return False

    def _next_move(self) -> Move | None:
        """None if it must come from a person. People answer a bet before the players do."""
        table, turn = self._state.history.table, self._state.turn
        if self._is_quiet and not (
            table.betting_open or table.bets.raises or table.side_bets.offered
        ):
            return Throw(table.caster or "")
        waiting = turn.waiting(table)
        if self._people and not self._people.isdisjoint(waiting):
            return None
        for name in table.faders if self._talkers else waiting:
            if name not in turn.heard and (name in waiting or name in self._talkers):
                if move := self._ask(name, waiting):
                    return move
                turn.hear(name)
                waiting = [each for each in waiting if each != name]
        if table.caster is None or table.caster in self._people:
            return None
        move = self._ask(table.caster, waiting) or plain_cast(table)
        return None if self._state.setup.dice == "real" and type(move) is Throw else move

    def _ask(self, name: str, waiting: list[str]) -> Move | None:
        if bot := self._bots.get(name):
            return bot.move(waiting)
        self._state.is_shown = True
        try:
            return asking.ask(self._seats[name], self._game, name)
        finally:
            self._state.is_shown = False

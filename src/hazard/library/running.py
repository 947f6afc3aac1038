"""A game among players: the faders speak in turn from the caster's left, and then the caster."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from hazard.bots.bot import plain_cast
from hazard.core.errors import HazardError
from hazard.core.events import Event
from hazard.core.moves import Cover, Move, Throw
from hazard.library import asking
from hazard.library.asking import InCharacter, Player
from hazard.library.state import GameState

if TYPE_CHECKING:
    from hazard.library.game import Game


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
        state, idle = self._state, 0
        if state.history.table.over:
            return False
        for move in self._moves():
            if (idle := 0 if type(move) is Throw else idle + 1) > asking.MOST_IDLE_MOVES:
                raise asking.stalling(self._seats[move.player], move.player)
            try:
                _, events, table = state.make(move)
            except HazardError as error:
                raise asking.refused(self._seats[move.player], move, error) from error
            self.events += events
            if not idle and table.betting_open:
                return True
        return False

    def _moves(self) -> Iterator[Move]:
        """Each move in turn, once the one before has been made, until a person must make one."""
        state, history = self._state, self._state.history
        last_circuit = history.table.box.circuits + asking.IDLE_CIRCUITS
        while (table := history.table).box.circuits < last_circuit:
            if self._is_quiet and not (
                table.betting_open or table.bets.raises or table.side_bets.offered
            ):
                while True:
                    yield state.next_throw(table.caster or "")
            waiting = state.turn.waiting(table)
            if self._people and not self._people.isdisjoint(waiting):
                return
            for name in table.faders if self._talkers else waiting[:]:
                if name not in state.turn.heard and (name in waiting or name in self._talkers):
                    if move := self._ask(name, waiting):
                        yield move
                        if type(move) is not Cover:
                            break  # It may have changed who should speak.
                    else:
                        state.turn.hear(name)
                    if name in waiting:
                        waiting.remove(name)
            else:
                if table.caster is None or table.caster in self._people:
                    return
                move = self._ask(table.caster, []) or plain_cast(history.table)
                if state.setup.dice == "real" and type(move) is Throw:
                    return
                yield move

    def _ask(self, name: str, waiting: list[str]) -> Move | None:
        if bot := self._bots.get(name):
            return bot.move(waiting)
        self._state.is_shown = True
        try:
            return asking.ask(self._seats[name], self._game, name)
        finally:
            self._state.is_shown = False

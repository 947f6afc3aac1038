"""A user's own player, seated among the bots of a live game."""

from dataclasses import dataclass

from hazard.bots.bot import Bot, plain_cast
from hazard.bots.characters import Character, own_name
from hazard.bots.loading import name_of
from hazard.bots.strategies import flat
from hazard.core import moves
from hazard.core.engine import Step, apply
from hazard.core.errors import HazardError
from hazard.core.moves import Move
from hazard.library import asking
from hazard.library.asking import Player
from hazard.library.game import Game
from hazard.library.state import GameState
from hazard.live.buying import require_room_to_buy
from hazard.play.history import History
from hazard.play.setup import Setup
from hazard.play.turns import is_casters


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Guest(Character):
    """A character with no habits, whose moves are all its `player`'s."""

    player: Player


def guest_for(player: Player) -> Guest:
    """The character under which a player sits."""
    name, manner = own_name(player), f"plays as {name_of(player)} says"
    return Guest(name=name, manner=manner, strategy=flat, largest_cover=0, player=player)


class GuestBot(Bot):
    """Asks the player as `Game.run` would. Live play asks again and again, so answers are kept."""

    def __init__(self, name: str, guest: Guest, history: History, setup: Setup, seed: int) -> None:
        super().__init__(name, guest, history, setup, seed)
        self._player = guest.player
        self._asked_after: Step | None = None
        self._answered: Move | None = None
        self._silent_since: Step | None = None
        self._idle = (0, 0)  # The attempts so far, and its moves since the latest.

    def stake(self) -> None:
        """It stakes only when its player says so."""

    def cast(self) -> Move:
        """Its player's move, or else the plain one."""
        move = self._ask()
        if isinstance(move, moves.CallDice):
            raise asking.fault(self._player, self.name, "may not call dice on its own throw")
        return move or plain_cast(self._history.table)

    def interject(self) -> Move | None:
        """Its one move after each of the caster's, and after each new offer."""
        if self._history.table.caster == self.name:
            return None
        for cue in reversed(self._history.recent):
            if cue.move.player == self.name and not isinstance(cue.move, _NOT_ITS_SAY):
                return None
            if is_casters(cue) or isinstance(cue.move, moves.Offer):
                break
        if cue is self._silent_since:
            return None
        if (move := self._ask()) is None or isinstance(move, moves.CallDice):
            self._silent_since, move = cue, None
        return move

    def call_dice(self) -> moves.CallDice | None:
        """The call that it asked for while the dice were still in the box."""
        move, is_fresh = self._answered, self._asked_after is self._history.recent[-1]
        return move if is_fresh and isinstance(move, moves.CallDice) else None

    def _ask(self) -> Move | None:
        history = self._history
        if self._asked_after is not history.recent[-1]:
            state = GameState(history, self._setup)
            state.is_shown = True
            move = asking.ask(self._player, Game._holding(state), self.name)
            made = self._idle[1] * (self._idle[0] == history.attempts) + (move is not None)
            self._idle = history.attempts, made
            if self._idle[1] > asking.MOST_IDLE_MOVES:
                raise asking.stalling(self._player, self.name)
            self._asked_after, self._answered = history.recent[-1], move and self._checked(move)
        return self._answered

    def _checked(self, move: Move) -> Move:
        try:
            # Any faces will do to see whether it may throw.
            trial = moves.Throw(self.name, (1, 1)) if isinstance(move, moves.Throw) else move
            apply(self._history.table, trial)
            if isinstance(move, moves.Buy):
                require_room_to_buy(self._history, self._setup, self._buy_in, move)
        except HazardError as error:
            raise asking.refused(self._player, move, error) from error
        return moves.Throw(self.name) if isinstance(move, moves.Throw) else move


_NOT_ITS_SAY = (moves.Sit, moves.Buy, moves.Throw, moves.Pass)

"""What a player is, and how it is asked. Whatever it gets wrong is reported as its fault."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from hazard.bots.characters import OWN, Character
from hazard.bots.loading import failure, name_of
from hazard.core import moves
from hazard.core.errors import HazardError, StrategyError
from hazard.core.moves import Move
from hazard.core.wording import printable, quote
from hazard.play.legal import LegalMove
from hazard.text.notation import parse_line, parse_move, spell

if TYPE_CHECKING:
    from hazard.library.game import Game

Player: TypeAlias = Callable[["Game", str], Move | LegalMove | str | None]

MOST_IDLE_MOVES = 1000
# So many times round the table with nobody playing, and it is taken that nobody will.
IDLE_CIRCUITS = 3


class InCharacter:
    """A character as a player. What it remembers is kept by each game, so it can sit anywhere."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.__name__ = character.name.removeprefix(OWN)

    def __call__(self, game: "Game", name: str) -> Move | None:
        """Its move."""
        state = game._state
        return state.bot(self.character, name).move(state.turn.waiting(state.history.table))

    def __repr__(self) -> str:
        return f"<a player who {self.character.manner}>"


def ask(player: Player, game: "Game", name: str) -> Move | None:
    """A player's move for a seat. Whether the table allows it is still to be seen."""
    try:
        answer: object = player(game, name)
    except StrategyError:
        raise
    except (Exception, SystemExit) as error:
        raise fault(player, name, failure(error)) from error
    if answer is None:
        return None
    if isinstance(answer, LegalMove):
        answer = answer.words()
    if isinstance(answer, str):
        try:
            answer = parse_line(answer) if ":" in answer else parse_move(name, answer)
        except HazardError as error:
            raise fault(player, name, f"said {quote(answer)}: {error}") from error
    if not isinstance(answer, Move):
        raise fault(player, name, f"must return a move, its words or None, not {quote(answer)}")
    if answer.player != name:
        raise fault(player, name, f"moved for {quote(answer.player)}")
    if isinstance(answer, moves.NoThrow) or (isinstance(answer, moves.Throw) and answer.faces):
        raise fault(player, name, "may not say how the dice fall")
    return answer


def refused(player: Player, move: Move, error: HazardError) -> StrategyError:
    """The error for a move that the table would not take."""
    return fault(player, move.player, f"tried to {spell(move)}, but {error}")


def stalling(player: Player, name: str) -> StrategyError:
    """The error for a player who keeps the dice from being thrown."""
    return fault(player, name, f"is still moving after {MOST_IDLE_MOVES:,} moves with no throw")


def fault(player: Player, name: str, what: str) -> StrategyError:
    """An error that names the function and its seat."""
    return StrategyError(
        "bad-player", f"your player {name_of(player)}, seated as {printable(name)}, {what}"
    )

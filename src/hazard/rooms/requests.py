"""What the holder of a token may ask for in words."""

from collections.abc import Collection
from dataclasses import dataclass

from hazard.core import moves
from hazard.core.engine import allows
from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Move
from hazard.core.names import does
from hazard.core.table import Table
from hazard.live.actions import Action, Together, Undo, parse_action
from hazard.live.game import LiveGame
from hazard.text.notation import tidy


@dataclass(frozen=True, slots=True)
class MoveRequest:
    """A move as it arrives. Its `id` is the same if it is sent again."""

    id: str | int
    words: str
    player: str | None = None
    seen: int | None = None


def seat_action(live: LiveGame, player: str, request: MoveRequest) -> Action:
    """A seated player's own move."""
    named, words = _split(request)
    if named is not None and live.table.find(named) != player:
        raise IllegalMoveError("not-your-seat", "a seat's token moves for that seat alone")
    return parse_action(player, words)


def host_action(live: LiveGame, connected: Collection[str], request: MoveRequest) -> Action:
    """An undo, or a pass, throw or leave for someone who is not there to make it."""
    named, words = _split(request)
    move = parse_action(live.table.seated(named or live.table.caster or ""), words)
    if isinstance(move, Undo):
        return Undo()
    if named is None and isinstance(move, moves.Leave):
        raise IllegalMoveError("no-player", "say which player is to leave")
    if not isinstance(move, moves.Pass | moves.Throw | moves.NoThrow | moves.Leave):
        raise IllegalMoveError("not-for-host", "the host may only pass, throw or leave for another")
    keeping_score = live.setup.dice == "real" and isinstance(move, moves.Throw | moves.NoThrow)
    if move.player in connected and not keeping_score:
        raise IllegalMoveError("player-present", f"{does(move.player, 'is')} here, and can do that")
    return _removal(live.table, move) if isinstance(move, moves.Leave) else move


def _split(request: MoveRequest) -> tuple[str | None, str]:
    name, colon, words = tidy(request.words).rpartition(":")
    return name.strip() if colon else request.player, words.strip().lower()


def _removal(table: Table, leave: moves.Leave) -> Action:
    """Leaving, after taking back whatever still can be."""
    first: list[Move] = [moves.Cancel(leave.player, n) for n in sorted(table.side_bets.until_throw)]
    first.append(moves.Withdraw(leave.player))
    possible = [move for move in first if allows(table, move)]
    return Together((*possible, leave)) if possible else leave

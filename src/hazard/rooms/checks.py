"""What a room refuses although live play would allow it."""

from hazard.core import moves
from hazard.core.errors import IllegalMoveError
from hazard.live.actions import Action, Undo
from hazard.live.flow import Change
from hazard.live.game import LiveGame
from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Limits
from hazard.rooms.room_state import RoomState


def require_current(action: Action, seen: int | None, room: RoomState, live: LiveGame) -> None:
    """Refuse a move that the game has left behind."""
    if seen is not None and seen < room.barrier:
        raise IllegalMoveError("stale", "too late: a throw or a pass has come since")
    if isinstance(action, Undo) and room.rematch:
        raise IllegalMoveError("finished", "this game is finished, and its rematch has begun")
    if isinstance(action, Undo) and live.setup.dice == "real" and seen not in (None, room.seq):
        raise IllegalMoveError("stale", "the table has changed since, so nothing was undone")


def check_offer_limit(action: Action, live: LiveGame, limits: Limits) -> None:
    """Refuse one side bet too many."""
    book, most = live.table.side_bets, limits.side_bets_by_table
    if isinstance(action, moves.Offer) and len(book.until_throw) + len(book.until_result) >= most:
        raise FloodError("too-many", f"a table holds {most} side bets at most")


def check_move_limit(change: Change, live: LiveGame, limits: Limits) -> Change:
    """A table at its limit starts nothing, but dice in the air come down so that it can end."""
    aloft, most = change.flow.lands_at is not None, limits.moves_by_table
    # Sealing shaken dice leaves them in the air too, but makes no move.
    adds = (aloft or change.steps) if live.flow.lands_at is None else (aloft and change.steps)
    if adds and len(live.history.entries) >= most:
        raise FloodError("too-many", f"a table takes {most:,} moves; end it and play a rematch")
    return change

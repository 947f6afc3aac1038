"""What a room refuses although live play would allow it."""

from hazard.core import moves
from hazard.core.errors import IllegalMoveError
from hazard.live.game import LiveGame
from hazard.live.timing import LiveAction, TimedChange
from hazard.match.actions import Undo
from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Limits
from hazard.rooms.room_state import RoomState


def require_current(action: LiveAction, seen: int | None, room: RoomState, live: LiveGame) -> None:
    """Refuse a move that the game has left behind."""
    if seen is not None and seen < room.stale_before_seq:
        raise IllegalMoveError("stale", "too late: a throw or a pass has come since")
    lands_at = live.clocks.lands_at
    if isinstance(action, moves.CallDice) and live.shaker and lands_at and lands_at < live.clock():
        # In a restored backup, the result of the throw in the air may have been published.
        raise IllegalMoveError("not-in-the-air", "too late: the calls on this throw are closed")
    if isinstance(action, Undo) and room.rematch:
        raise IllegalMoveError("finished", "this game is finished, and its rematch has begun")
    if (
        isinstance(action, Undo)
        and live.match.setup.dice == "real"
        and seen not in (None, room.seq)
    ):
        raise IllegalMoveError("stale", "the table has changed since, so nothing was undone")


def check_offer_limit(action: LiveAction, live: LiveGame, limits: Limits) -> None:
    """Refuse one side bet too many. However full the table, each seat may have a few."""
    if not isinstance(action, moves.Offer):
        return
    makers = [bet.offer.player for bet in live.table.side_bets.in_order()]
    most, own = limits.side_bets_by_table, makers.count(action.player)
    if len(makers) >= most and own >= limits.side_bets_by_seat:
        raise FloodError("too-many", f"this table has {most} side bets, and {own} are yours")


def check_move_limit(
    change: TimedChange, live: LiveGame, room: RoomState, limits: Limits
) -> TimedChange:
    """A table at its limit starts nothing, but dice in the air come down so that it can end."""
    aloft = change.clocks.lands_at is not None
    most = limits.moves_by_challenge if live.match.setup.challenge else limits.moves_by_table
    # Sealing shaken dice leaves them in the air too, but makes no move.
    adds = live.clocks.lands_at is None or (aloft and change.steps)
    # Undoing shortens the record, but every change takes room in the store.
    if adds and max(len(live.history.entries), room.seq) >= most:
        raise FloodError("too-many", f"a table takes {most:,} moves; end it and play a rematch")
    return change

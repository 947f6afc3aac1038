"""What live play lets people take back. The library's undo has no such limits."""

from collections.abc import Collection

from hazard.core import moves
from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Move
from hazard.core.names import does
from hazard.play.history import AnyThrow, History
from hazard.play.setup import DiceKind


def moves_to_undo(
    history: History, player: str | None, bots: Collection[str], dice: DiceKind
) -> tuple[Move, ...]:
    """The moves that one undo takes back, latest first. With no `player` it acts for anyone.

    With real dice, the latest thing that anyone entered goes, along with the bots' replies.
    Otherwise only one's own latest move does, and never a throw.
    """
    undone: list[Move] = []
    for move in history.latest_moves():
        undone.append(move)
        is_throw = isinstance(move, AnyThrow)
        if isinstance(move, moves.Sit | moves.Leave):
            break
        if dice == "real":
            if is_throw or move.player not in bots:
                return tuple(undone)
        elif is_throw:
            raise IllegalMoveError("cannot-undo", "the dice have been thrown, and cannot be undone")
        elif move.player in bots or player not in (None, move.player):
            why = "only your own latest move can be undone, and"
            raise IllegalMoveError("cannot-undo", f"{why} {does(move.player, 'has')} moved since")
        else:
            return (move,)
    raise IllegalMoveError(
        "nothing-to-undo", "there is no move to undo since the seats last changed"
    )

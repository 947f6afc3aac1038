"""How many chips a player may bring to a game that limits them."""

from hazard.core import moves
from hazard.core.errors import IllegalMoveError, WithAmounts
from hazard.play.history import History
from hazard.play.setup import Setup


def room_to_buy(history: History, setup: Setup, buy_in: int, name: str) -> int | None:
    """The most that a player may bring now, or None if there is no limit."""
    seated = history.table.find(name)
    if not setup.rebuy:
        return 0 if seated or history.accounts.earlier_net(name) is not None else buy_in
    if setup.target:
        return max(0, buy_in - (history.table.ledger.worth(seated) if seated else 0))
    return None


def require_room_to_buy(
    history: History, setup: Setup, buy_in: int, move: moves.Sit | moves.Buy
) -> None:
    """Refuse more chips than the game allows."""
    room = room_to_buy(history, setup, buy_in, move.player)
    if room == 0 and not setup.rebuy:
        raise IllegalMoveError("no-rebuy", "in this game nobody may buy in again")
    if room is not None and move.amount > room:
        raise IllegalMoveError(
            "over-buy-in", WithAmounts("in this game, nobody may buy above ", buy_in)
        )

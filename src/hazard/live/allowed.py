"""What live play offers and refuses, beyond what the engine does."""

from typing import TYPE_CHECKING

from hazard.core import moves
from hazard.core.engine import apply
from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Move
from hazard.core.names import require_distinct
from hazard.core.stakes import uncovered
from hazard.live.actions import (
    Action,
    CashOut,
    Land,
    SeatBot,
    Undo,
)
from hazard.live.buying import require_room_to_buy, room_to_buy
from hazard.live.coaching import BARRED_VERBS, require_fair_play
from hazard.play.legal import LegalMove, legal_moves
from hazard.play.pots import is_in_or_out

if TYPE_CHECKING:
    from hazard.live.game import LiveGame

_ALLOWED_IN_THE_AIR = (moves.CallDice, moves.Sit, moves.Buy, moves.Leave, CashOut, SeatBot, Land)


def offered_moves(live: "LiveGame", player: str) -> list[LegalMove]:
    """The moves to offer a player: the engine's, as live play narrows them."""
    if live.finished or live.flow.shake.sealed:
        return []
    is_aloft, is_real = live.flow.lands_at is not None, live.setup.dice == "real"
    legal = legal_moves(live.table, player, live.buy_in, live.unit, is_aloft or is_real)
    if is_aloft:
        return [each for each in legal if each.move == "call-dice"]
    if not is_real and player == live.table.caster:
        legal = [each for each in legal if each.verb != "no-throw"]
    if live.setup.challenge:
        legal = [each for each in legal if each.verb not in BARRED_VERBS]
    if (room := room_to_buy(live.history, live.setup, live.buy_in, player)) is not None:
        legal = [each for each in legal if each.move != "buy"]
        legal += [LegalMove("buy", 1, room, 1, room)] if room else []
    if is_in_or_out(live.table.rules) and live.table.betting_open:
        # A scorekeeper must be able to enter whatever was really put in.
        legal = [each for each in legal if each.move != "cover" or is_real]
        legal += [LegalMove("in")] if _may_join_pot(live, player) else []
    agenda = live.agenda
    if player in (*agenda.undecided(), *agenda.asked(), *live.flow.inside):
        legal.append(LegalMove("out"))
    return legal


def require_timely(live: "LiveGame", action: Action) -> None:
    """Refuse what cannot be done at this moment, by anyone."""
    if live.setup.challenge:
        require_fair_play(live.table, action, live.buy_in)
    if live.finished and (live.setup.stopped or action != Undo()):
        raise IllegalMoveError("finished", "this game is finished")
    if live.flow.lands_at is not None and not isinstance(action, _ALLOWED_IN_THE_AIR):
        raise IllegalMoveError("in-the-air", "the dice are in the air; wait until they land")
    if live.flow.shake.pinned and isinstance(action, moves.Leave | CashOut):
        raise IllegalMoveError("in-the-air", "nobody may leave until the dice have landed")
    if live.flow.shake.sealed and isinstance(action, moves.CallDice):
        raise IllegalMoveError("not-in-the-air", "too late: the calls on this throw are closed")


def permitted(live: "LiveGame", move: Move) -> Move:
    """Refuse what the engine would allow but this kind of game does not."""
    if live.setup.dice != "real":
        if isinstance(move, moves.Throw | moves.NoThrow):
            raise dice_are_not_real()
        if isinstance(move, moves.CallDice) and live.flow.lands_at is None:
            apply(live.table, move)  # The engine's own refusal says more, if it has one.
            raise IllegalMoveError("not-in-the-air", "there are no dice in the air to call")
    book = live.table.side_bets
    number = move.number if isinstance(move, moves.Take) else 0
    if 0 < number <= book.offered and number not in (*book.until_throw, *book.until_result):
        told = f"offer {number} has lapsed: an offer lasts only until the next throw"
        raise IllegalMoveError("no-such-offer", told)
    if isinstance(move, moves.Sit):
        require_distinct(move.player, live.table.ledger.purses)
    if isinstance(move, moves.Sit | moves.Buy):
        require_room_to_buy(live.history, live.setup, live.buy_in, move)
    return move


def _may_join_pot(live: "LiveGame", player: str) -> bool:
    table = live.table
    if player not in table.faders or player in live.flow.inside or player in table.bets.covers:
        return False
    least_share = max(1, uncovered(table) // len(table.faders))
    return uncovered(table) > 0 and table.ledger.purses[player] >= least_share


def dice_are_not_real() -> IllegalMoveError:
    """The refusal of faces at a table whose dice fall by themselves."""
    return IllegalMoveError(
        "dice-not-real", "this table's dice fall by themselves; just say throw, with no faces"
    )

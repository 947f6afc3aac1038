"""A challenge as it is played: the chance of success, hints, and what it does not allow."""

from hazard.core import moves
from hazard.core.errors import IllegalMoveError
from hazard.core.payouts import fee_due, raise_winnings
from hazard.core.raises import raise_terms
from hazard.core.table import Table
from hazard.exact.decisions import best_chance, best_move
from hazard.exact.race import Race, solve_race
from hazard.live.actions import Action, CashOut, SeatBot, Undo
from hazard.live.flow import Change, Flow, Remark
from hazard.play.history import History
from hazard.play.setup import Setup
from hazard.text.money import show_amount

# Passing would dodge the box fee, and undoing would make the chance shown a hint for free.
BARRED_VERBS = ("pass", "leave", "offer")
_BARRED = (moves.Pass, moves.Leave, CashOut, SeatBot, Undo)


def require_fair_play(table: Table, action: Action, purse: int) -> None:
    """Refuse what has no place in a challenge."""
    if isinstance(action, _BARRED) or (isinstance(action, moves.Sit) and table.caster):
        told = "a challenge is for one player, who keeps the box and stands by each decision"
        raise IllegalMoveError("not-in-a-challenge", told)
    if isinstance(action, moves.Sit) and action.amount != purse:
        told = f"this challenge begins with {show_amount(purse, table.rules)}"
        raise IllegalMoveError("not-in-a-challenge", told)


def rounds_left(history: History, setup: Setup) -> int:
    """How many rounds may still be played, the one in hand included."""
    return max(0, (setup.rounds or 0) - len(history.rounds))


def chance_now(history: History, setup: Setup) -> float:
    """The chance of success with best play from here."""
    table = history.table
    return best_chance(
        _race(history, setup), table, table.caster or "", rounds_left(history, setup)
    )


def purse_if_won(table: Table, caster: str, more: int = 0) -> int:
    """The caster's purse, after any fee, if he raises so much more and throws his chance."""
    _, *price = raise_terms(table.rules, table.position)
    raised = table.bets.raises.get(caster, 0) + more
    gain = table.bets.stakes[caster] + raise_winnings(raised, *price)
    return (
        table.ledger.worth(caster) + gain - fee_due(table.rules.box_fee, table.box.wins + 1, gain)
    )


def plan_hint(history: History, setup: Setup, flow: Flow) -> Change:
    """Tell the best move, and mark the game as hinted."""
    if not setup.challenge or history.table.caster is None:
        raise IllegalMoveError("no-hint", "hints are for challenges")
    move = best_move(_race(history, setup), history.table, rounds_left(history, setup))
    notes = () if setup.hinted else tuple(Setup(hinted=True).notes())
    return Change(flow, notes=notes, remarks=(Remark("hint", f"Best play: {move}."),))


def _race(history: History, setup: Setup) -> Race:
    return solve_race(history.rules, setup.target or 1, setup.rounds or 1)

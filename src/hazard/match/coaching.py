"""A challenge as it is played: the chance of success, and hints."""

from hazard.core.errors import IllegalMoveError
from hazard.core.payouts import fee_due, raise_winnings
from hazard.core.raises import raise_terms
from hazard.core.table import Table
from hazard.exact.decisions import best_chance
from hazard.exact.options import Decision
from hazard.exact.timed_goal import TimedGoalSolver, solve_timed_goal
from hazard.exact.tutor import hint_words
from hazard.match.actions import PlannedChange, Remark
from hazard.records.history import History
from hazard.records.setup import Setup


def rounds_left(history: History, setup: Setup) -> int:
    """How many rounds may still be played, the one in hand included."""
    return max(0, (setup.rounds or 0) - len(history.rounds))


def chance_now(history: History, setup: Setup) -> float:
    """The chance of success with best play from here."""
    table = history.table
    return best_chance(
        _solver(history, setup), table, table.caster or "", rounds_left(history, setup)
    )


def purse_if_won(table: Table, caster: str, more: int = 0) -> int:
    """The caster's purse, after any fee, if he raises so much more and throws his chance."""
    _, *price = raise_terms(table.rules, table.position)
    raised = table.bets.raises.get(caster, 0) + more
    gain = table.bets.stakes[caster] + raise_winnings(raised, *price)
    return (
        table.ledger.worth(caster) + gain - fee_due(table.rules.box_fee, table.box.wins + 1, gain)
    )


def plan_hint(history: History, setup: Setup) -> PlannedChange:
    """Tell the best move and why, and mark the game as hinted."""
    if not setup.challenge or history.table.caster is None:
        raise IllegalMoveError("no-hint", "hints are for challenges")
    decision = Decision(_solver(history, setup), history.table, rounds_left(history, setup))
    notes = () if setup.hinted else tuple(Setup(hinted=True).notes())
    return PlannedChange(done=notes, remarks=(Remark("hint", hint_words(decision)),))


def _solver(history: History, setup: Setup) -> TimedGoalSolver:
    return solve_timed_goal(history.rules, setup.target or 1, setup.rounds or 1)

"""A lone caster's decisions, judged against best play for a goal.

Every table has a best chance of the goal. A decision can only lower it, by what it gives away, and
a throw moves it by luck that averages nothing. So success = par + luck - given away.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hazard.core import moves
from hazard.core.dice import Dice
from hazard.core.engine import Step, apply
from hazard.core.errors import HazardError
from hazard.core.events import RoundEnded, Thrown
from hazard.core.odds import price
from hazard.core.payouts import FEE_EVERY
from hazard.core.table import Table
from hazard.exact.timed_goal import TIE, Round, TimedGoalSolver, solve_timed_goal
from hazard.records.money import show_amount


@dataclass(frozen=True, slots=True)
class Mistake:
    """A decision in this `round` that gave away some of the best chance, and the `better` one."""

    round: int
    made: str
    better: str
    cost: float
    times: int = 1


@dataclass(frozen=True, slots=True)
class Attempt:
    """An attempt at a goal. Once it is over, `chance` is 1 for success and 0 for failure."""

    caster: str
    par: float
    luck: float
    given_away: float
    chance: float
    mistakes: tuple[Mistake, ...]

    @property
    def score(self) -> int | None:
        """How much of the par was kept, in per cent, once it is over. Only best play gets 100."""
        if 0 < self.chance < 1 or not 0 < self.par < 1:
            return None
        if not self.mistakes:
            return 100
        return max(0, min(99, round(100 * (1 - self.given_away / self.par))))


def best_chance(solver: TimedGoalSolver, table: Table, caster: str, left: int) -> float:
    """The chance of the goal from this table, with best play and so many rounds `left`."""
    purse = table.ledger.worth(caster) if caster in table.ledger.purses else 0
    if table.betting_open:  # A stake can still be withdrawn, so nothing is decided yet.
        return solver.chance(purse, table.box.wins if table.caster == caster else 0, left)
    now, stake = _round(solver, table, left), table.bets.stakes[caster]
    if table.position in solver.raises:
        return now.best_raise(stake, table.position, _raised(table))[1]
    return _mean_of_throws(solver, table, caster, left, skip_idle=True)


def best_move(solver: TimedGoalSolver, table: Table, left: int) -> str:
    """What the caster had best do now, in words."""
    now, rules = _round(solver, table, left), table.rules
    if table.betting_open:
        plan = now.plan()
        return _opening(table, plan.stake, plan.main)
    if table.position not in solver.raises:
        return "throw"
    stake, raised = table.bets.stakes[table.caster or ""], _raised(table)
    more = now.best_raise(stake, table.position, raised)[0] - raised
    return f"raise {show_amount(more, rules)}{' more' * bool(raised)}" if more else "throw"


def judge_attempt(
    steps: Iterable[Step], dice: Dice, caster: str, goal: int, rounds: int
) -> Attempt:
    """Follow a game from the caster's sitting down until the goal, ruin or the last round."""
    steps = iter(steps)
    table = next(step.table for step in steps if caster in step.table.ledger.purses)
    solver, left = solve_timed_goal(table.rules, goal, rounds, dice), rounds
    par = chance = best_chance(solver, table, caster, left)
    luck, given_away, mistakes = 0.0, 0.0, dict[tuple[int, str], Mistake]()
    for step in steps:
        if table.betting_open and not (left and 0 < table.ledger.worth(caster) < goal):
            break
        if isinstance(step.move, moves.Leave) and step.move.player == caster:
            break
        if _breaks_attempt(table, step, caster):
            told = f"a goal is judged for a lone caster, so {caster} must cast every round"
            raise HazardError("not-lone-caster", f"{told}, and neither buy nor pass up a box fee")
        number, expected = rounds - left + 1, None
        if any(isinstance(event, Thrown) for event in step.events):
            expected = _mean_of_throws(solver, table, caster, left)
        ended = any(isinstance(event, RoundEnded) for event in step.events)
        after = best_chance(solver, step.table, caster, left - ended)
        cost = chance - (after if expected is None else expected)
        luck, given_away = luck + after - (chance - cost), given_away + cost
        if cost > chance * 100 * TIE:
            made = _made(table, step)
            first = Mistake(number, made, best_move(solver, table, left), 0, times=0)
            same = mistakes.get((number, made), first)
            mistakes[number, made] = replace(same, cost=same.cost + cost, times=same.times + 1)
        table, chance, left = step.table, after, left - ended
    costliest = sorted(mistakes.values(), key=lambda mistake: -mistake.cost)
    return Attempt(caster, par, luck, given_away, chance, tuple(costliest))


def _breaks_attempt(before: Table, step: Step, caster: str) -> bool:
    move = step.move
    if isinstance(move, moves.Buy):
        return move.player == caster
    if isinstance(move, moves.Pass):
        return move.player == caster and bool(before.rules.box_fee and before.box.wins % FEE_EVERY)
    return isinstance(move, moves.CallMain | moves.Throw) and move.player != caster


def _round(solver: TimedGoalSolver, table: Table, left: int) -> Round:
    return solver.round(table.ledger.worth(table.caster or ""), table.box.wins, left)


def _raised(table: Table) -> int:
    """The part of the caster's raise that stands. What no fader has matched may yet go back."""
    if table.rules.stakes == "bank":
        return table.bets.raises.get(table.caster or "", 0)
    odds = price(table.rules, table.position)
    return sum(table.bets.raise_covers.values()) // odds.against * odds.on


def _mean_of_throws(
    solver: TimedGoalSolver, table: Table, caster: str, left: int, *, skip_idle: bool = False
) -> float:
    """The mean best chance after a throw, perhaps leaving out throws that change nothing."""
    total = ways = 0.0
    for shown, count in solver.dice.ways.items():
        if not count:
            continue
        first = min(shown - 1, 6)
        step = apply(table, moves.Throw(caster, (first, shown - first)))
        ended = step.table.betting_open
        if ended or not (skip_idle and step.table.position == table.position):
            total += count * best_chance(solver, step.table, caster, left - ended)
            ways += count
    return total / ways


def _opening(table: Table, stake: int, main: int | None) -> str:
    return f"stake {show_amount(stake, table.rules)}" + (f" and call {main}" if main else "")


def _made(before: Table, step: Step) -> str:
    """A costly decision in words."""
    rules, position = before.rules, before.position
    if before.betting_open:
        bets = before.bets
        stake = sum(bets.covers.values()) or bets.stakes.get(before.caster or "", 0)
        main = step.move.main if isinstance(step.move, moves.CallMain) else None
        return _opening(before, stake, main)
    if isinstance(step.move, moves.Throw):
        return f"throw at {position} without raising{' more' * bool(_raised(before))}"
    return f"raise {show_amount(_raised(step.table) - _raised(before), rules)} at {position}"

"""A lone caster's decisions, judged against best play for a goal.

Every table has a best chance of the goal. A decision can only lower it, by what it gives away, and
a throw moves it by luck that averages nothing. So success = par + luck - given away.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from hazard.core import moves
from hazard.core.dice import Dice
from hazard.core.engine import Step, apply
from hazard.core.errors import HazardError
from hazard.core.events import RoundEnded, Thrown
from hazard.core.payouts import FEE_EVERY
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.exact.options import Decision, Option, standing_raise
from hazard.exact.timed_goal import TIE, TimedGoalSolver, solve_timed_goal


@dataclass(frozen=True, slots=True)
class Mistake:
    """A decision in this `round` that gave away some of the best chance, and the `better` one.

    `option` is the move that was `made`, among those of the `decision`.
    """

    round: int
    made: str
    better: str
    cost: float
    decision: Decision = field(repr=False, compare=False)
    option: Option = field(repr=False, compare=False)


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
    if table.position in solver.raises:
        now = Decision(solver, table, left)
        return now.round.best_raise(now.stake, table.position, now.raised)[1]
    return _mean_of_throws(solver, table, caster, left, skip_idle=True)


def judge_attempt(
    rules: Rules, made: Sequence[moves.Move], dice: Dice, goal: int, rounds: int
) -> Attempt:
    """Follow the first caster from his sitting down until the goal, ruin or the last round."""
    moves.check_amount(goal)
    if not made:
        raise HazardError("not-lone-caster", "nobody has sat down, so there is no goal to judge")
    casters = (step.table.caster for step in _steps(rules, made) if step.table.bets.stakes)
    caster, steps = next(casters, None) or made[0].player, _steps(rules, made)
    table = next(step.table for step in steps if caster in step.table.ledger.purses)
    solver, left = solve_timed_goal(rules, goal, rounds, dice), rounds
    par = chance = best_chance(solver, table, caster, left)
    luck, given_away, mistakes = 0.0, 0.0, dict[tuple[int, str], Mistake]()
    for step in steps:
        if table.betting_open and not (left and 0 < table.ledger.worth(caster) < goal):
            break
        if isinstance(step.move, moves.Leave) and step.move.player == caster:
            break
        number, expected = rounds - left + 1, None
        if cause := _beyond_judging(table, step, caster):
            raise HazardError("not-lone-caster", f"{cause} (round {number})")
        if any(isinstance(event, Thrown) for event in step.events):
            expected = _mean_of_throws(solver, table, caster, left)
        ended = any(isinstance(event, RoundEnded) for event in step.events)
        after = best_chance(solver, step.table, caster, left - ended)
        cost = chance - (after if expected is None else expected)
        luck, given_away = luck + after - (chance - cost), given_away + cost
        if cost > chance * 100 * TIE:
            found = _mistake(number, Decision(solver, table, left), step)
            same = mistakes.get(key := (number, found.made), found)
            mistakes[key] = replace(same, cost=same.cost + cost)
        table, chance, left = step.table, after, left - ended
    costliest = sorted(mistakes.values(), key=lambda mistake: -mistake.cost)
    return Attempt(caster, par, luck, given_away, chance, tuple(costliest))


def _steps(rules: Rules, made: Sequence[moves.Move]) -> Iterator[Step]:
    table = Table(rules)
    for move in made:
        yield (step := apply(table, move))
        table = step.table


def _beyond_judging(before: Table, step: Step, caster: str) -> str | None:
    """Why a step leaves the game that the solver plays, if it does."""
    move, rules, is_own = step.move, before.rules, step.move.player == caster
    dodges = isinstance(move, moves.Pass) and rules.box_fee and before.box.wins % FEE_EVERY
    casts = isinstance(move, moves.CallMain | moves.Throw)
    if (is_own and (dodges or isinstance(move, moves.Buy))) or (casts and not is_own):
        told = f"a goal is judged for a lone caster, so {caster} must cast every round"
        return f"{told}, and neither buy nor pass up a box fee"
    is_even = sum(before.bets.covers.values()) == before.bets.stakes.get(caster)
    if casts and rules.stakes == "pot" and not is_even:
        return "a goal is judged at even money, so the covers in a pot must match the stake"
    return None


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


def _mistake(number: int, decision: Decision, step: Step) -> Mistake:
    """A costly step, with its cost still to be counted."""
    before = decision.table
    if before.betting_open:
        stake = min(decision.stake, sum(before.bets.covers.values()) or decision.stake)
        options = decision.staking(stake)
        option = options.get(None) or options[step.table.position.main]
        made = option.words
    else:
        is_throw = isinstance(step.move, moves.Throw)
        option = decision.raising(0 if is_throw else standing_raise(step.table) - decision.raised)
        made = f"{option.words} at {before.position}"
    return Mistake(number, made, decision.best().words, 0, decision, option)

"""The answer to a goal with a time limit."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from hazard.core.errors import HazardError
from hazard.core.wording import quote
from hazard.exact.choices import Choice
from hazard.exact.goal_result import (
    Figures,
    GoalResult,
    Venture,
    choice_json,
    curve,
    opening,
    policy_sheet,
)
from hazard.exact.timed_goal import TimedGoalSolver, solve_timed_goal
from hazard.records.dice import DiceLike, load_dice
from hazard.records.figures import counted
from hazard.records.settings import RulesLike, load_rules
from hazard.report.page import Block, Table
from hazard.report.picture import Panel


@dataclass(frozen=True)
class RoundPlan(Choice, GoalResult):
    """The best way to play the first of so many rounds, after so many `wins` running."""

    wins: int

    def figures(self) -> Figures:
        return {"goal": self.goal}

    def as_json(self) -> dict[str, object]:
        return super().as_json() | choice_json(self)

    def sheet(self) -> Table:
        solver = _solver(self.venture)
        states = product(range(solver.rounds, 0, -1), range(1, solver.goal), range(solver.period))
        policy = (
            ((n, purse, wins), solver.round(purse, wins, n).plan()) for n, purse, wins in states
        )
        return policy_sheet(("rounds_left", "purse", "wins"), ["goal"], [*solver.raises], policy)

    def _plays(self) -> dict[str, Figures]:
        solver, main = _solver(self.venture), self.venture.start().main
        top, plays = "Top stake" + (f" on {main}" if main else ""), {"Best": self.figures()}
        for habit, raising in (("never raising", False), ("raising everything", True)):
            chance = solver.habit(self.venture.purse, main, raising=raising, wins=self.wins)
            plays[f"{top}, {habit}"] = {"goal": chance}
        return plays

    def _details(self) -> Iterable[Block]:
        return opening(self) if self.goal else ["No way of playing can reach it."]

    def _panels(self) -> list[Panel]:
        solver = _solver(self.venture)
        spread = {max(1, round(solver.rounds * fifth / 5)) for fifth in range(1, 6)}
        curves = (
            curve(
                {purse: solver.chance(purse, self.wins, left) for purse in range(solver.goal + 1)},
                f"Within {counted(left, 'round')}",
            )
            for left in sorted(spread)
        )
        return [self._chances(curves)]


def best_within(
    rules: RulesLike = "english",
    *,
    purse: int,
    goal: int,
    rounds: int,
    wins: int = 0,
    main: int | None = None,
    dice: DiceLike = "fair",
) -> RoundPlan:
    """The best chance of reaching a goal within so many rounds, and how to play the first.

    `wins` counts the caster's wins running, for the box fee. At the goal he stakes nothing.
    """

    def solve(venture: Venture) -> RoundPlan:
        if venture.reached:
            return RoundPlan(1.0, 0, None, {}, wins, venture=venture)
        first = _solver(venture).round(purse, wins, rounds).plan()
        return RoundPlan(**vars(first), wins=wins, venture=venture)

    if type(wins) is not int or wins < 0:
        raise HazardError("bad-options", f"wins is a whole number, 0 or more, not {quote(wins)}")
    venture = Venture(load_rules(rules), load_dice(dice), purse, goal, main, rounds=rounds)
    return venture.answered(solve)


def _solver(venture: Venture) -> TimedGoalSolver:
    rounds = venture.rounds or 0
    return solve_timed_goal(venture.rules, venture.goal, rounds, venture.dice, venture.main)

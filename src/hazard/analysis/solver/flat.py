"""Flat stakes: the same sum on the same main, and never a raise."""

import numpy as np

from hazard.analysis.sides import own_chance
from hazard.analysis.solver.chain import Branch, after_fee, purses, solve
from hazard.analysis.solver.plan import GoalPlan
from hazard.analysis.solver.results import FlatPlay, Prospects
from hazard.core.round import Position

_MOST_LISTED = 1_000


def solve_flat(plan: GoalPlan, start: Position, stake: int, step: int) -> FlatPlay:
    """Solve for every purse that is a multiple of `step`, and list an even spread of them."""
    win = own_chance(plan.rules, start, plan.dice, plan.side)
    held = purses(plan, step)
    stakes = np.minimum(held, stake)
    branches = (
        Branch(float(win), True, after_fee(plan, stakes[:, 0])),
        Branch(float(1 - win), False, -stakes),
    )
    answers = solve(plan, branches, step)[:, 0]
    spread = (np.arange(1, _MOST_LISTED) * (len(held) + 1) // _MOST_LISTED - 1).clip(0)
    listed = np.union1d(spread, plan.purse // step - 1)
    by_purse = {
        purse: Prospects(*figures)
        for purse, figures in zip(held[listed, 0].tolist(), answers[listed].tolist(), strict=True)
    }
    own = by_purse[plan.purse]
    return FlatPlay(own.goal, own.ruin, own.rounds, stake, start.main, plan, by_purse)

"""Flat stakes: the same sum on the same main, and never a raise."""

import numpy as np

from hazard.analysis.solver.chain import Branch, after_fee, purses, solve
from hazard.analysis.solver.results import FlatPlay, Prospects
from hazard.exact.goal_result import Venture
from hazard.exact.sides import own_chance

_MOST_LISTED = 1_000


def solve_flat(venture: Venture, stake: int, step: int) -> FlatPlay:
    """Solve for every purse that is a multiple of `step`, and list an even spread of them."""
    start = venture.start()
    win = own_chance(venture.rules, start, venture.dice, venture.side)
    held = purses(venture, step)
    stakes = np.minimum(held, stake)
    kept, all_in = after_fee(venture, stakes[:, 0]), held < stake
    branches = (
        Branch(np.where(all_in, 0.0, float(win)), True, kept),
        Branch(np.where(all_in, float(win), 0.0), True, kept, iterated=True),
        Branch(float(1 - win), False, -stakes),
    )
    answers = solve(venture, branches, step)[:, 0]
    spread = (np.arange(1, _MOST_LISTED) * (len(held) + 1) // _MOST_LISTED - 1).clip(0)
    listed = np.union1d(spread, venture.purse // step - 1)
    by_purse = {
        purse: Prospects(*figures)
        for purse, figures in zip(held[listed, 0].tolist(), answers[listed].tolist(), strict=True)
    }
    own = by_purse[venture.purse]
    return FlatPlay(own.goal, own.ruin, own.rounds, stake, start.main, by_purse, venture=venture)

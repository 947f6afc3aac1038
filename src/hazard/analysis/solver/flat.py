"""Flat stakes: the same sum on the same main, and never a raise."""

from math import gcd

import numpy as np

from hazard.analysis.solver.chain import Branch, after_fee, purses, solve
from hazard.analysis.solver.results import REACHED, FlatPlay, Prospects
from hazard.core.errors import HazardError
from hazard.core.moves import check_amount
from hazard.core.stakes import require_within_limit
from hazard.exact.goal_result import Venture
from hazard.exact.sides import Side, own_chance
from hazard.records.dice import DiceLike, load_dice
from hazard.records.settings import RulesLike, load_rules

# Up to this goal every purse is solved for, to be set beside best play's.
LARGEST_BEST_GOAL = 1_000
_MOST_STEPS = 250_000
_MOST_LISTED = 1_000


def ruin(
    rules: RulesLike = "english",
    *,
    purse: int,
    goal: int,
    stake: int,
    main: int | None = None,
    dice: DiceLike = "fair",
    side: Side = "caster",
) -> FlatPlay:
    """The prospects of a player who always bets `stake`, or all he has if that is less.

    A fader covers a caster who calls `main`.
    """
    venture = Venture(load_rules(rules), load_dice(dice), purse, goal, main, side)
    check_amount(stake)
    require_within_limit(venture.rules, stake)
    return venture.answered(lambda each: solve_flat(each, stake))


def solve_flat(venture: Venture, stake: int) -> FlatPlay:
    """Solve for every purse that he can come to hold, and list an even spread of them."""
    by_purse = {venture.purse: REACHED} if venture.reached else _by_purse(venture, stake)
    own, main = by_purse[venture.purse], venture.start().main
    return FlatPlay(own.goal, own.ruin, own.rounds, stake, main, by_purse, venture=venture)


def _by_purse(venture: Venture, stake: int) -> dict[int, Prospects]:
    win = own_chance(venture.rules, venture.start(), venture.dice, venture.side)
    step = _step(venture, stake)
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
    rows = zip(held[listed, 0].tolist(), answers[listed].tolist(), strict=True)
    return {purse: Prospects(*figures) for purse, figures in rows}


def _step(venture: Venture, stake: int) -> int:
    """A sum that divides every purse he can come to hold. Too many steps are refused."""
    if venture.goal <= LARGEST_BEST_GOAL:
        return 1
    # A fee of the stake or more only ever takes a whole gain, which is in step already.
    step = gcd(venture.purse, stake, venture.fee if venture.fee < stake else 0)
    if venture.goal > _MOST_STEPS * step:
        raise HazardError(
            "too-large",
            f"a goal of {venture.goal:,} in steps of {step:,} is over the limit of {_MOST_STEPS:,}"
            f" steps; aim for {_MOST_STEPS * step:,} or less, or make the purse, the stake"
            " and the box fee multiples of one larger sum",
        )
    return step

"""Playing for a goal. Arguments are checked first, since the solvers load SciPy, which is slow."""

from math import gcd

from hazard.analysis.solver.results import BestPlay, FlatPlay, Prospects
from hazard.core.errors import HazardError
from hazard.core.moves import check_amount
from hazard.core.stakes import require_within_limit
from hazard.exact.goal_result import Venture
from hazard.exact.sides import Side
from hazard.records.dice import DiceLike, load_dice
from hazard.records.settings import RulesLike, load_rules

MOST_FLAT_STEPS = 250_000
LARGEST_BEST_GOAL = 1_000

_CERTAIN = (1.0, 0.0, 0.0)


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
    return venture.answered(lambda each: _flat(each, stake))


def best_play(
    rules: RulesLike = "english",
    *,
    purse: int,
    goal: int,
    main: int | None = None,
    dice: DiceLike = "fair",
) -> BestPlay:
    """The stakes, mains and raises that most often reach the goal. `main` fixes the main.

    It is set beside bold play, and flat stakes of a tenth of the purse.
    """
    venture = Venture(load_rules(rules), load_dice(dice), purse, goal, main)
    if goal > LARGEST_BEST_GOAL and not venture.reached:
        raise HazardError(
            "too-large",
            f"best play is solved for goals up to {LARGEST_BEST_GOAL:,}, not {goal:,}; count in"
            " larger chips, by dividing the purse, the goal, box_fee and max_stake alike",
        )
    return venture.answered(_best)


def _flat(venture: Venture, stake: int) -> FlatPlay:
    main, goal = venture.start().main, venture.goal
    if venture.reached:
        by_purse = {venture.purse: Prospects(*_CERTAIN)}
        return FlatPlay(*_CERTAIN, stake, main, by_purse, venture=venture)
    step = _step(venture, stake)
    if goal > MOST_FLAT_STEPS * step:
        raise HazardError(
            "too-large",
            f"a goal of {goal:,} in steps of {step:,} is over the limit of {MOST_FLAT_STEPS:,}"
            f" steps; aim for {MOST_FLAT_STEPS * step:,} or less, or make the purse, the stake"
            " and the box fee multiples of one larger sum",
        )
    from hazard.analysis.solver.flat import solve_flat

    return solve_flat(venture, stake, step)


def _best(venture: Venture) -> BestPlay:
    stake = min(max(venture.purse // 10, 1), venture.rules.table_limit)
    flat = venture.answered(lambda each: _flat(each, stake))
    if venture.reached:
        return BestPlay(*_CERTAIN, Prospects(*_CERTAIN), flat, {}, {}, venture=venture)
    from hazard.analysis.solver.best import solve_best

    return solve_best(venture, flat)


def _step(venture: Venture, stake: int) -> int:
    """A sum that divides every purse he can come to hold."""
    if venture.goal <= LARGEST_BEST_GOAL:
        return 1  # Cheap, and gives a figure for every purse to set beside best play's.
    # A fee of the stake or more only ever takes a whole gain, which is in step already.
    return gcd(venture.purse, stake, venture.fee if venture.fee < stake else 0)

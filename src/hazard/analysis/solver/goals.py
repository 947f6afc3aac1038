"""Playing for a goal. Arguments are checked first, since the solvers load SciPy, which is slow."""

from dataclasses import replace
from math import gcd

from hazard.analysis.sides import Side
from hazard.analysis.solver.plan import GoalPlan
from hazard.analysis.solver.results import BestPlay, FlatPlay, Prospects
from hazard.core.errors import HazardError
from hazard.core.moves import check_amount
from hazard.core.stakes import require_within_limit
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
    plan = GoalPlan(load_rules(rules), load_dice(dice), purse, goal, main, side)
    check_amount(stake)
    require_within_limit(plan.rules, stake)
    play = _flat(plan, stake)
    return replace(play, without_fee=_flat(_without_fee(plan), stake)) if plan.fee else play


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
    plan = GoalPlan(load_rules(rules), load_dice(dice), purse, goal, main)
    if goal > LARGEST_BEST_GOAL and not plan.reached:
        raise HazardError(
            "too-large",
            f"best play is solved for goals up to {LARGEST_BEST_GOAL:,}, not {goal:,}; count in"
            " larger chips, by dividing the purse, the goal, box_fee and max_stake alike",
        )
    play = _best(plan)
    if not plan.fee:
        return play
    free = _best(_without_fee(plan))
    return replace(play, flat=replace(play.flat, without_fee=free.flat), without_fee=free)


def _flat(plan: GoalPlan, stake: int) -> FlatPlay:
    start, purse, goal = plan.start(), plan.purse, plan.goal
    if plan.reached:
        return FlatPlay(*_CERTAIN, stake, start.main, plan, {purse: Prospects(*_CERTAIN)})
    step = _step(plan, stake)
    if goal > MOST_FLAT_STEPS * step:
        raise HazardError(
            "too-large",
            f"a goal of {goal:,} in steps of {step:,} is over the limit of {MOST_FLAT_STEPS:,}"
            f" steps; aim for {MOST_FLAT_STEPS * step:,} or less, or make the purse, the stake"
            " and the box fee multiples of one larger sum",
        )
    from hazard.analysis.solver.flat import solve_flat

    return solve_flat(plan, start, stake, step)


def _best(plan: GoalPlan) -> BestPlay:
    flat = _flat(plan, min(max(plan.purse // 10, 1), plan.rules.table_limit))
    if plan.reached:
        return BestPlay(*_CERTAIN, Prospects(*_CERTAIN), flat, plan, {}, {})
    from hazard.analysis.solver.best import solve_best

    return solve_best(plan, flat)


def _without_fee(plan: GoalPlan) -> GoalPlan:
    return replace(plan, rules=plan.rules.amended(box_fee=0))


def _step(plan: GoalPlan, stake: int) -> int:
    """A sum that divides every purse he can come to hold."""
    if plan.goal <= LARGEST_BEST_GOAL:
        return 1  # Cheap, and gives a figure for every purse to set beside best play's.
    # A fee of the stake or more only ever takes a whole gain, which is in step already.
    return gcd(plan.purse, stake, plan.fee if plan.fee < stake else 0)

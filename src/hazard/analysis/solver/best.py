"""Best play by policy iteration: solve a policy, improve it at every purse, and repeat."""

from hazard.analysis.solver.flat import LARGEST_BEST_GOAL, solve_flat
from hazard.analysis.solver.policy import Policy
from hazard.analysis.solver.results import REACHED, BestPlay, Prospects
from hazard.core.errors import HazardError
from hazard.exact.goal_result import Venture
from hazard.records.dice import DiceLike, load_dice
from hazard.records.settings import RulesLike, load_rules

_MOST_SWEEPS = 200
_SMALL_STAKE = 16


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
    return venture.answered(_solve)


def _solve(venture: Venture) -> BestPlay:
    """Start from bold play, and stop when no change at any purse would help."""
    purse, limit = venture.purse, venture.rules.table_limit
    flat = venture.answered(lambda each: solve_flat(each, min(max(purse // 10, 1), limit)))
    if venture.reached:
        return BestPlay(flat.goal, flat.ruin, flat.rounds, REACHED, flat, {}, {}, venture=venture)
    policy = Policy(venture)
    prospects = policy.prospects()
    bold = {row + 1: Prospects(*figures) for row, figures in enumerate(prospects[:, 0].tolist())}
    # Most improvements are to small stakes, which cost little to search, so those go first.
    limits = sorted({min(_SMALL_STAKE, limit), limit})
    for _ in range(_MOST_SWEEPS):
        if not any(policy.improve(prospects[..., 0], each) for each in limits):
            break
        prospects = policy.prospects()
    else:
        raise HazardError(
            "unsettled", f"best play did not settle in {_MOST_SWEEPS} sweeps; try a smaller goal"
        )
    best = policy.decisions(prospects)
    own = best[purse, 0]
    return BestPlay(own.goal, own.ruin, own.rounds, bold[purse], flat, best, bold, venture=venture)

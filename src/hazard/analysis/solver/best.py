"""Best play by policy iteration: solve a policy, improve it at every purse, and repeat."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hazard.analysis.solver.chain import NEGLIGIBLE, Floats
from hazard.analysis.solver.options import tabulate
from hazard.analysis.solver.policy import Policy
from hazard.analysis.solver.results import BestPlay, FlatPlay, Prospects
from hazard.core.errors import HazardError
from hazard.exact.goal_result import Venture

# Fair raises make many choices exactly as good as each other. Unless a new choice must be
# better by this proportion, rounding errors swap them for ever.
_TIE = 1e-12
_MOST_SWEEPS = 200
_SMALL_STAKE = 16


def solve_best(venture: Venture, flat: FlatPlay) -> BestPlay:
    """Start from bold play, and stop when no change at any purse would help."""
    policy = Policy.bold(venture, tabulate(venture))
    prospects = policy.prospects()
    bold = {row + 1: Prospects(*figures) for row, figures in enumerate(prospects[:, 0].tolist())}
    limits = sorted({min(_SMALL_STAKE, venture.rules.table_limit), venture.rules.table_limit})
    for _ in range(_MOST_SWEEPS):
        # Most improvements are to small stakes, which cost little to search, so those go first.
        if not any(_sweep(policy, prospects[..., 0], limit) for limit in limits):
            decisions = policy.decisions(prospects)
            own = decisions[venture.purse, 0]
            return BestPlay(
                own.goal,
                own.ruin,
                own.rounds,
                bold[venture.purse],
                flat,
                decisions,
                bold,
                venture=venture,
            )
        prospects = policy.prospects()
    raise HazardError(
        "unsettled", f"best play did not settle in {_MOST_SWEEPS} sweeps; try a smaller goal"
    )


def _sweep(policy: Policy, chances: Floats, limit: int) -> bool:
    """Improve the policy in place with stakes up to `limit`, and say whether anything changed."""
    venture = policy.venture
    values = np.pad(chances, ((1, 1), (0, 0)))
    values[venture.goal] = 1
    changes = [_improve(policy, values, purse, limit) for purse in range(1, venture.goal)]
    return any(changes)


def _improve(policy: Policy, values: Floats, purse: int, limit: int) -> bool:
    """Try every choice at one purse. `values` is the goal's chance by purse and wins running.

    Once the stake is set, each chance's raise can be chosen by itself, whatever the main. A chip
    more never harms, so no stake or raise is tried beyond the first that reaches the goal.
    """
    venture, options = policy.venture, policy.options
    goal, period = venture.goal, venture.period
    needed = int(options.gain_needed(goal - purse).max())
    stakes = min(purse, needed, limit)

    # Row n of each has the stakes 1, 2, 3... with n more won, or n more lost, on a raise.
    next_wins = (np.arange(period)[:, None] + 1) % period
    by_gain = values[np.minimum(purse + options.kept[1:].T, goal), next_wins]
    by_loss = np.zeros((2, purse + stakes))
    by_loss[0, :purse] = values[purse - 1 :: -1, 0]
    by_loss[1, purse:] = -np.inf
    won = sliding_window_view(np.ascontiguousarray(by_gain), stakes, axis=1)
    lost, unaffordable = sliding_window_view(by_loss, stakes, axis=1)

    raised = []  # For each group, the value of every count of wins, raise and stake.
    best_raised = np.empty((len(options.groups), period, stakes))
    for at, group in enumerate(options.groups):
        count = min(group.amounts.searchsorted(purse), group.winnings.searchsorted(needed - 1) + 1)
        amounts = group.amounts[:count]
        grid = won[:, group.winnings[:count]]
        grid *= group.win
        grid += group.lose * lost[amounts] + unaffordable[amounts]
        grid.max(axis=1, out=best_raised[at])
        raised.append(grid)
    totals = (
        np.einsum("ow,wrs->rso", options.reaches, best_raised)
        + won[:, 0, :, None] * options.win_chances
        + lost[0, :, None] * options.loss_chances
    )

    best = totals.max(axis=(1, 2))
    improved = np.flatnonzero(best > values[purse] * (1 + _TIE) + NEGLIGIBLE)
    for wins in improved:
        stake, start_at = divmod(_first_best(totals[wins]), len(options.starts))
        state = purse - 1, wins
        policy.stakes[state], policy.starts[state] = stake + 1, start_at
        policy.raises[state] = [_first_best(grid[wins, :, stake]) for grid in raised]
        values[purse, wins] = best[wins]  # Later purses build on it at once, which saves sweeps.
    return bool(improved.size)


def _first_best(values: Floats) -> int:
    """Of choices that tie, the first: the least stake, the lowest main, the least raise."""
    return int((values >= values.max() * (1 - _TIE / 4)).argmax())

"""Best play by policy iteration: solve a policy, better it at every purse, and repeat."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hazard.analysis.solver.chain import NEGLIGIBLE, Floats
from hazard.analysis.solver.options import tabulate
from hazard.analysis.solver.plan import Venture
from hazard.analysis.solver.policy import Policy
from hazard.analysis.solver.results import BestPlay, FlatPlay, Prospects
from hazard.core.errors import HazardError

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
                own.goal, own.ruin, own.rounds, bold[venture.purse], flat, venture, decisions, bold
            )
        prospects = policy.prospects()
    raise HazardError(
        "unsettled", f"best play did not settle in {_MOST_SWEEPS} sweeps; try a smaller goal"
    )


def _sweep(policy: Policy, chances: Floats, limit: int) -> bool:
    """Better the policy in place with stakes up to `limit`, and say whether anything changed."""
    venture = policy.venture
    worth = np.pad(chances, ((1, 1), (0, 0)))
    worth[venture.goal] = 1
    changes = [_better(policy, worth, purse, limit) for purse in range(1, venture.goal)]
    return any(changes)


def _better(policy: Policy, worth: Floats, purse: int, limit: int) -> bool:
    """Try every choice at one purse. `worth` is the goal's chance by purse and run of wins.

    Once the stake is set, each chance's raise can be chosen by itself, whatever the main. A chip
    more never harms, so no stake or raise is tried beyond the first that reaches the goal.
    """
    venture, choices = policy.venture, policy.choices
    goal, period = venture.goal, venture.period
    needed = int(choices.gain_needed(goal - purse).max())
    stakes = min(purse, needed, limit)

    # Row n of each has the stakes 1, 2, 3... with n more won, or n more lost, on a raise.
    next_runs = (np.arange(period)[:, None] + 1) % period
    by_gain = worth[np.minimum(purse + choices.kept[1:].T, goal), next_runs]
    by_loss = np.zeros((2, purse + stakes))
    by_loss[0, :purse] = worth[purse - 1 :: -1, 0]
    by_loss[1, purse:] = -np.inf
    won = sliding_window_view(np.ascontiguousarray(by_gain), stakes, axis=1)
    lost, unaffordable = sliding_window_view(by_loss, stakes, axis=1)

    raised = []  # For each wager, the worth of every run, raise and stake.
    best_raised = np.empty((len(choices.wagers), period, stakes))
    for at, wager in enumerate(choices.wagers):
        count = min(wager.amounts.searchsorted(purse), wager.winnings.searchsorted(needed - 1) + 1)
        amounts = wager.amounts[:count]
        grid = won[:, wager.winnings[:count]]
        grid *= wager.win
        grid += wager.lose * lost[amounts] + unaffordable[amounts]
        grid.max(axis=1, out=best_raised[at])
        raised.append(grid)
    totals = (
        np.einsum("ow,wrs->rso", choices.reaches, best_raised)
        + won[:, 0, :, None] * choices.wins
        + lost[0, :, None] * choices.losses
    )

    best = totals.max(axis=(1, 2))
    bettered = np.flatnonzero(best > worth[purse] * (1 + _TIE) + NEGLIGIBLE)
    for run in bettered:
        stake, opening = divmod(_first_best(totals[run]), len(choices.openings))
        state = purse - 1, run
        policy.stakes[state], policy.openings[state] = stake + 1, opening
        policy.raises[state] = [_first_best(grid[run, :, stake]) for grid in raised]
        worth[purse, run] = best[run]  # Later purses build on it at once, which saves sweeps.
    return bool(bettered.size)


def _first_best(worths: Floats) -> int:
    """Of choices that tie, the first: the least stake, the lowest main, the least raise."""
    return int((worths >= worths.max() * (1 - _TIE / 4)).argmax())

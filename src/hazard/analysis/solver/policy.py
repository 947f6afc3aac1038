"""A policy: a stake, a starting position and raises, for every purse and count of wins running."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hazard.analysis.solver.chain import NEGLIGIBLE, Branch, Floats, after_fee, purses, solve
from hazard.analysis.solver.results import Decision
from hazard.exact.choices import in_order, tabulate
from hazard.exact.goal_result import Venture

# Fair raises make many choices exactly as good as each other. Unless a new choice must be
# better by this proportion, rounding errors swap them for ever.
_TIE = 1e-12


class Policy:
    """It begins as bold play: just what would reach the goal after any fee, or all he may."""

    def __init__(self, venture: Venture) -> None:
        self._venture = venture
        starts, groups = tabulate(venture.rules, venture.dice, venture.goal, venture.main)
        self._openings, self._groups = [start.position for start in starts], groups
        self._wins = np.array([start.win for start in starts])
        self._losses = np.array([start.lose for start in starts])
        self._reaches = np.array([start.reaches for start in starts])
        self._winnings = [np.array(group.winnings) for group in groups]
        greatest_gain = venture.goal + max((group.winnings[-1] for group in groups), default=0)
        self._kept = after_fee(venture, np.arange(greatest_gain + 1))

        # These are by purse, from 1, and then by wins running. A raise is counted in lots.
        held = purses(venture)
        self._needed = np.hstack([kept.searchsorted(venture.goal - held) for kept in self._kept.T])
        self._stakes = np.minimum(self._needed, np.minimum(held, venture.rules.table_limit))
        self._starts = np.full_like(self._stakes, self._openings.index(venture.start()))
        self._raises = np.zeros((*self._stakes.shape, len(groups)), dtype=np.int64)

    def prospects(self) -> Floats:
        """The goal's chance, ruin's chance and the expected rounds, by purse and wins."""
        return solve(self._venture, self._branches())

    def improve(self, chances: Floats, limit: int) -> bool:
        """Take any better choice with a stake up to `limit`, and say whether there was one."""
        goal, values = self._venture.goal, np.pad(chances, ((1, 1), (0, 0)))
        values[goal] = 1
        changes = [self._improve_at(purse, values, limit) for purse in range(1, goal)]
        return any(changes)

    def decisions(self, prospects: Floats) -> dict[tuple[int, int], Decision]:
        """The policy as stakes, mains and raises, by purse and wins running."""
        group_of = {p: at for at, group in enumerate(self._groups) for p in group.positions}
        offers = [(position, group_of[position]) for position in in_order(group_of)]
        found = {}
        for row, wins in np.ndindex(self._stakes.shape):
            main, lots = self._openings[self._starts[row, wins]].main, self._raises[row, wins]
            raises = {
                position: self._groups[at].amounts[int(lots[at])]
                for position, at in offers
                if main in (None, position.main)
            }
            goal, ruin, rounds = prospects[row, wins].tolist()
            stake = int(self._stakes[row, wins])
            found[row + 1, wins] = Decision(goal, ruin, rounds, stake, main, raises)
        return found

    def _branches(self) -> Iterator[Branch]:
        stakes, win_counts = self._stakes, np.arange(self._venture.period)
        yield Branch(self._wins[self._starts], True, self._kept[stakes, win_counts])
        yield Branch(self._losses[self._starts], False, -stakes)
        for at, group in enumerate(self._groups):
            reach, lots = self._reaches[self._starts, at], self._raises[..., at]
            gains = stakes + self._winnings[at][lots]
            yield Branch(reach * group.win, True, self._kept[gains, win_counts])
            yield Branch(reach * group.lose, False, -stakes - lots * group.amounts.step)

    def _improve_at(self, purse: int, values: Floats, limit: int) -> bool:
        """Try every choice at one purse. `values` is the goal's chance by purse and wins running.

        Once the stake is set, each chance's raise can be chosen by itself, whatever the main. A
        chip more never harms, so no stake or raise is tried beyond the first that reaches the goal.
        """
        goal, period = self._venture.goal, self._venture.period
        needed = int(self._needed[purse - 1].max())
        stakes = min(purse, needed, limit)

        # Row n of each has the stakes 1, 2, 3... with n more won, or n more lost, on a raise.
        next_wins = (np.arange(period)[:, None] + 1) % period
        by_gain = values[np.minimum(purse + self._kept[1:].T, goal), next_wins]
        by_loss = np.zeros((2, purse + stakes))
        by_loss[0, :purse] = values[purse - 1 :: -1, 0]
        by_loss[1, purse:] = -np.inf
        won = sliding_window_view(np.ascontiguousarray(by_gain), stakes, axis=1)
        lost, unaffordable = sliding_window_view(by_loss, stakes, axis=1)

        raised = []  # For each group, the value of every count of wins, raise and stake.
        best_raised = np.empty((len(self._groups), period, stakes))
        for at, group in enumerate(self._groups):
            enough = bisect_left(group.winnings, needed - 1) + 1
            count, lot = min(bisect_left(group.amounts, purse), enough), group.amounts.step
            amounts = slice(0, count * lot, lot)
            grid = won[:, self._winnings[at][:count]]
            grid *= group.win
            grid += group.lose * lost[amounts] + unaffordable[amounts]
            grid.max(axis=1, out=best_raised[at])
            raised.append(grid)
        totals = (
            np.einsum("ow,wrs->rso", self._reaches, best_raised)
            + won[:, 0, :, None] * self._wins
            + lost[0, :, None] * self._losses
        )

        best = totals.max(axis=(1, 2))
        improved = np.flatnonzero(best > values[purse] * (1 + _TIE) + NEGLIGIBLE)
        for wins in improved:
            stake, start = divmod(_first_best(totals[wins]), len(self._openings))
            state = purse - 1, wins
            self._stakes[state], self._starts[state] = stake + 1, start
            self._raises[state] = [_first_best(grid[wins, :, stake]) for grid in raised]
            values[purse, wins] = best[wins]  # Later purses build on it, which saves sweeps.
        return bool(improved.size)


def _first_best(values: Floats) -> int:
    """Of choices that tie, the first: the least stake, the lowest main, the least raise."""
    return int((values >= values.max() * (1 - _TIE / 4)).argmax())

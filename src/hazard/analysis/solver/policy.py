"""A policy: a stake, a starting position and raises, for every purse and count of wins running."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hazard.analysis.solver.chain import Branch, Floats, Ints, purses, solve
from hazard.analysis.solver.options import Options
from hazard.analysis.solver.results import Decision
from hazard.core.round import Position
from hazard.exact.choices import in_order
from hazard.exact.goal_result import Venture


@dataclass(frozen=True, slots=True)
class Policy:
    """Row 0 is for a purse of 1. `starts` and `raises` hold indexes into the lists of `options`."""

    venture: Venture
    options: Options
    stakes: Ints
    starts: Ints
    raises: Ints

    @classmethod
    def bold(cls, venture: Venture, options: Options) -> "Policy":
        """Stake just what would reach the goal after any fee, or as near to that as he may."""
        held = purses(venture)
        needed = np.array([options.gain_needed(venture.goal - purse) for purse in held[:, 0]])
        stakes = np.minimum(needed, np.minimum(held, venture.rules.table_limit))
        starts = np.full_like(stakes, options.starts.index(venture.start()))
        raises = np.zeros((*stakes.shape, len(options.groups)), dtype=np.int64)
        return cls(venture, options, stakes, starts, raises)

    def prospects(self) -> Floats:
        """The goal's chance, ruin's chance and the expected rounds, by purse and wins."""
        return solve(self.venture, self._branches())

    def decisions(self, prospects: Floats) -> dict[tuple[int, int], Decision]:
        """The policy as stakes, mains and raises, by purse and wins running."""
        offers = [self._offers(start) for start in self.options.starts]
        found = {}
        for row, wins in np.ndindex(self.stakes.shape):
            start_at, chosen = self.starts[row, wins], self.raises[row, wins]
            raises = {
                position: int(self.options.groups[at].amounts[chosen[at]])
                for position, at in offers[start_at]
            }
            goal, ruin, rounds = prospects[row, wins].tolist()
            stake, main = int(self.stakes[row, wins]), self.options.starts[start_at].main
            found[row + 1, wins] = Decision(goal, ruin, rounds, stake, main, raises)
        return found

    def _offers(self, start: Position) -> list[tuple[Position, int]]:
        groups = {p: at for at, group in enumerate(self.options.groups) for p in group.positions}
        return [(p, groups[p]) for p in in_order(groups) if start.main in (None, p.main)]

    def _branches(self) -> Iterator[Branch]:
        options, stakes, win_counts = self.options, self.stakes, np.arange(self.venture.period)
        yield Branch(options.win_chances[self.starts], True, options.kept[stakes, win_counts])
        yield Branch(options.loss_chances[self.starts], False, -stakes)
        for at, group in enumerate(options.groups):
            reach, chosen = options.reaches[self.starts, at], self.raises[..., at]
            gains = stakes + group.winnings[chosen]
            yield Branch(reach * group.win, True, options.kept[gains, win_counts])
            yield Branch(reach * group.lose, False, -stakes - group.amounts[chosen])

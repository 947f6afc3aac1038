"""A policy: a stake, an opening and a raise on each wager, for every purse and run of wins."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hazard.analysis.solver.chain import Branch, Floats, Ints, purses, solve
from hazard.analysis.solver.options import Choices
from hazard.analysis.solver.plan import Venture
from hazard.analysis.solver.results import Decision
from hazard.core.round import Position


@dataclass(frozen=True, slots=True)
class Policy:
    """Row 0 is for a purse of 1. `openings` and `raises` hold places in the lists of `choices`."""

    venture: Venture
    choices: Choices
    stakes: Ints
    openings: Ints
    raises: Ints

    @classmethod
    def bold(cls, venture: Venture, choices: Choices) -> "Policy":
        """Stake just what would reach the goal after any fee, or as near to that as he may."""
        held = purses(venture)
        needed = np.array([choices.gain_needed(venture.goal - purse) for purse in held[:, 0]])
        stakes = np.minimum(needed, np.minimum(held, venture.rules.table_limit))
        openings = np.full_like(stakes, choices.openings.index(venture.opening()))
        raises = np.zeros((*stakes.shape, len(choices.wagers)), dtype=np.int64)
        return cls(venture, choices, stakes, openings, raises)

    def prospects(self) -> Floats:
        """The goal's chance, ruin's chance and the expected rounds, for each purse and run."""
        return solve(self.venture, self._branches())

    def decisions(self, prospects: Floats) -> dict[tuple[int, int], Decision]:
        """The policy in the game's own terms."""
        offers = [self._offers(start) for start in self.choices.openings]
        found = {}
        for row, run in np.ndindex(self.stakes.shape):
            opening, chosen = self.openings[row, run], self.raises[row, run]
            raises = {
                position: int(self.choices.wagers[at].amounts[chosen[at]])
                for position, at in offers[opening]
            }
            goal, ruin, rounds = prospects[row, run].tolist()
            stake, main = int(self.stakes[row, run]), self.choices.openings[opening].main
            found[row + 1, run] = Decision(goal, ruin, rounds, stake, main, raises)
        return found

    def _offers(self, start: Position) -> list[tuple[Position, int]]:
        offers = (
            (position, at)
            for at, wager in enumerate(self.choices.wagers)
            for position in wager.positions
            if start.main in (None, position.main)
        )
        return sorted(offers, key=lambda offer: (offer[0].main, offer[0].chance))

    def _branches(self) -> Iterator[Branch]:
        choices, stakes, runs = self.choices, self.stakes, np.arange(self.venture.period)
        yield Branch(choices.wins[self.openings], True, choices.kept[stakes, runs])
        yield Branch(choices.losses[self.openings], False, -stakes)
        for at, wager in enumerate(choices.wagers):
            reach, chosen = choices.reaches[self.openings, at], self.raises[..., at]
            gains = stakes + wager.winnings[chosen]
            yield Branch(reach * wager.win, True, choices.kept[gains, runs])
            yield Branch(reach * wager.lose, False, -stakes - wager.amounts[chosen])

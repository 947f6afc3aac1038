"""The caster's table of choices, as arrays."""

from dataclasses import dataclass

import numpy as np

from hazard.analysis.solver.chain import Floats, Ints, after_fee
from hazard.core.round import Position
from hazard.exact import choices
from hazard.exact.goal_result import Venture


@dataclass(frozen=True, slots=True)
class RaiseGroup:
    """Raises at positions that are alike in chance and price, and so need only one search."""

    positions: tuple[Position, ...]
    win: float
    lose: float
    amounts: Ints
    winnings: Ints


@dataclass(frozen=True, slots=True)
class Options:
    """`wins`, `losses` and `reaches` have a row for each starting position.

    The first two are the chances that the round ends with no raise on offer, and the third has
    the chance of reaching each group of raises. `kept` is indexed by gain, then by wins running.
    """

    starts: tuple[Position, ...]
    groups: tuple[RaiseGroup, ...]
    win_chances: Floats
    loss_chances: Floats
    reaches: Floats
    kept: Ints

    def gain_needed(self, shortfall: int) -> Ints:
        """For each count of wins, the least gain that makes up a shortfall, if any gain can."""
        return np.array([column.searchsorted(shortfall) for column in self.kept.T])


def tabulate(venture: Venture) -> Options:
    """Everything that could be chosen with a purse below the goal."""
    starts, groups = choices.tabulate(venture.rules, venture.dice, venture.goal, venture.main)
    greatest_gain = venture.goal + max((group.winnings[-1] for group in groups), default=0)
    return Options(
        tuple(start.position for start in starts),
        tuple(
            RaiseGroup(g.positions, g.win, g.lose, np.array(g.amounts), np.array(g.winnings))
            for g in groups
        ),
        np.array([start.win for start in starts]),
        np.array([start.lose for start in starts]),
        np.array([start.reaches for start in starts]),
        after_fee(venture, np.arange(greatest_gain + 1)),
    )

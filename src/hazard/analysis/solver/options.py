"""What the caster may choose in a round, and what each choice wins, tabulated from the core."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from hazard.analysis.solver.chain import Floats, Ints, after_fee
from hazard.analysis.solver.plan import Venture
from hazard.core.odds import winning_chance
from hazard.core.payouts import raise_winnings, whole_lots
from hazard.core.raises import raise_terms
from hazard.core.round import Position
from hazard.exact.outcomes import Outcome, outcomes


@dataclass(frozen=True, slots=True)
class Wager:
    """Raises at positions that are alike in chance and price, and so need only one search."""

    positions: tuple[Position, ...]
    win: float
    lose: float
    amounts: Ints
    winnings: Ints


@dataclass(frozen=True, slots=True)
class Choices:
    """`wins`, `losses` and `reaches` have a row for each opening.

    The first two are the chances that the round ends with no raise on offer, and the third has
    the chance of coming to each wager. `kept` is indexed by gain, then by run of wins.
    """

    openings: tuple[Position, ...]
    wagers: tuple[Wager, ...]
    wins: Floats
    losses: Floats
    reaches: Floats
    kept: Ints

    def gain_needed(self, shortfall: int) -> Ints:
        """For each run of wins, the least gain that makes up a shortfall, if any gain can."""
        return np.array([column.searchsorted(shortfall) for column in self.kept.T])


def tabulate(venture: Venture) -> Choices:
    """Everything that could be chosen with a purse below the goal."""
    rules = venture.rules
    is_free = rules.main == "called" and venture.main is None
    openings = tuple(map(Position, rules.mains)) if is_free else (venture.opening(),)
    ends = [list(outcomes(rules, start, venture.dice)) for start in openings]
    wagers = _wagers(venture, [end for row in ends for end in row])
    wager_at = {position: at for at, wager in enumerate(wagers) for position in wager.positions}
    wins, losses = np.zeros((2, len(openings)))
    reaches = np.zeros((len(openings), len(wagers)))
    for at, row in enumerate(ends):
        for end in row:
            if end.position in wager_at:
                reaches[at, wager_at[end.position]] += float(end.probability)
            else:
                (wins if end.reason.won else losses)[at] += float(end.probability)
    greatest_gain = venture.goal + max((wager.winnings[-1] for wager in wagers), default=0)
    kept = after_fee(venture, np.arange(greatest_gain + 1))
    return Choices(openings, wagers, wins, losses, reaches, kept)


def _wagers(venture: Venture, ends: list[Outcome]) -> tuple[Wager, ...]:
    rules = venture.rules
    alike: dict[tuple[Fraction, tuple[int, int, int, int]], list[Position]] = defaultdict(list)
    for position in dict.fromkeys(end.position for end in ends):
        if rules.odds != "none" and position.chance is not None:
            win = winning_chance(rules, position, venture.dice)
            alike[win, raise_terms(rules, position)].append(position)
    wagers = []
    for (win, (lot, *price)), positions in alike.items():
        amounts = sorted({whole_lots(amount, lot) for amount in range(venture.goal)})
        winnings = np.array([raise_winnings(amount, *price) for amount in amounts])
        wagers.append(
            Wager(tuple(positions), float(win), float(1 - win), np.array(amounts), winnings)
        )
    return tuple(wagers)

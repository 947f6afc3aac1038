"""What the caster may choose in a round, and what each choice wins, tabulated from the core."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from hazard.analysis.solver.chain import Floats, Ints, after_fee
from hazard.analysis.solver.plan import GoalPlan
from hazard.core.odds import winning_chance
from hazard.core.payouts import raise_winnings, whole_lots
from hazard.core.raises import raise_terms
from hazard.core.round import Position
from hazard.exact.outcomes import Outcome, outcomes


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


def tabulate(plan: GoalPlan) -> Options:
    """Everything that could be chosen with a purse below the goal."""
    rules = plan.rules
    is_free = rules.main == "called" and plan.main is None
    starts = tuple(map(Position, rules.mains)) if is_free else (plan.start(),)
    ends = [list(outcomes(rules, start, plan.dice)) for start in starts]
    groups = _raise_groups(plan, [end for row in ends for end in row])
    group_at = {position: at for at, group in enumerate(groups) for position in group.positions}
    win_chances, loss_chances = np.zeros((2, len(starts)))
    reaches = np.zeros((len(starts), len(groups)))
    for at, row in enumerate(ends):
        for end in row:
            if end.position in group_at:
                reaches[at, group_at[end.position]] += float(end.probability)
            else:
                (win_chances if end.reason.won else loss_chances)[at] += float(end.probability)
    greatest_gain = plan.goal + max((group.winnings[-1] for group in groups), default=0)
    kept = after_fee(plan, np.arange(greatest_gain + 1))
    return Options(starts, groups, win_chances, loss_chances, reaches, kept)


def _raise_groups(plan: GoalPlan, ends: list[Outcome]) -> tuple[RaiseGroup, ...]:
    rules = plan.rules
    alike: dict[tuple[Fraction, tuple[int, int, int, int]], list[Position]] = defaultdict(list)
    for position in dict.fromkeys(end.position for end in ends):
        if rules.odds != "none" and position.chance is not None:
            win = winning_chance(rules, position, plan.dice)
            alike[win, raise_terms(rules, position)].append(position)
    groups = []
    for (win, (lot, *price)), positions in alike.items():
        amounts = sorted({whole_lots(amount, lot) for amount in range(plan.goal)})
        winnings = np.array([raise_winnings(amount, *price) for amount in amounts])
        groups.append(
            RaiseGroup(tuple(positions), float(win), float(1 - win), np.array(amounts), winnings)
        )
    return tuple(groups)

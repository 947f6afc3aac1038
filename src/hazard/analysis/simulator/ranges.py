"""How far a trial unlike any that was seen could go, for intervals with no exact variance.

Downward, it can lose the purse. Upward, it might double the purse every round, but an interval
for a mean needs only what such a trial can *expect*. To pass the highest purse seen it must first
stand no higher, and one round then pays at most the longest odds. From there no system can expect
to gain faster than the best bet's edge allows, and where no bet has an edge, to gain at all (the
optional stopping theorem). None of this asks what the strategy is.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import exp, log, log1p
from typing import NamedTuple

from hazard.analysis.simulator.intervals import Range
from hazard.analysis.simulator.plan import LARGEST_PURSE, Plan
from hazard.analysis.simulator.totals import FEES, STAKED, Totals
from hazard.core.dice import Dice
from hazard.core.errors import DiceError
from hazard.core.payouts import FEE_EVERY
from hazard.core.raises import raise_terms
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.exact.outcomes import outcomes
from hazard.exact.sides import Side, own_chance
from hazard.match import strategies

# Without raises, these never get ahead by more than so many units for each round played.
UNITS_A_ROUND: dict[strategies.Strategy, int] = {
    strategies.martingale: 1,
    strategies.paroli: 4,
    strategies.dalembert: 1,
    strategies.fibonacci: 1,
    strategies.labouchere: 5,
    strategies.oscar: 2,
}


class Ranges(NamedTuple):
    """A range for each of a trial's figures, in the order of `Totals.sums`."""

    result: Range
    drawdown: Range
    staked: Range
    rounds: Range
    fees: Range


@dataclass(frozen=True, slots=True)
class BestBet:
    """For each chip risked, the most that any bet `pays`, and the best `edge`, or 0 if none."""

    pays: float
    edge: float

    @staticmethod
    @lru_cache(maxsize=32)
    def of(
        rules: Rules, dice: Dice, starts: tuple[Position, ...], side: Side, raising: bool
    ) -> "BestBet":
        """Among a stake at each start and, if `raising`, a raise on each chance."""
        bets: set[tuple[Position, float]] = set()
        for start in starts:
            with suppress(DiceError):  # Nobody can play a main that these dice never settle.
                chances = {end.position for end in outcomes(rules, start, dice)}
                bets.add((start, 1.0))
                bets.update((at, _odds(rules, at, side)) for at in chances if raising and at.chance)
        edges = (own_chance(rules, at, dice, side) * (1 + odds) - 1 for at, odds in bets)
        return BestBet(max(odds for _, odds in bets), max(0.0, *edges))

    def ceiling(self, highest: int, rounds: int, most_risked: int = LARGEST_PURSE) -> float:
        """The most that a trial can expect to end with, given that it passes a `highest` purse."""
        growth = exp(min(rounds * log1p(self.edge), log(LARGEST_PURSE)))
        return min(
            highest * (1 + self.pays) * growth,
            highest + most_risked * (self.pays + rounds * self.edge),
            LARGEST_PURSE,
        )


def _odds(rules: Rules, position: Position, side: Side) -> float:
    _, against, on, cut = raise_terms(rules, position)
    return (against / on if side == "caster" else on / against) * (100 - cut) / 100


def ranges(plan: Plan, totals: Totals) -> Ranges:
    """What a trial unlike these could be expected to give."""
    best = BestBet.of(plan.rules, plan.dice, (plan.start,), plan.side, bool(plan.raise_by))
    return (_of_flat_play if plan.strategy is strategies.flat else _of_any_play)(plan, totals, best)


def _of_any_play(plan: Plan, totals: Totals, best: BestBet) -> Ranges:
    terms = plan.terms
    risked = terms.limit * (1 + plan.raise_by)
    # No purse passes `top`, and a trial that passes all those seen expects at most `ceiling`.
    top = min(
        plan.purse + plan.rounds * risked * best.pays,
        max(plan.purse, terms.goal) * (1 + best.pays),
        LARGEST_PURSE,
    )
    if plan.strategy in UNITS_A_ROUND and not plan.raise_by:
        top = min(top, plan.purse + plan.rounds * plan.stake * UNITS_A_ROUND[plan.strategy])
    ceiling = min(top, best.ceiling(totals.highest, plan.rounds, risked))
    # It peaks above x with a chance of at most ceiling / x (Ville's inequality), which adds up to:
    peak = ceiling * (1 + log(top / ceiling))
    return Ranges(
        result=Range(-plan.purse, ceiling - plan.purse),
        drawdown=Range(0, peak),
        staked=Range(0, plan.rounds * min(terms.limit, ceiling)),
        rounds=Range(0, plan.rounds),
        fees=Range(0, plan.rounds // FEE_EVERY * min(terms.box_fee, ceiling * best.pays)),
    )


def _of_flat_play(plan: Plan, totals: Totals, best: BestBet) -> Ranges:
    """No stake grows, so no loss is sudden: the unseen lies about a round beyond the seen."""
    terms, step = plan.terms, plan.stake * (1 + plan.raise_by * best.pays)
    deepest = totals.drawdowns.percentile(100) + step
    staked, fees = (totals.sums[row] / totals.trials for row in (STAKED, FEES))
    nearest_stop = min(plan.purse - terms.floor, terms.goal - plan.purse)
    return Ranges(
        result=Range(-min(deepest, plan.purse), totals.highest + step - plan.purse),
        drawdown=Range(totals.drawdowns.percentile(0), deepest),
        staked=Range(staked - plan.stake, staked + plan.stake),
        rounds=Range(
            min(max(nearest_stop // step, 0), plan.rounds),
            min(2 * totals.lengths.percentile(100), plan.rounds),
        ),
        fees=Range(max(fees - terms.box_fee, 0), fees + terms.box_fee),
    )

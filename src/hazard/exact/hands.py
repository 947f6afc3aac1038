"""A caster's hand: how long he keeps the box, his runs of wins, and what the box fee costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from hazard.core.dice import TOTALS, Dice
from hazard.core.errors import DiceError, HazardError
from hazard.core.moves import check_amount
from hazard.core.odds import winning_chance
from hazard.core.payouts import FEE_EVERY, fee_due
from hazard.core.round import Position, Reason, judge, outs_after
from hazard.core.rules import Rules
from hazard.core.stakes import require_within_limit
from hazard.exact.bet_values import edge
from hazard.exact.lengths import Length, discover
from hazard.exact.outcomes import Outcome, mean_throws, outcomes, start_position
from hazard.records.amounts import ordinary_stake, usual_purse
from hazard.records.dice import DiceLike, load_dice
from hazard.records.explain import conditions_and_fee
from hazard.records.figures import decimal, percent
from hazard.records.html import html_table
from hazard.records.settings import RulesLike, load_rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_OUTS = 20
LONGEST_RUN = 100


@dataclass(frozen=True, slots=True)
class HandOdds:
    """The hand of a caster who never passes or runs out of chips. A thrown `main` is None."""

    rules: Rules
    dice: Dice
    main: int | None
    stake: int
    win: Fraction
    rounds: Length
    throws: Length

    def run(self, wins: int) -> Fraction:
        """The probability of winning each of the next so many rounds: so many mains running."""
        if not 1 <= wins <= LONGEST_RUN:
            raise HazardError("too-large", f"ask about a run of 1 to {LONGEST_RUN} wins")
        return self.win**wins

    @property
    def fee_rate(self) -> Fraction:
        """The share of all rounds that are a third, sixth, ninth… win running.

        A run stands at exactly n wins in (1 - p) p^n of rounds. Summed over the multiples of
        three, that is p^3 / (1 + p + p^2).
        """
        return self.win**FEE_EVERY / sum(self.win**wins for wins in range(FEE_EVERY))

    @property
    def fee_per_round(self) -> Fraction:
        """The mean fee in chips, with no raises."""
        return self.fee_rate * fee_due(self.rules.box_fee, FEE_EVERY, self.stake)

    @property
    def edge_after_fee(self) -> Fraction:
        """The expected gain for each chip staked."""
        return edge(self.win, 1) - self.fee_per_round / self.stake

    def plot(self) -> "Figure":
        """The chance that a hand lasts so long or longer. Needs the `analysis` extra."""
        from hazard.analysis.plots.hand import plot_hand

        return plot_hand(self)

    def _repr_html_(self) -> str:
        rows = (
            (unit, decimal(length.mean, 4), length.median or "-", percent(length.at_least(10)))
            for unit, length in (("Rounds", self.rounds), ("Throws", self.throws))
        )
        headers = ("A hand lasts", "Mean", "Median", "10 or more")
        return html_table(conditions_and_fee(self.rules, self.dice), headers, rows)


def hand_odds(
    rules: RulesLike = "english",
    dice: DiceLike = "fair",
    *,
    main: int | None = None,
    stake: int | None = None,
) -> HandOdds:
    """The figures of a hand, by default on the best main and at the ordinary stake."""
    rules, dice = load_rules(rules), load_dice(dice)
    stake = ordinary_stake(rules, usual_purse(rules)) if stake is None else stake
    check_amount(stake)
    require_within_limit(rules, stake)
    if rules.outs_to_pass > MOST_OUTS:
        raise HazardError("too-large", f"hands are solved up to outs_to_pass = {MOST_OUTS}")
    start = start_position(rules, dice, main)
    ends = list(outcomes(rules, start, dice))

    def by_round(outs: int) -> Iterator[tuple[int, Fraction]]:
        for end in ends:
            if (after := outs_after(rules, outs, end.position, end.reason)) < rules.outs_to_pass:
                yield after, end.probability

    def by_throw(state: tuple[int, Position]) -> Iterator[tuple[tuple[int, Position], Fraction]]:
        outs, position = state
        for total in filter(dice.ways.get, TOTALS):
            result = judge(rules, position, total)
            if not isinstance(result, Reason):
                yield (outs, result), dice.probability(total)
            elif (after := outs_after(rules, outs, position, result)) < rules.outs_to_pass:
                yield (after, start), dice.probability(total)

    mean_rounds = _mean_rounds(rules, ends)
    rounds = Length(mean_rounds, discover(0, by_round))
    # Wald's identity: the mean number of rounds times the mean length of one.
    throws = Length(mean_rounds * mean_throws(rules, start, dice), discover((0, start), by_throw))
    return HandOdds(
        rules, dice, start.main, stake, winning_chance(rules, start, dice), rounds, throws
    )


def _mean_rounds(rules: Rules, ends: list[Outcome]) -> Fraction:
    """The mean number of rounds until the caster has enough outs running to lose the box.

    Take only the rounds that change the count, of which a share q are outs. The wait for k outs
    running is 1/q + 1/q^2 + … + 1/q^k of those.
    """
    wins = sum(end.probability for end in ends if end.reason.won)
    outs = sum(end.probability for end in ends if outs_after(rules, 0, end.position, end.reason))
    if not outs:
        raise DiceError(
            "endless-hand", "with these dice the caster is never out, so a hand never ends"
        )
    counting = Fraction(wins + outs)
    return sum((counting / outs) ** k for k in range(1, rules.outs_to_pass + 1)) / counting

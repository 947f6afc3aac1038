"""A caster's hand: how long he keeps the box, his runs of wins, and what the box fee costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from hazard.core.dice import TOTALS, Dice
from hazard.core.errors import DiceError, HazardError
from hazard.core.moves import check_amount
from hazard.core.odds import winning_chance
from hazard.core.payouts import FEE_EVERY, fee_due
from hazard.core.round import Position, Reason, judge, outs_after
from hazard.core.rules import Rules
from hazard.core.stakes import require_within_limit
from hazard.exact.bet_values import edge
from hazard.exact.lengths import LONGEST, Length, discover
from hazard.exact.outcomes import Outcome, mean_throws, outcomes, start_position
from hazard.records.amounts import ordinary_stake, usual_purse
from hazard.records.dice import DiceLike, load_dice
from hazard.records.explain import conditions_and_fee
from hazard.records.figures import counted, decimal, exact, fraction, percent, ratio, signed_percent
from hazard.records.json_values import json_fields
from hazard.records.settings import RulesLike, load_rules
from hazard.report.page import Block, Heading, Table
from hazard.report.picture import Axis, Band, Level, Mark, Panel, Picture
from hazard.report.result import Result

MOST_OUTS = 20
LONGEST_RUN = 100
USUAL_LENGTHS = (2, 3, 5, 10, 20, 50, 100)
USUAL_RUNS = (2, 3, 5, 7, 11)


@dataclass(frozen=True, slots=True)
class HandOdds(Result):
    """The hand of a caster who never passes or runs out of chips. A thrown `main` is None."""

    rules: Rules
    dice: Dice
    main: int | None
    stake: int
    win: Fraction
    rounds: Length
    throws: Length
    shown_lengths: Sequence[int] = field(default=USUAL_LENGTHS, repr=False, compare=False)
    shown_runs: Sequence[int] = field(default=USUAL_RUNS, repr=False, compare=False)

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

    def page(self) -> Iterator[Block]:
        """Lengths, runs and the fee."""
        yield Heading(conditions_and_fee(self.rules, self.dice))
        main = f"main {self.main}" if self.main else "a thrown main"
        yield f"A hand is one caster's run of rounds on {main}, until he loses the box."
        labels = ("Mean", "  exactly", "Median", *(f"{n:,} or more" for n in self.shown_lengths))
        columns = map(self._column, (self.rounds, self.throws))
        yield Table(("A hand lasts", "Rounds", "Throws"), zip(labels, *columns, strict=True))
        runs = ((wins, self.run(wins)) for wins in self.shown_runs)
        rows = ((n, percent(run, 3), ratio(1 / run - 1) if run else "never") for n, run in runs)
        yield Table(("Mains running", "Chance", "Odds against"), rows)
        yield self._fee_words()

    def sheet(self) -> Table:
        """The chance of every length, up to the longest that is shown."""
        longest = max(self.shown_lengths)
        columns = range(1, longest + 1), self.rounds.tail(longest), self.throws.tail(longest)
        return Table(("n", "at_least_n_rounds", "at_least_n_throws"), zip(*columns, strict=True))

    def as_json(self) -> dict[str, Any]:
        """What `hazard hand --json` prints."""
        return {
            "box_fee": self.rules.box_fee,
            **json_fields(self, "main", "win", "stake"),
            **json_fields(self, "fee_rate", "fee_per_round", "edge_after_fee"),
            "rounds": self._length_json(self.rounds),
            "throws": self._length_json(self.throws),
            "runs": {str(wins): exact(self.run(wins)) for wins in self.shown_runs},
        }

    def picture(self) -> Picture:
        """The chance that a hand lasts so long or longer."""
        panels = [_panel(self.rounds, "rounds"), _panel(self.throws, "throws")]
        return Picture(conditions_and_fee(self.rules, self.dice), panels)

    def _at_least(self, length: Length) -> dict[str, float]:
        tail = length.tail(max(self.shown_lengths))
        return {str(n): tail[n - 1] for n in self.shown_lengths}

    def _length_json(self, length: Length) -> dict[str, Any]:
        return {**json_fields(length, "mean", "median"), "at_least": self._at_least(length)}

    def _column(self, length: Length) -> Iterator[object]:
        yield from (decimal(length.mean), fraction(length.mean))
        yield length.median or f"over {LONGEST:,}"
        for p in self._at_least(length).values():
            yield f"1 in {decimal(1 / Fraction(p), 4)}" if 0 < p < 0.001 else percent(p)

    def _fee_words(self) -> str:
        if not self.fee_per_round:
            return "The box fee never falls due." if self.rules.box_fee else "There is no box fee."
        return (
            f"The box fee of {counted(self.rules.box_fee, 'chip')} falls due once in"
            f" {decimal(1 / self.fee_rate, 5)} rounds. At a stake of {self.stake:,}"
            f" it costs {decimal(self.fee_per_round, 3)} chips a round, or"
            f" {decimal(self.fee_per_round * self.rounds.mean, 3)} a hand, and takes the caster's"
            f" edge from {signed_percent(edge(self.win, 1))}"
            f" to {signed_percent(self.edge_after_fee)}."
        )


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


def _panel(length: Length, unit: str) -> Panel:
    tail = length.tail(min(int(4 * length.mean) + 4, LONGEST))
    steps = [(n + side, chance) for n, chance in enumerate(tail, 1) for side in (-0.5, 0.5)]
    x, y = zip(*steps, strict=True)
    marks: list[Mark] = [Band(x, [0] * len(x), y, strength=0.75)]
    if length.mean < len(tail):
        marks.append(Level("x", float(length.mean), f"mean {decimal(length.mean, 4)}"))
    title = f"The chance that a hand lasts N {unit} or more"
    return Panel(title, marks, Axis("N", "whole"), Axis(kind="share", limits=(0, 1)))

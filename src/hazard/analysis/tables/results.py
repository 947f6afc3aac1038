"""What a simulated table found."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypedDict

from hazard.analysis.simulator.intervals import Range, Sample
from hazard.analysis.simulator.ranges import BestBet
from hazard.analysis.tables.trials import LONGEST_RUN, TablePlan, TableTotals
from hazard.core.round import START, Position
from hazard.match.strategies import flat
from hazard.records.explain import conditions_and_fee
from hazard.records.figures import counted, percent
from hazard.report.page import Block, Heading, Table
from hazard.report.picture import BAIZE, BRASS, OXBLOOD, Axis, Bars, Level, Panel, Picture
from hazard.report.result import Result


class SeatResult(TypedDict):
    """A seat's mean `result` with its 95% interval, and how often it was ruined, or ahead."""

    seat: int
    player: str
    result: float
    low: float
    high: float
    ruin: float
    ahead: float


class RunResult(TypedDict):
    """Of the `times` that a caster would have gone on after so many `wins` running, the shares in
    which his stake went wholly or partly `uncovered`, or he had `cleaned_out` the whole table.
    """

    wins: int
    times: int
    uncovered: float
    cleaned_out: float


@dataclass(frozen=True, slots=True)
class TableSimulation(Result):
    """`uncovered` is the share of all stakes that were not covered in full."""

    trials: int
    seed: int
    box_fee: int
    rounds_played: int
    uncovered: float
    seats: list[SeatResult]
    runs: list[RunResult]
    plan: TablePlan = field(repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        """What `hazard simulate --table --json` prints."""
        return {
            "trials": self.trials,
            "rounds": self.rounds_played,
            "seed": self.seed,
            "box_fee": self.box_fee,
            "uncovered": self.uncovered,
            "seats": self.seats,
            "runs": self.runs,
        }

    def sheet(self) -> Table:
        """A row for each seat."""
        return Table([*self.seats[0]], ([*seat.values()] for seat in self.seats))

    def page(self) -> Iterator[Block]:
        """How each seat fared, and how runs of wins exhausted the table."""
        plan = self.plan
        yield Heading(conditions_and_fee(plan.rules, plan.dice))
        yield (
            f"{counted(self.trials, 'trial')} of at most {counted(plan.rounds, 'round')}"
            f" ({self.rounds_played / self.trials:,.1f} on average), with purses of {plan.purse:,}"
            f" chips. Seat 1 has the box first. Seed {self.seed}."
        )
        seats = (
            (
                f"{seat['seat']} {seat['player']}",
                f"{seat['result']:+,.1f}",
                f"{seat['low']:+,.1f} to {seat['high']:+,.1f}" if self.trials > 1 else "-",
                percent(seat["ruin"], 1),
                percent(seat["ahead"], 1),
            )
            for seat in self.seats
        )
        yield Table(("Seat", "Mean result", "95% interval", "Ruined", "Ahead"), seats)
        if not self.runs or plan.rules.stakes == "bank":
            yield "The bank covers every stake." if self.runs else "Nobody ever staked."
            return
        runs = (
            (
                f"{run['wins']}{' or more' * (run['wins'] == LONGEST_RUN)}",
                f"{run['times']:,}",
                percent(run["uncovered"], 1),
                percent(run["cleaned_out"], 1),
            )
            for run in self.runs
        )
        yield f"{percent(self.uncovered)} of all stakes went wholly or partly uncovered."
        yield Table(("Wins running", "Times", "Next stake uncovered", "Table cleaned out"), runs)

    def picture(self) -> Picture:
        """Each seat's mean result and, if they ever did, how runs of wins exhausted the table."""
        seats = self.seats[::-1]  # The first is to be at the top.
        means = Bars(
            [f"{seat['seat']} {seat['player'][:24]}" for seat in seats],
            [seat["result"] for seat in seats],
            colour=[BAIZE if seat["result"] > 0 else OXBLOOD for seat in seats],
            across=True,
            spans=[(seat["low"], seat["high"]) for seat in seats],
        )
        panels = [Panel("Mean result, with 95% intervals", [means, Level("x", 0)], Axis("Chips"))]
        wins, short = [r["wins"] for r in self.runs], [r["uncovered"] for r in self.runs]
        cleaned = [run["cleaned_out"] for run in self.runs]
        if any(short) or any(cleaned):
            bars = [
                Bars(wins, short, "The next stake is not fully covered", BRASS),
                Bars(wins, cleaned, "The table is cleaned out", OXBLOOD, base=short),
            ]
            x, y = Axis("Wins running", "whole"), Axis("", "share", (0, 1.2), (0, 0.5, 1))
            panels.append(Panel("How a run exhausts the table", bars, x, y))
        return Picture(conditions_and_fee(self.plan.rules, self.plan.dice), panels)


def summarise(plan: TablePlan, totals: TableTotals) -> TableSimulation:
    """The figures of one trial or more."""
    trials, counts, all_wins = totals.trials, totals.counts, range(LONGEST_RUN + 1)
    seats: list[SeatResult] = []
    unseen = _unseen(plan, totals.furthest)
    # Without a bank, a seat can win no more than the others brought.
    most = math.inf if plan.rules.stakes == "bank" else float((len(plan.seats) - 1) * plan.purse)
    for at, (label, _) in enumerate(plan.seats):
        results = Sample.of(trials, counts["result", at], counts["square", at])
        low, high = results.given_range(unseen)
        seats.append(
            SeatResult(
                seat=at + 1,
                player=label,
                result=results.mean,
                low=max(low, float(-plan.purse)),
                high=min(high, most),
                ruin=counts["ruined", at] / trials,
                ahead=counts["ahead", at] / trials,
            )
        )
    runs = [
        RunResult(
            wins=wins,
            times=times,
            uncovered=counts["short", wins] / times,
            cleaned_out=counts["cleaned", wins] / times,
        )
        for wins in all_wins
        if (times := counts["stakes", wins] + counts["cleaned", wins])
    ]
    short = sum(counts["short", wins] for wins in all_wins)
    uncovered = short / (sum(counts["stakes", wins] for wins in all_wins) or 1)
    return TableSimulation(
        trials, plan.seed, plan.rules.box_fee, totals.rounds_played, uncovered, seats, runs, plan
    )


def _unseen(plan: TablePlan, furthest: int) -> Range:
    """What a seat could expect from a trial unlike any seen, as `simulator.ranges` reasons."""
    rules, dice = plan.rules, plan.dice
    if all(each is flat for each in plan.functions()):
        # The seat with the largest stake may never yet have had the box.
        reach = max(furthest, *(min(unit, plan.purse) for _, unit in plan.units()))
        return Range(-reach, reach)
    others = (len(plan.seats) - 1) * plan.purse
    if rules.stakes != "bank":
        return Range(-plan.purse, others)
    starts = tuple(map(Position, rules.mains)) if rules.main == "called" else (START,)
    best = BestBet.of(rules, dice, starts, "caster", raising=rules.odds != "none")
    return Range(
        -plan.purse, best.ceiling(plan.purse + furthest + others, plan.rounds) - plan.purse
    )

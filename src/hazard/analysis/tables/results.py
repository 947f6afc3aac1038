"""What a simulated table found."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypedDict

from hazard.analysis.simulator.intervals import Range, Sample
from hazard.analysis.simulator.ranges import BestBet
from hazard.analysis.simulator.results import with_fee
from hazard.analysis.tables.trials import LONGEST_RUN, Counts, TablePlan
from hazard.core.dice import Dice
from hazard.core.round import START, Position
from hazard.core.rules import Rules
from hazard.match.bot import InCharacter
from hazard.match.strategies import flat
from hazard.records.figures import counted, percent
from hazard.records.html import html_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SEAT_HEADERS = ("Seat", "Mean result", "95% interval", "Ruined", "Ahead")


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


class TableJson(TypedDict):
    """What `hazard simulate --table --json` prints."""

    trials: int
    rounds: int
    seed: int
    box_fee: int
    uncovered: float
    seats: list[SeatResult]
    runs: list[RunResult]


@dataclass(frozen=True, slots=True)
class TableSimulation:
    """`uncovered` is the share of all stakes that were not covered in full."""

    trials: int
    seed: int
    rounds_played: int
    uncovered: float
    seats: list[SeatResult]
    runs: list[RunResult]
    rules: Rules = field(repr=False)
    dice: Dice = field(repr=False)

    @property
    def box_fee(self) -> int:
        """What each caster pays for a run of wins."""
        return self.rules.box_fee

    def as_json(self) -> TableJson:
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

    def plot(self) -> "Figure":
        """Each seat's result, and how runs exhaust the table. Needs the `analysis` extra."""
        from hazard.analysis.plots.table import plot_table

        return plot_table(self)

    def _repr_html_(self) -> str:
        head = with_fee(counted(self.trials, "trial"), self.box_fee)
        caption = f"{head}: {percent(self.uncovered)} of stakes uncovered."
        return html_table(caption, SEAT_HEADERS, seat_rows(self))


def summarise(plan: TablePlan, counts: Counts) -> TableSimulation:
    """The figures of one trial or more."""
    trials, all_wins = counts["trials", 0], range(LONGEST_RUN + 1)
    seats: list[SeatResult] = []
    unseen = _unseen(plan, counts["furthest", 0])
    for at, label in enumerate(plan.labels):
        results = Sample.of(trials, counts["result", at], counts["square", at])
        low, high = results.given_range(unseen)
        seats.append(
            SeatResult(
                seat=at + 1,
                player=label,
                result=results.mean,
                low=max(low, float(-plan.purse)),
                high=high,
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
        trials, plan.seed, counts["rounds", 0], uncovered, seats, runs, plan.rules, plan.dice
    )


def _unseen(plan: TablePlan, furthest: int) -> Range:
    """What a seat could expect from a trial unlike any seen, as `simulator.ranges` reasons."""
    rules, dice = plan.rules, plan.dice
    if all(isinstance(p, InCharacter) and p.character.strategy is flat for p in plan.players):
        return Range(-furthest, furthest)
    others = (len(plan.players) - 1) * plan.purse
    if rules.stakes != "bank":
        return Range(-plan.purse, others)
    starts = tuple(map(Position, rules.mains)) if rules.main == "called" else (START,)
    best = BestBet.of(rules, dice, starts, "caster", raising=rules.odds != "none")
    return Range(
        -plan.purse, best.ceiling(plan.purse + furthest + others, plan.rounds) - plan.purse
    )


def seat_rows(found: TableSimulation) -> list[tuple[str, ...]]:
    """Each seat's figures as people read them, under `SEAT_HEADERS`."""
    return [
        (
            f"{seat['seat']} {seat['player']}",
            f"{seat['result']:+,.1f}",
            f"{seat['low']:+,.1f} to {seat['high']:+,.1f}" if found.trials > 1 else "-",
            percent(seat["ruin"], 1),
            percent(seat["ahead"], 1),
        )
        for seat in found.seats
    ]

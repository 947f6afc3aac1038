"""What a simulation found."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypedDict

from hazard.analysis.simulator.estimates import Estimate, estimates
from hazard.analysis.simulator.exact_values import Exact
from hazard.analysis.simulator.plan import Plan, TrialResult
from hazard.analysis.simulator.totals import RESULT, ROUNDS, Histogram, Totals
from hazard.core.errors import HazardError
from hazard.core.rules import Rules
from hazard.records.explain import fee_words
from hazard.records.figures import counted, percent, signed_percent
from hazard.records.html import html_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURES: Mapping[str, tuple[str, Callable[[float], str]]] = {
    "ruin": ("Ruined", lambda value: percent(value, 3)),
    "goal": ("Reached the goal", lambda value: percent(value, 3)),
    "stop_loss": ("Hit the stop-loss", lambda value: percent(value, 3)),
    "result": ("Mean result", "{:+,.2f}".format),
    "edge": ("Edge on stakes", lambda value: signed_percent(value, 3)),
    "fee_share": ("  of which the fee", lambda value: signed_percent(value, 3)),
    "drawdown": ("Mean drawdown", "{:,.2f}".format),
    "rounds": ("Mean rounds lasted", "{:,.2f}".format),
}
ESTIMATE_HEADERS = ("", "Estimate", "95% interval", "Exact")
PERCENTILES = (1, 5, 25, 50, 75, 95, 99)


class EstimateJson(TypedDict):
    value: float
    low: float
    high: float
    exact: float | None


class SimulationJson(TypedDict):
    trials: int
    rounds: int
    ruin: float
    goal: float
    mean_purse: float
    seed: int
    method: str
    box_fee: int
    estimates: dict[str, EstimateJson]
    percentiles: dict[Literal["purse", "drawdown", "rounds"], Mapping[int, int]]


class _Drawable:
    """Keeps a way to draw outside a result's fields, so that it stays plain data."""

    __slots__ = ("_draw",)
    _draw: Callable[[], "Figure"]

    def plot(self) -> "Figure":
        """The purse round by round, and where it ended. Some trials are played again for it."""
        if not hasattr(self, "_draw"):
            raise HazardError("no-plot", "a copy cannot be plotted; simulate again with its seed")
        return self._draw()


@dataclass(frozen=True, slots=True)
class Simulation(_Drawable):
    """Estimates are per trial; `rounds_played` is over all. `note` says why a run was slow.

    `result` is the final purse less the first, and `edge` is results over stakes. `fee_share` is
    the part of that edge which the box fee makes, so it is 0 or less. `box_fee` is 0 for a fader,
    who pays none. `each_trial` is None unless it was asked for.
    """

    trials: int
    seed: int
    method: str
    note: str | None
    rounds_played: int
    mean_purse: float
    ruin: Estimate
    goal: Estimate
    stop_loss: Estimate
    result: Estimate
    edge: Estimate
    drawdown: Estimate
    rounds: Estimate
    purse_percentiles: Mapping[int, int]
    drawdown_percentiles: Mapping[int, int]
    rounds_percentiles: Mapping[int, int]
    fee_share: Estimate
    each_trial: list[TrialResult] | None = field(default=None, repr=False)
    box_fee: int = 0

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Every estimate by name."""
        return {
            "ruin": self.ruin,
            "goal": self.goal,
            "stop_loss": self.stop_loss,
            "result": self.result,
            "edge": self.edge,
            "fee_share": self.fee_share,
            "drawdown": self.drawdown,
            "rounds": self.rounds,
        }

    def as_json(self) -> SimulationJson:
        """What `hazard simulate --json` prints."""
        return {
            "trials": self.trials,
            "rounds": self.rounds_played,
            "ruin": self.ruin.value,
            "goal": self.goal.value,
            "mean_purse": self.mean_purse,
            "seed": self.seed,
            "method": self.method,
            "box_fee": self.box_fee,
            "estimates": {
                name: {"value": e.value, "low": e.low, "high": e.high, "exact": e.exact}
                for name, e in self.estimates.items()
            },
            "percentiles": {
                "purse": self.purse_percentiles,
                "drawdown": self.drawdown_percentiles,
                "rounds": self.rounds_percentiles,
            },
        }

    def _repr_html_(self) -> str:
        unmet = {
            name for name in ("goal", "stop_loss", "fee_share") if not self.estimates[name].value
        }
        rows = estimate_rows(self, (name for name in FIGURES if name not in unmet))
        head = with_fee(counted(self.trials, "trial"), self.box_fee)
        return html_table(f"{head}, seed {self.seed}.", ESTIMATE_HEADERS, rows)


def with_fee(head: str, box_fee: int) -> str:
    """A study's heading, and the box fee if one is paid."""
    fee = fee_words(Rules(box_fee=box_fee))
    return f"{head}, with {fee}" if fee else head


def estimate_rows(found: Simulation, figures: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """These figures as people read them, under `ESTIMATE_HEADERS`."""
    for figure in figures:
        (label, show), each = FIGURES[figure], found.estimates[figure]
        interval = f"{show(each.low)} to {show(each.high)}" if found.trials > 1 else "-"
        yield label, show(each.value), interval, "-" if each.exact is None else show(each.exact)


def summarise(
    plan: Plan, totals: Totals, exact: Mapping[str, Exact], method: str, note: str | None
) -> Simulation:
    """The figures of one trial or more."""
    return Simulation(
        trials=totals.trials,
        seed=plan.seed,
        method=method,
        note=note,
        box_fee=plan.terms.box_fee,
        rounds_played=totals.sums[ROUNDS],
        mean_purse=plan.purse + totals.sums[RESULT] / totals.trials,
        purse_percentiles=_percentiles(totals.purses),
        drawdown_percentiles=_percentiles(totals.drawdowns),
        rounds_percentiles=_percentiles(totals.lengths),
        each_trial=_each_trial(totals) if plan.each_trial else None,
        **estimates(plan, totals, exact),
    )


def _each_trial(totals: Totals) -> list[TrialResult]:
    return [TrialResult(*trial) for chunk in totals.kept for trial in chunk.T.tolist()]


def _percentiles(histogram: Histogram) -> dict[int, int]:
    return {percent: histogram.percentile(percent) for percent in PERCENTILES}

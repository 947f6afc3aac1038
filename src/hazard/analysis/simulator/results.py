"""What a simulation found, and several side by side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, field, replace
from itertools import chain, cycle
from typing import Any

from hazard.analysis.simulator.estimates import Estimate, estimates
from hazard.analysis.simulator.exact_values import Exact
from hazard.analysis.simulator.pictures import purse_panels
from hazard.analysis.simulator.plan import Plan, TrialResult
from hazard.analysis.simulator.totals import Totals
from hazard.records.explain import conditions, conditions_and_fee
from hazard.records.figures import counted, percent, signed_percent
from hazard.report.page import Block, Heading, Table
from hazard.report.picture import COLOURS, Picture
from hazard.report.result import Result

# Each estimate's label, its heading in a comparison if it has one, and how it is written.
_FIGURES: Mapping[str, tuple[str, str, Callable[[float], str]]] = {
    "ruin": ("Ruined", "Ruined", lambda value: percent(value, 3)),
    "goal": ("Reached the goal", "Goal", lambda value: percent(value, 3)),
    "stop_loss": ("Hit the stop-loss", "", lambda value: percent(value, 3)),
    "result": ("Mean result", "Mean result", "{:+,.2f}".format),
    "edge": ("Edge on stakes", "Edge", lambda value: signed_percent(value, 3)),
    "fee_share": ("  of which the fee", "Fee", lambda value: signed_percent(value, 3)),
    "drawdown": ("Mean drawdown", "", "{:,.2f}".format),
    "rounds": ("Mean rounds lasted", "", "{:,.2f}".format),
}
_SPREADS = {"purse": "Final purse", "drawdown": "Drawdown", "rounds": "Rounds lasted"}
_PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_METHODS = {"compiled": "", "python": ", as plain Python", "engine": ", through the engine"}


@dataclass(frozen=True, slots=True)
class Simulation(Result):
    """Estimates are per trial; `rounds_played` is over all. `note` says why a run was slow.

    `result` is the final purse less the first, and `edge` is results over stakes. `fee_share` is
    the part of that edge which the box fee makes, so it is 0 or less. `each_trial` is None unless
    it was asked for.
    """

    trials: int
    seed: int
    method: str
    note: str | None
    rounds_played: int
    ruin: Estimate
    goal: Estimate
    stop_loss: Estimate
    result: Estimate
    edge: Estimate
    fee_share: Estimate
    drawdown: Estimate
    rounds: Estimate
    purse_percentiles: Mapping[int, int]
    drawdown_percentiles: Mapping[int, int]
    rounds_percentiles: Mapping[int, int]
    each_trial: list[TrialResult] | None = field(repr=False)
    # For the picture, some trials are played again, and never through the engine.
    plan: Plan = field(repr=False, compare=False)
    _totals: Totals = field(repr=False, compare=False)

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Every estimate by name."""
        return {name: getattr(self, name) for name in _FIGURES}

    def as_json(self) -> dict[str, Any]:
        """What `hazard simulate --json` prints."""
        return {
            "trials": self.trials,
            "rounds": self.rounds_played,
            "ruin": self.ruin.value,
            "goal": self.goal.value,
            "mean_purse": self.plan.purse + self.result.value,
            "seed": self.seed,
            "method": self.method,
            "box_fee": self.plan.terms.box_fee,
            "estimates": {name: asdict(each) for name, each in self.estimates.items()},
            "percentiles": _spreads(self),
        }

    def sheet(self) -> Table:
        """A row for each trial, if they were kept, or else for each figure."""
        name = self.plan.name
        if self.each_trial is not None:
            trials = ((name, number, *trial) for number, trial in enumerate(self.each_trial))
            return Table(("strategy", "trial", *TrialResult._fields), trials)
        figures = [(figure, *astuple(each)) for figure, each in self.estimates.items()]
        for figure, values in _spreads(self).items():
            figures += [(f"{figure}_p{at}", each, None, None, None) for at, each in values.items()]
        headers = ("strategy", "trials", "figure", "value", "low", "high", "exact")
        return Table(headers, ((name, self.trials, *row) for row in figures))

    def page(self) -> Iterator[Block]:
        """The estimates and the percentiles."""
        return Comparison([self]).page()

    def picture(self) -> Picture:
        """The purse round by round, and where it ended."""
        return Comparison([self]).picture()


@dataclass(frozen=True)
class Comparison(Result):
    """Strategies that were simulated on the same terms and the same dice."""

    each: Sequence[Simulation]

    def as_json(self) -> dict[str, Any]:
        """Each one's JSON, under its name."""
        return {"strategies": {found.plan.name: found.as_json() for found in self.each}}

    def sheet(self) -> Table:
        """Each one's rows in turn."""
        sheets = [found.sheet() for found in self.each]
        return Table(sheets[0].headers, chain.from_iterable(sheet.rows for sheet in sheets))

    def page(self) -> Iterator[Block]:
        """The terms, each one's tables, and then the chief figures side by side."""
        plan = self.each[0].plan
        stops = [counted(plan.rounds, "round")]
        stops += [f"a purse of {plan.goal:,}"] if plan.goal else []
        stops += [f"a loss of {plan.stop_loss:,}"] if plan.stop_loss else []
        one_unit = all(found.plan.stake == plan.stake for found in self.each)
        unit = f" and a unit of {plan.stake:,}" if one_unit else ""
        yield Heading(_title(plan))
        yield (
            f"A purse of {plan.purse:,} chips{unit}, until ruin or {' or '.join(stops)}."
            f" Seed {plan.seed}."
        )
        for found in self.each:
            yield from _section(found, one_unit)
        if len(self.each) > 1:
            shown = [each for each in _applicable(plan) if _FIGURES[each][1]]
            rows = (
                (
                    found.plan.name,
                    *(_FIGURES[each][2](found.estimates[each].value) for each in shown),
                    f"{found.purse_percentiles[50]:,}",
                )
                for found in self.each
            )
            yield Heading("Side by side, on the same dice")
            yield Table(("", *(_FIGURES[each][1] for each in shown), "Median purse"), rows)
        yield "A drawdown is the greatest fall from a peak. The edge is results over stakes."

    def picture(self) -> Picture:
        """A row of panels for each."""
        panels = [
            panel
            for found, colour in zip(self.each, cycle(COLOURS))
            for panel in purse_panels(found.plan, found._totals, colour)
        ]
        return Picture(_title(self.each[0].plan), panels, columns=2, widths=(5, 2))


def summarise(
    plan: Plan, method: str, exact: Mapping[str, Exact], note: str | None, totals: Totals
) -> Simulation:
    """The figures of one trial or more."""
    reruns = "; ".join(
        f"{counted(trials, 'trial')} {cause}, so ran as plain Python"
        for cause, trials in sorted(totals.rerun.items())
    )
    purses, drawdowns, lengths = (
        {at: histogram.percentile(at) for at in _PERCENTILES}
        for histogram in (totals.purses, totals.drawdowns, totals.lengths)
    )
    kept = [TrialResult(*trial) for chunk in totals.kept for trial in chunk.T.tolist()]
    return Simulation(
        trials=totals.trials,
        seed=plan.seed,
        method=method,
        note=reruns or note,
        rounds_played=totals.rounds_played,
        purse_percentiles=purses,
        drawdown_percentiles=drawdowns,
        rounds_percentiles=lengths,
        each_trial=kept or None,
        plan=plan,
        _totals=replace(totals, kept=[]),
        **estimates(plan, totals, exact),
    )


def _title(plan: Plan) -> str:
    return (conditions_and_fee if plan.terms.box_fee else conditions)(plan.rules, plan.dice)


def _spreads(found: Simulation) -> dict[str, Mapping[int, int]]:
    return {name: getattr(found, f"{name}_percentiles") for name in _SPREADS}


def _applicable(plan: Plan) -> list[str]:
    optional = {"goal": plan.goal, "stop_loss": plan.stop_loss, "fee_share": plan.terms.box_fee}
    return [figure for figure in _FIGURES if optional.get(figure, True)]


def _section(found: Simulation, one_unit: bool) -> Iterator[Block]:
    plan = found.plan
    bet, more = ("on", "raising") if plan.side == "caster" else ("as a fader against", "laying")
    main = f"main {plan.start.main}" if plan.start.main else "a thrown main"
    raising = f", {more} {plan.raise_by} x the stake" if plan.raise_by else ""
    unit = "" if one_unit else f", with a unit of {plan.stake:,}"
    trials = counted(found.trials, "trial") + _METHODS[found.method]
    yield Heading(f"{plan.name} {bet} {main}{unit}{raising}: {trials}")
    rows = []
    for figure in _applicable(plan):
        (label, _, show), each = _FIGURES[figure], found.estimates[figure]
        interval = f"{show(each.low)} to {show(each.high)}" if found.trials > 1 else "-"
        exact = "-" if each.exact is None else show(each.exact)
        rows.append((label, show(each.value), interval, exact))
    yield Table(("", "Estimate", "95% interval", "Exact"), rows)
    yield Table(
        ("Percentile", *map(str, _PERCENTILES)),
        ((_SPREADS[n], *map("{:,}".format, at.values())) for n, at in _spreads(found).items()),
    )

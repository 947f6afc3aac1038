"""Simulations as tables to read, JSON and CSV."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple

from rich.console import Group, RenderableType
from rich.text import Text

from hazard.analysis.simulator.plan import Plan, TrialResult
from hazard.analysis.simulator.results import (
    ESTIMATE_HEADERS,
    FIGURES,
    PERCENTILES,
    Simulation,
    estimate_rows,
    with_fee,
)
from hazard.cli.output.formats import print_csv, table
from hazard.cli.streams import console, print_json
from hazard.records.explain import conditions
from hazard.records.figures import counted

Results = Mapping[str, tuple[Plan, Simulation]]

_COMPARED = {
    "ruin": "Ruined",
    "goal": "Goal",
    "result": "Mean result",
    "edge": "Edge",
    "fee_share": "Fee",
}
_METHODS = {"compiled": "", "python": ", as plain Python", "engine": ", through the engine"}


def print_results(results: Results, form: str, compared: bool) -> None:
    """Print simulations in one of the four forms."""
    if form == "json":
        each = {name: found.as_json() for name, (_, found) in results.items()}
        print_json({"strategies": each} if compared else next(iter(each.values())))
    elif form == "csv":
        headers = ("strategy", "trials", "figure", "value", "low", "high", "exact")
        print_csv(
            headers, (row for name, (_, found) in results.items() for row in _rows(name, found))
        )
    elif form == "trials":
        trials = (
            (name, number, *trial)
            for name, (_, found) in results.items()
            for number, trial in enumerate(found.each_trial or ())
        )
        print_csv(("strategy", "trial", *TrialResult._fields), trials)
    else:
        console().print(Group(*_page(results)))


def _rows(name: str, found: Simulation) -> Iterator[tuple[object, ...]]:
    for figure, estimate in found.estimates.items():
        yield name, found.trials, figure, *astuple(estimate)
    for figure, values in found.as_json()["percentiles"].items():
        for at, value in values.items():
            yield name, found.trials, f"{figure}_p{at}", value, None, None, None


def _page(results: Results) -> Iterator[RenderableType]:
    plan, _ = next(iter(results.values()))
    stops = [counted(plan.rounds, "round"), *([f"a purse of {plan.goal:,}"] if plan.goal else [])]
    stops += [f"a loss of {plan.stop_loss:,}"] if plan.stop_loss else []
    head = with_fee(conditions(plan.rules, plan.dice), plan.terms.box_fee)
    yield Text.assemble((head, "bold"), f". Seed {plan.seed}.")
    one_unit = all(each.stake == plan.stake for each, _ in results.values())
    unit = f" and a unit of {plan.stake:,}" if one_unit else ""
    yield f"A purse of {plan.purse:,} chips{unit}, until ruin or {' or '.join(stops)}."
    for name, pair in results.items():
        yield from _section(name, *pair, one_unit)
    if len(results) > 1:
        yield Text("\nSide by side, on the same dice", "bold")
        shown = [figure for figure in _applicable(plan) if figure in _COMPARED]
        rows = (
            (
                name,
                *(FIGURES[f][1](found.estimates[f].value) for f in shown),
                f"{found.purse_percentiles[50]:,}",
            )
            for name, (_, found) in results.items()
        )
        yield table(("", *(_COMPARED[figure] for figure in shown), "Median purse"), rows)
    yield "\nA drawdown is the greatest fall from a peak. The edge is results over stakes."


def _section(name: str, plan: Plan, found: Simulation, one_unit: bool) -> Iterator[RenderableType]:
    bet, more = ("on", "raising") if plan.side == "caster" else ("as a fader against", "laying")
    main = f"{bet} main {plan.start.main}" if plan.start.main else f"{bet} a thrown main"
    raising = f", {more} {plan.raise_by} x the stake" if plan.raise_by else ""
    unit = "" if one_unit else f", with a unit of {plan.stake:,}"
    trials = counted(found.trials, "trial")
    yield Text.assemble(
        (f"\n{name}", "bold"), f" {main}{unit}{raising}: {trials}{_METHODS[found.method]}"
    )
    yield table(ESTIMATE_HEADERS, estimate_rows(found, _applicable(plan)))
    spreads = {
        "Final purse": found.purse_percentiles,
        "Drawdown": found.drawdown_percentiles,
        "Rounds lasted": found.rounds_percentiles,
    }
    yield ""
    yield table(
        ("Percentile", *map(str, PERCENTILES)),
        ((label, *map("{:,}".format, values.values())) for label, values in spreads.items()),
    )


def _applicable(plan: Plan) -> list[str]:
    unset = {"goal": plan.goal is None, "stop_loss": plan.stop_loss is None}
    unset["fee_share"] = not plan.terms.box_fee
    return [figure for figure in FIGURES if not unset.get(figure)]

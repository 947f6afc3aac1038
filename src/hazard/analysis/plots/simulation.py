"""The picture of `hazard simulate`."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle
from math import lcm

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from hazard.analysis.plots.canvas import COLOURS, INK, picture
from hazard.analysis.simulator.chunks import Method, TrialRunner
from hazard.analysis.simulator.results import with_fee
from hazard.analysis.simulator.run import ROUNDS_IN_A_CHUNK, Run
from hazard.records.explain import conditions
from hazard.records.figures import counted

_MOMENTS = 40
_FAN_TRIALS = 20_000
_FEWEST_FAN_TRIALS = 100
_FEWEST_BARS = 20
_BARS = 60


def plot_simulations(runs: Mapping[str, Run]) -> Figure:
    """For each strategy, the purse's fan chart and where it ended."""
    plan = next(iter(runs.values())).plan
    title = with_fee(conditions(plan.rules, plan.dice), plan.terms.box_fee)
    with picture(title, width=11, height=1 + 3.2 * len(runs)) as figure:
        rows = figure.subplots(len(runs), 2, sharey="row", squeeze=False, width_ratios=(5, 2))
        for (fan, bars), (name, run), colour in zip(rows, runs.items(), cycle(COLOURS)):
            _fan(fan, name, run, colour)
            _final_purses(bars, run, colour)
    return figure


def _fan(axes: Axes, name: str, run: Run, colour: str) -> None:
    """Percentiles of the purse by round, from replaying the same trials to shorter limits."""
    longest = max(run.totals.lengths.percentile(99), 1)
    moments = np.unique(np.linspace(1, longest, _MOMENTS).round().astype(int)).tolist()
    method: Method = "python" if run.why_slow else "compiled"
    affordable = max(ROUNDS_IN_A_CHUNK[method] // longest, _FEWEST_FAN_TRIALS)
    trials = range(min(run.totals.trials, _FAN_TRIALS, affordable))
    purses = [
        TrialRunner(replace(run.plan, rounds=at), method).play(trials)[0][0] for at in moments
    ]
    purses.insert(0, np.full(len(trials), run.plan.purse))
    low, lower, median, upper, high = np.percentile(purses, (5, 25, 50, 75, 95), axis=1)
    rounds = [0, *moments]
    axes.fill_between(rounds, low, high, color=colour, alpha=0.18, lw=0, label="90% of trials")
    axes.fill_between(rounds, lower, upper, color=colour, alpha=0.35, lw=0, label="half of them")
    axes.plot(rounds, median, color=colour, label="the median")
    axes.axhline(run.plan.purse, color=INK, linewidth=0.8, linestyle=":")
    sample = counted(len(trials), "trial")
    whose = "the fader's" if run.plan.side == "fader" else "the"
    axes.set(title=f"{name}: {whose} purse, in {sample}", xlabel="Rounds", ylabel="Chips")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator("auto", steps=(1, 2, 5, 10), integer=True))
    axes.set_xlim(0, longest)
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.legend(loc="upper left", ncols=3, fontsize=9)


def _final_purses(axes: Axes, run: Run, colour: str) -> None:
    purses = run.totals.purses
    bottom = min(purses.percentile(0), run.plan.purse)
    top = max(purses.percentile(99), run.plan.purse)
    # A win and a loss end two stakes apart, so other widths of bar would make a comb.
    step = int(np.gcd.reduce(np.diff(purses.values))) or 1
    pitch = lcm(step, 2 * run.plan.stake)
    pitch = pitch if pitch * _FEWEST_BARS <= top - bottom else step
    width = pitch * ((top - bottom) // (pitch * _BARS) + 1)
    edges = np.arange(bottom, top + 2 * width, width) - step / 2
    shares = np.histogram(purses.values, edges, weights=purses.counts / run.totals.trials)[0]
    # Where only a few purses are possible, each is a thin bar and not a block reaching the next.
    span = max(top - bottom, 1)
    middles, thickness = edges[:-1] + width / 2, min(width, span / _FEWEST_BARS)
    axes.barh(middles, shares, thickness, color=colour, alpha=0.75, linewidth=0)
    axes.set(title="The final purse", xlabel="Share of all trials")
    axes.set_ylim(bottom - span / 20, bottom + span * 1.18)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=(1, 2, 5, 10)))
    axes.xaxis.set_major_formatter(PercentFormatter(1))

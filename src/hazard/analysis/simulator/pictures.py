"""The panels of a simulation's picture: the purse round by round, and where it ended."""

from dataclasses import replace
from math import lcm

import numpy as np

from hazard.analysis.runner.run import ROUNDS_IN_A_CHUNK
from hazard.analysis.simulator.chunks import play
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.simulator.totals import Totals
from hazard.records.figures import counted
from hazard.report.picture import Axis, Band, Bars, Level, Line, Panel

_MOMENTS = 40
_FAN_TRIALS = 20_000
_FEWEST_FAN_TRIALS = 100
_FEWEST_BARS = 20
_BARS = 60


def purse_panels(plan: Plan, totals: Totals, colour: str) -> list[Panel]:
    """A fan chart and the final purses, on one scale."""
    bottom = min(totals.purses.percentile(0), plan.purse)
    span = max(totals.purses.percentile(99), plan.purse, bottom + 1) - bottom
    chips = Axis("Chips", "whole", (bottom - span / 20, bottom + span * 1.18))
    bars = _final_purses(plan, totals, bottom, span, colour)
    shares = Axis("Share of all trials", "share")
    return [
        _fan(plan, totals, chips, colour),
        Panel("The final purse", [bars], shares, replace(chips, label="")),
    ]


def _fan(plan: Plan, totals: Totals, chips: Axis, colour: str) -> Panel:
    """Percentiles of the purse by round, from replaying the same trials to shorter limits."""
    longest = max(totals.lengths.percentile(99), 1)
    moments = np.unique(np.linspace(1, longest, _MOMENTS).round().astype(int)).tolist()
    affordable = max(ROUNDS_IN_A_CHUNK[plan.method] // longest, _FEWEST_FAN_TRIALS)
    trials = range(min(totals.trials, _FAN_TRIALS, affordable))
    purses = [np.full(len(trials), plan.purse)]
    purses += [play(replace(plan, rounds=at), trials)[0][0] for at in moments]
    low, lower, median, upper, high = np.percentile(purses, (5, 25, 50, 75, 95), axis=1).tolist()
    rounds, whose = [0, *moments], "the fader's" if plan.side == "fader" else "the"
    return Panel(
        f"{plan.name}: {whose} purse, in {counted(len(trials), 'trial')}",
        [
            Band(rounds, low, high, "90% of trials", colour, 0.18),
            Band(rounds, lower, upper, "half of them", colour, 0.35),
            Line(rounds, median, "the median", colour),
            Level("y", plan.purse),
        ],
        Axis("Rounds", "whole", (0, longest)),
        chips,
        legend_on_top=True,
    )


def _final_purses(plan: Plan, totals: Totals, bottom: int, span: int, colour: str) -> Bars:
    purses = totals.purses
    # A win and a loss end two stakes apart, so other widths of bar would make a comb.
    step = int(np.gcd.reduce(np.diff(purses.values))) or 1
    pitch = lcm(step, 2 * plan.stake)
    pitch = pitch if pitch * _FEWEST_BARS <= span else step
    width = pitch * (span // (pitch * _BARS) + 1)
    edges = np.arange(bottom, bottom + span + 2 * width, width) - step / 2
    shares = np.histogram(purses.values, edges, weights=purses.counts / totals.trials)[0]
    # Where only a few purses are possible, each is a thin bar and not a block reaching the next.
    middles, thickness = edges[:-1] + width / 2, min(width, span / _FEWEST_BARS)
    return Bars(middles.tolist(), shares.tolist(), colour=colour, width=thickness, across=True)

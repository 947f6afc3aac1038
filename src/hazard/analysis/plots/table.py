"""The picture of `hazard simulate --table`."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hazard.analysis.plots.canvas import BAIZE, BRASS, INK, OXBLOOD, picture
from hazard.analysis.simulator.results import with_fee
from hazard.analysis.tables.results import TableSimulation
from hazard.records.explain import conditions


def plot_table(found: TableSimulation) -> Figure:
    """Each seat's mean result, and how runs of wins exhaust the table."""
    with picture(with_fee(conditions(found.rules, found.dice), found.box_fee), width=11) as figure:
        seats, runs = figure.subplots(1, 2)
        names = [f"{seat['seat']} {seat['player'][:24]}" for seat in found.seats]
        means = [seat["result"] for seat in found.seats]
        errors = [
            [seat["result"] - seat["low"] for seat in found.seats],
            [seat["high"] - seat["result"] for seat in found.seats],
        ]
        seats.barh(names, means, xerr=errors, color=[BAIZE if m > 0 else OXBLOOD for m in means])
        seats.axvline(0, color=INK, linewidth=0.8)
        seats.invert_yaxis()
        seats.set(title="Mean result, with 95% intervals", xlabel="Chips")

        wins, short = [r["wins"] for r in found.runs], [r["uncovered"] for r in found.runs]
        cleaned = [run["cleaned_out"] for run in found.runs]
        runs.bar(wins, short, color=BRASS, label="The next stake is not fully covered")
        runs.bar(wins, cleaned, bottom=short, color=OXBLOOD, label="The table is cleaned out")
        runs.set(title="How a run exhausts the table", xlabel="Wins running", ylim=(0, 1.2))
        runs.set_yticks([0, 0.25, 0.5, 0.75, 1])
        runs.xaxis.set_major_locator(MaxNLocator(integer=True))
        runs.yaxis.set_major_formatter(PercentFormatter(1))
        if any(short) or any(cleaned):
            runs.legend(loc="upper left")
        else:
            runs.text(
                0.5, 0.5, "Every stake was covered in full", ha="center", transform=runs.transAxes
            )
    return figure

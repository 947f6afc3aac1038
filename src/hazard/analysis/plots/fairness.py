"""The picture of `hazard check-dice`."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from hazard.analysis.plots.canvas import BAIZE, BRASS, INK, OXBLOOD, SLATE, picture
from hazard.core.dice import FACES
from hazard.exact.fairness import LEVEL, DiceCheck, deciding_tests
from hazard.text.figures import signed_percent


def plot_fairness(check: DiceCheck, title: str, path: Path) -> None:
    """Each face's share beside a fair die's, and what that does to each main."""
    with picture(path, title, width=11) as figure:
        grid = figure.add_gridspec(1, 2, width_ratios=(3, 2))
        _faces(figure.add_subplot(grid[0]), check)
        _mains(figure.add_subplot(grid[1]), check)


def _faces(axes: Axes, check: DiceCheck) -> None:
    # Sorted faces would show a bias that the dice do not have, so only deciding tests are drawn.
    styles = (("First die", OXBLOOD), ("Second die", SLATE), ("Pooled", BAIZE))
    tests = deciding_tests(check)
    for at, (test, (name, colour)) in enumerate(zip(tests, styles[-len(tests) :], strict=True)):
        places = [face + (at - (len(tests) - 1) / 2) * 0.2 for face in FACES]
        axes.vlines(places, *zip(*test.ranges(LEVEL), strict=True), color=colour)
        shares = [count / (sum(test.counts) or 1) for count in test.counts]
        axes.plot(places, shares, "os^"[at], color=colour, label=name)
    axes.axhline(1 / len(FACES), color=INK, linewidth=0.8, linestyle="--", label="A fair die")
    title = f"How often each face fell, with {1 - LEVEL:.0%} intervals"
    axes.set(title=title, xlabel="Face", xticks=FACES)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", visible=False)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=4)


def _mains(axes: Axes, check: DiceCheck) -> None:
    changes = {m: None if e.win is None else e.win - e.fair for m, e in check.mains.items()}
    bars = axes.bar([*changes], [float(each or 0) for each in changes.values()], color=BRASS)
    labels = ["endless" if each is None else signed_percent(each) for each in changes.values()]
    axes.bar_label(bars, labels, fontsize=9, padding=2)
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.set(title="The caster's chance, less that with fair dice", xlabel="Main")
    axes.set_xticks(check.rules.mains)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.use_sticky_edges = False
    axes.margins(y=0.15)
    axes.grid(axis="x", visible=False)

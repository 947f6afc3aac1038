"""The picture of `hazard check-dice`."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from hazard.analysis.plots.canvas import BAIZE, BRASS, INK, OXBLOOD, PLUM, SLATE, picture
from hazard.exact.dice_check.result import DiceCheck, deciding_tests, headline, named_tests
from hazard.exact.dice_check.statistics import LEVEL
from hazard.records.figures import signed_percent

_DICE_STYLES = {
    "red": (OXBLOOD, "o"),
    "blue": (SLATE, "s"),
    "yellow": (BRASS, "D"),
    "purple": (PLUM, "v"),
    "black": (INK, "P"),
}


def plot_fairness(check: DiceCheck) -> Figure:
    """Each face's share beside a fair die's, and what that does to each main."""
    with picture(headline(check), width=11 if check.mains else 8) as figure:
        if check.mains:
            grid = figure.add_gridspec(1, 2, width_ratios=(3, 2))
            _shares(figure.add_subplot(grid[0]), check)
            _mains(figure.add_subplot(grid[1]), check)
        else:
            _shares(figure.add_subplot(), check)
    return figure


def _shares(axes: Axes, check: DiceCheck) -> None:
    # Sorted faces would show a bias that the dice do not have, so only deciding tests are drawn.
    *dice, last = (each for each in named_tests(check) if each.test in deciding_tests(check))
    # More dice than styles would be a blur, so those that stray furthest stand for the rest.
    furthest = sorted(dice, key=lambda each: -each.test.chi2)[: len(_DICE_STYLES)]
    # A die that is called blue must not be drawn in red.
    spare = dict(_DICE_STYLES)
    own = [(each, spare.pop(each.key.lower(), None)) for each in dice if each in furthest]
    drawn = [(each, style or spare.pop(next(iter(spare)))) for each, style in own]
    drawn.append((last, (BAIZE, "^")))
    ways, step = last.test.ways, min(0.2, 0.7 / len(drawn))
    lines = []
    for at, (named, (colour, marker)) in enumerate(drawn):
        places = [each + (at - (len(drawn) - 1) / 2) * step for each in ways]
        axes.vlines(places, *zip(*named.test.ranges(LEVEL), strict=True), color=colour)
        shares = [count / (sum(named.test.counts) or 1) for count in named.test.counts]
        lines += axes.plot(places, shares, marker, color=colour)
    fair = [way / sum(ways.values()) for way in ways.values()]
    edges = [each - 0.5 for each in (*ways, max(ways) + 1)]
    level = axes.stairs(fair, edges, baseline=None, color=INK, linewidth=0.8, linestyle="--")
    noun, fair_label = ("total", "Fair dice") if check.totals else ("face", "A fair die")
    title = f"How often each {noun} fell, with {1 - LEVEL:.0%} intervals"
    if len(furthest) < len(dice):
        title += f": the {len(furthest)} least even of {len(dice)} dice"
    axes.set(title=title, xlabel=noun.capitalize(), xticks=[*ways])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", visible=False)
    labels = [*(fill(named.label, 18, max_lines=3) for named, _ in drawn), fair_label]
    axes.legend([*lines, level], labels, loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=4)


def _mains(axes: Axes, check: DiceCheck) -> None:
    changes = {m: None if e.win is None else e.win - e.fair for m, e in check.mains.items()}
    bars = axes.bar([*changes], [float(each or 0) for each in changes.values()], color=BRASS)
    labels = ["endless" if each is None else signed_percent(each) for each in changes.values()]
    axes.bar_label(bars, labels, fontsize=9, padding=2)
    axes.axhline(0, color=INK, linewidth=0.8)
    label = "Main, with two such dice" if len(check.dice) == 1 else "Main"
    axes.set(title="The caster's chance, less that with fair dice", xlabel=label)
    axes.set_xticks(check.rules.mains)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.use_sticky_edges = False
    axes.margins(y=0.15)
    axes.grid(axis="x", visible=False)

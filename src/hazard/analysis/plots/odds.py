"""The picture of `hazard odds`."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from hazard.analysis.plots.canvas import INK, picture
from hazard.core.rules import MAINS
from hazard.exact import RoundOdds
from hazard.records.explain import conditions, dice_words
from hazard.records.figures import percent, signed_percent


def plot_odds(compared: Mapping[str, RoundOdds]) -> Figure:
    """The caster's edge on each main and, for a single rule set, the card beside it."""
    alone, first = len(compared) == 1, next(iter(compared.values()))
    several = f"Rule sets compared, {dice_words(first.dice)}"
    title = conditions(first.rules, first.dice) if alone else several
    with picture(title, width=11 if alone else 9) as figure:
        _edges(figure.add_subplot(1, 1 + alone, 1), compared)
        if alone:
            _card(figure.add_subplot(1, 2, 2), *compared.values())
    return figure


def _edges(axes: Axes, compared: Mapping[str, RoundOdds]) -> None:
    width = 0.8 / len(compared)
    for at, (name, odds) in enumerate(compared.items()):
        shift = (at - (len(compared) - 1) / 2) * width
        edges = [main.edge for main in odds.mains.values()]
        bars = axes.bar(
            [main + shift for main in odds.mains], [*map(float, edges)], width, label=name
        )
        turn = 90 if len(compared) > 2 else 0
        axes.bar_label(bars, [*map(signed_percent, edges)], fontsize=8, padding=2, rotation=turn)
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.set(title="The caster's edge, once the main is set", xlabel="Main", xticks=MAINS)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.margins(y=0.2)
    axes.grid(axis="x", visible=False)
    if len(compared) > 1:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _card(axes: Axes, odds: RoundOdds) -> None:
    chances = sorted({entry.chance for entry in odds.card})
    if chances:
        rows = [
            [float(main.chances.get(c, "nan")) for c in chances] for main in odds.mains.values()
        ]
        axes.imshow(rows, cmap="BrBG", vmin=-0.1, vmax=1.1, aspect="auto")
    for entry in odds.card:
        x, y = chances.index(entry.chance), odds.rules.mains.index(entry.main)
        colour = "white" if abs(entry.win - 0.5) > 0.35 else INK
        axes.text(x, y, percent(entry.win, 1), ha="center", va="center", size=9, color=colour)
    axes.set(title="How often the chance comes before the main", xlabel="Chance", ylabel="Main")
    axes.set_xticks(range(len(chances)), map(str, chances))
    axes.set_yticks(range(len(odds.mains)), map(str, odds.mains))
    axes.grid(visible=False)

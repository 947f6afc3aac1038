"""The picture of `hazard review`."""

from itertools import accumulate
from math import ceil
from textwrap import fill

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hazard.analysis.plots.canvas import BAIZE, INK, OXBLOOD, picture
from hazard.core.wording import printable
from hazard.exact.luck import Result
from hazard.exact.review_words import footnote, sentence
from hazard.exact.reviews import Review
from hazard.records.explain import conditions_and_fee

_MOST_PLAYERS = 12


def plot_review(review: Review) -> Figure:
    """Each player's net, luck and choices, round by round. The most moved come first."""
    names = sorted(review.players, key=lambda name: -abs(review.players[name].net))[:_MOST_PLAYERS]
    columns = 1 if len(names) < 2 else 2 if len(names) < 7 else 3
    rows = max(1, ceil(len(names) / columns))
    title = "Was it the dice, or was it me?"
    if review.attempt:
        title = printable(f"{sentence(review)} {footnote(review)}")
        title = fill(title, 84)
    title += f"\n{conditions_and_fee(review.rules, review.dice)}"
    with picture(title, 9, 1.8 + 2.2 * rows) as figure:
        grid = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False)
        for axes in grid.flat[max(1, len(names)) :]:
            axes.remove()
        for axes, name in zip(grid.flat, names, strict=False):
            by_round = (results.get(name, Result()) for results in review.running)
            totals = list(accumulate(by_round, initial=Result()))
            axes.plot(
                [float(each.luck) for each in totals], color=BAIZE, lw=4, alpha=0.4, label="Luck"
            )
            axes.plot([each.net for each in totals], color=INK, lw=1.2, label="Net")
            axes.plot([float(each.choices) for each in totals], color=OXBLOOD, label="Choices")
            axes.set_title(printable(name))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        figure.supxlabel("Rounds played", fontsize=10)
        unit = "Shillings" if review.rules.money == "sterling" else "Chips"
        figure.supylabel(f"{unit} gained", fontsize=10)
        if names:
            figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside right center")
    return figure

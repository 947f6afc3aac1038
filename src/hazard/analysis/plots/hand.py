"""The picture of `hazard hand`."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hazard.analysis.plots.canvas import BAIZE, OXBLOOD, picture
from hazard.exact import HandOdds
from hazard.exact.lengths import LONGEST
from hazard.records.explain import conditions_and_fee
from hazard.records.figures import decimal


def plot_hand(hand: HandOdds) -> Figure:
    """The chance that a hand lasts so long or longer, in rounds and in throws."""
    with picture(conditions_and_fee(hand.rules, hand.dice), width=10, height=4) as figure:
        for at, (unit, length) in enumerate((("rounds", hand.rounds), ("throws", hand.throws))):
            axes, longest = figure.add_subplot(1, 2, at + 1), min(int(4 * length.mean) + 4, LONGEST)
            edges = [n + 0.5 for n in range(longest + 1)]
            axes.stairs(length.tail(longest), edges, fill=True, color=BAIZE, alpha=0.75)
            if length.mean < longest:
                label = f"mean {decimal(length.mean, 4)}"
                axes.axvline(float(length.mean), color=OXBLOOD, linestyle="--", label=label)
                axes.legend()
            axes.set(
                title=f"The chance that a hand lasts N {unit} or more", xlabel="N", ylim=(0, 1)
            )
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure

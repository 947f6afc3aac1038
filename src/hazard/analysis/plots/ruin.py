"""The pictures of `hazard ruin`."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hazard.analysis.plots.canvas import BAIZE, BRASS, INK, picture
from hazard.analysis.solver.plan import GoalPlan
from hazard.analysis.solver.results import BestPlay, FlatPlay, Prospects
from hazard.exact.timed_goal import RoundPlan, TimedGoalSolver
from hazard.records.explain import conditions_and_fee
from hazard.records.figures import counted

_MOST_DOTTED = 30
_STYLES = ("-", "--", "-", ":")


def plot_flat(play: FlatPlay) -> Figure:
    """The chance of the goal and the length of play, from each purse."""
    with picture(play.venture.heading(), width=11) as figure:
        chance, length = figure.subplots(1, 2)
        plays = {name: each.by_purse for name, each in play.compared().items()}
        _chances(chance, plays, play.venture)
        for (name, by_purse), style in zip(plays.items(), _STYLES, strict=False):
            _curve(length, {purse: each.rounds for purse, each in by_purse.items()}, name, style)
        _finish(length, "Expected rounds", play.venture)
    return figure


def plot_best(play: BestPlay) -> Figure:
    """Best play beside bold and flat, what it gains on bold, and what it stakes and raises."""
    best = {purse: each for (purse, wins), each in play.policy.items() if not wins}
    bold = play.bold_by_purse
    flat = {name: each.by_purse for name, each in play.flat.compared().items()}
    with picture(play.venture.heading(), width=12, height=4.2) as figure:
        chance, gain, bets = figure.subplots(1, 3)
        _chances(chance, {"Best": best, "Bold": bold, **flat}, play.venture)

        _curve(gain, {purse: 100 * (best[purse].goal - bold[purse].goal) for purse in best}, "Gain")
        gain.set_ylabel("Percentage points")
        _finish(gain, "What best play gains on bold", play.venture)

        stakes = [each.stake for each in best.values()]
        bets.plot([*best], stakes, ".", color=BAIZE, label="Stake", zorder=3)
        if any(each.raises for each in best.values()):
            raises = [max(each.raises.values(), default=0) for each in best.values()]
            bets.plot([*best], raises, ".", color=BRASS, label="Greatest raise")
        bets.set_ylabel("Chips")
        _finish(bets, "Best bets, with no wins running", play.venture)
        bets.legend()
    return figure


def _chances(axes: Axes, plays: Mapping[str, Mapping[int, Prospects]], plan: GoalPlan) -> None:
    for (name, by_purse), style in zip(plays.items(), _STYLES, strict=False):
        _curve(axes, {purse: each.goal for purse, each in by_purse.items()}, name, style)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylim(-0.02, 1.02)
    _finish(axes, f"Chance of reaching {plan.goal:,}", plan)
    axes.legend()


def _curve(axes: Axes, points: Mapping[int, float], label: str, style: str = "-") -> None:
    marker = "." if len(points) <= _MOST_DOTTED else ""
    axes.plot([*points], [*points.values()], style, marker=marker, label=label)


def _finish(axes: Axes, title: str, plan: GoalPlan) -> None:
    axes.axvline(plan.purse, color=INK, linewidth=0.8, linestyle=":")
    axes.set(title=title, xlabel="Purse, in chips", xlim=(0, max(plan.goal, plan.purse + 1)))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")


def plot_race(solver: TimedGoalSolver) -> Figure:
    """The best chance from each purse, for a few numbers of rounds left."""
    with picture(conditions_and_fee(solver.rules, solver.dice), width=9) as figure:
        axes, purses = figure.subplots(), range(solver.goal + 1)
        for left in sorted({max(1, round(solver.rounds * fifth / 5)) for fifth in range(1, 6)}):
            chances = [100 * solver.chance(purse, 0, left) for purse in purses]
            axes.plot(purses, chances, label=f"Within {counted(left, 'round')}")
        axes.set(xlabel="Purse", ylabel=f"Best chance of reaching {solver.goal:,} (%)")
        axes.legend()
    return figure


def plot_round_plan(plan: RoundPlan) -> Figure:
    """The best raise on each chance."""
    with picture(plan.caption()) as figure:
        axes = figure.subplots()
        axes.bar([*map(str, plan.raises)], [*plan.raises.values()], color=BRASS)
        axes.set(xlabel="The chance, and the main", ylabel="Best raise, in chips")
        axes.tick_params("x", labelrotation=90 * (len(plan.raises) > 10))
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return figure

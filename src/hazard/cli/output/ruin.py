"""Ruin and best play as tables to read."""

from collections.abc import Iterator
from fractions import Fraction

from rich.console import Group, RenderableType
from rich.text import Text

from hazard.analysis.solver.results import BestPlay, Decision, FlatPlay, Prospects
from hazard.cli.output.formats import raises_table, table
from hazard.records.figures import percent

_FIGURES = ("Reaches the goal", "Is ruined", "Mean rounds")
_SHOWN = 9


def ruin_page(play: FlatPlay | BestPlay) -> Group:
    """The answer for this purse, then a spread of other purses."""
    plan = play.venture
    title = Text(plan.heading(), "bold")
    if plan.reached:
        return Group(
            title,
            f"A purse of {plan.purse:,} has already reached a goal of {plan.goal:,},"
            " so no round is played.",
        )
    return Group(title, *(_flat(play) if isinstance(play, FlatPlay) else _best(play)))


def _flat(play: FlatPlay) -> Iterator[RenderableType]:
    plan = play.venture
    goal, ruin, rounds = _figures(play)
    bet = (_bet if plan.side == "caster" else _cover)(play.stake, play.main)
    yield f"From a purse of {plan.purse:,} to {plan.goal:,}, {bet}."
    if play.stake > plan.purse:
        yield "While he has less than the stake, he stakes all he has."
    yield f"The {plan.side} reaches the goal {goal} of the time, and is ruined {ruin}."
    yield f"Play lasts {rounds} rounds on average."
    if play.without_fee:
        goal, ruin, _ = _figures(play.without_fee)
        yield f"Without the fee he reaches it {goal} of the time, and is ruined {ruin}."
    yield ""
    shown = _spread([*play.by_purse], plan.purse)
    yield table(("Purse", *_FIGURES), ((f"{p:,}", *_figures(play.by_purse[p])) for p in shown))


def _best(play: BestPlay) -> Iterator[RenderableType]:
    plan = play.venture
    plays = play.compared()
    yield f"From a purse of {plan.purse:,} to {plan.goal:,}.\n"
    yield table(("Play", *_FIGURES), ((name, *_figures(each)) for name, each in plays.items()))
    yield "\nBold play stakes all it may, or just enough to reach the goal, and never raises."

    first = play.decision(plan.purse)
    yield Text(f"\nBest play opens by {_bet(first.stake, first.main)}", "bold")
    yield raises_table(first.raises)

    yield Text("\nAt other purses" + ", with no wins running" * (plan.period > 1), "bold")
    shown = {p: play.decision(p) for p in _spread([*range(1, plan.goal)], plan.purse)}
    rows = (
        (f"{purse:,}", f"{each.stake:,}", each.main or "thrown", _span(each), _figures(each)[0])
        for purse, each in shown.items()
    )
    yield table(("Purse", "Stake", "Main", "Raises", _FIGURES[0]), rows)
    yield "\nFor the whole policy, add --csv or --json."


def _figures(prospects: Prospects) -> tuple[str, str, str]:
    # Near certainty a float rounds to 1, but its complement still shows what is left.
    goal = 1 - Fraction(prospects.ruin) if prospects.goal > 0.5 else Fraction(prospects.goal)
    return percent(goal, 4), percent(1 - goal, 4), f"{prospects.rounds:,.2f}"


def _bet(stake: int, main: int | None) -> str:
    return f"staking {stake:,} " + (f"on main {main}" if main else "and throwing for the main")


def _cover(stake: int, main: int | None) -> str:
    return f"covering {stake:,} against " + (f"main {main}" if main else "a thrown main")


def _spread(purses: list[int], own: int) -> list[int]:
    """The purses nearest to each tenth of the way to the goal, and his own."""
    places = (round((len(purses) + 1) * n / (_SHOWN + 1)) - 1 for n in range(1, _SHOWN + 1))
    return sorted({own, *(purses[at] for at in places if 0 <= at < len(purses))})


def _span(decision: Decision) -> str:
    least, most = (end(decision.raises.values(), default=0) for end in (min, max))
    return f"{least} to {most}" if least < most else str(most or "none")

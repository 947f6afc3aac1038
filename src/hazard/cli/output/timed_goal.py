"""Best play within so many rounds, as a page to read, JSON and CSV."""

from collections.abc import Iterator
from typing import TypedDict

from rich.console import Group, RenderableType
from rich.text import Text

from hazard.cli.output.formats import raises_table, table
from hazard.exact.outcomes import start_position
from hazard.exact.timed_goal import RoundPlan, TimedGoalSolver
from hazard.records.explain import conditions_and_fee
from hazard.records.figures import counted, percent

_RaiseJson = TypedDict("_RaiseJson", {"main": int | None, "chance": int | None, "raise": int})


class RaceJson(TypedDict):
    """What `hazard ruin --best --rounds N --json` prints."""

    box_fee: int
    without_fee: dict[str, float] | None
    goal: float
    stake: int
    main: int | None
    raises: list[_RaiseJson]


def race_json(solver: TimedGoalSolver, plan: RoundPlan) -> RaceJson:
    """The chance of the goal, and how to play the first round."""
    raises: list[_RaiseJson] = [
        {"main": position.main, "chance": position.chance, "raise": amount}
        for position, amount in plan.raises.items()
    ]
    return {
        "box_fee": solver.rules.box_fee,
        "without_fee": None if plan.without_fee is None else {"goal": plan.without_fee},
        "goal": plan.goal,
        "stake": plan.stake,
        "main": plan.main,
        "raises": raises,
    }


def race_rows(solver: TimedGoalSolver) -> Iterator[tuple[object, ...]]:
    """The whole policy, under a row of headings."""
    raises = (f"raise_{position.chance}_to_{position.main}" for position in solver.raises)
    yield "rounds_left", "purse", "wins", "stake", "main", "goal", *raises
    for left in range(solver.rounds, 0, -1):
        for purse in range(1, solver.goal):
            for wins in range(solver.period):
                plan = solver.round(purse, wins, left).plan()
                yield (
                    left,
                    purse,
                    wins,
                    plan.stake,
                    plan.main,
                    plan.goal,
                    *map(plan.raises.get, solver.raises),
                )


def race_page(solver: TimedGoalSolver, plan: RoundPlan, purse: int, main: int | None) -> Group:
    """Best play beside two simple habits, and its first round."""
    usual = start_position(solver.rules, solver.dice, main)
    top = "Top stake" + (f" on {usual.main}" if usual.main else "")
    chances = {
        "Best": plan.goal,
        f"{top}, never raising": solver.habit(purse, usual.main, raising=False),
        f"{top}, raising everything": solver.habit(purse, usual.main, raising=True),
    }
    if plan.without_fee is not None:
        chances["Best, without the fee"] = plan.without_fee
    first: list[RenderableType] = ["No way of playing can reach it."]
    if plan.goal:
        on = f"on main {plan.main}" if plan.main else "and throwing for the main"
        first = [Text(f"Best play opens by staking {plan.stake:,} {on}", "bold")]
        first += [raises_table(plan.raises), "\nFor the whole policy, add --csv."]
    return Group(
        Text(conditions_and_fee(solver.rules, solver.dice), "bold"),
        f"From a purse of {purse:,} to {solver.goal:,} within {counted(solver.rounds, 'round')}.\n",
        table(("Play", "Reaches the goal"), ((name, percent(p, 4)) for name, p in chances.items())),
        "",
        *first,
    )

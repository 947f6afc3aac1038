"""`hazard ruin`: the chance of reaching a goal, with flat stakes or with best play."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hazard.cli.commands.options import (
    CsvOption,
    DiceOption,
    JsonOption,
    MainOption,
    PlotOption,
    RulesOption,
    SetOption,
    SideOption,
    chips_option,
    chosen_rules,
    count_option,
)
from hazard.cli.output.formats import check_outputs, print_csv, save_plot
from hazard.cli.streams import console, print_json
from hazard.core.errors import HazardError
from hazard.exact.timed_goal import TimedGoalSolver, best_within, solve_timed_goal
from hazard.records.dice import load_dice

if TYPE_CHECKING:
    from hazard.analysis.solver.results import BestPlay, FlatPlay


def command(
    purse: Annotated[int, chips_option("What the player starts with.")],
    goal: Annotated[int, chips_option("He stops with this or more.")],
    stake: Annotated[int | None, chips_option("Stake this every round.")] = None,
    best: Annotated[
        bool, typer.Option("--best", help="Find the best stake, main and raises for each purse.")
    ] = False,
    rounds: Annotated[
        int | None, count_option("With --best: reach it within so many rounds.")
    ] = None,
    side: SideOption = "caster",
    main: MainOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    dice: DiceOption = "fair",
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    plot: PlotOption = None,
) -> None:
    """The chance of a goal before ruin, and the best way to try."""
    if best == (stake is not None):
        raise HazardError("bad-options", "choose either --stake CHIPS or --best")
    if best and side == "fader":
        raise HazardError("bad-options", "--best is solved only for the caster; give --stake CHIPS")
    check_outputs(as_json, as_csv, plot)
    chosen = chosen_rules(rules, settings)
    if rounds is not None and not best:
        raise HazardError("bad-options", "--rounds goes with --best")
    if rounds is not None:
        if purse >= goal:
            raise HazardError("bad-options", "with --rounds, the goal must be more than the purse")
        _answer_race(
            solve_timed_goal(chosen, goal, rounds, load_dice(dice), main),
            purse,
            main,
            as_json,
            as_csv,
            plot,
        )
        return
    from hazard.analysis import best_play, ruin

    play = (
        best_play(chosen, purse=purse, goal=goal, main=main, dice=dice)
        if stake is None
        else ruin(chosen, purse=purse, goal=goal, stake=stake, main=main, dice=dice, side=side)
    )
    save_plot(play.plot, plot)
    if as_json:
        print_json(play.as_json())
    elif as_csv:
        _print_rows(play)
    else:
        from hazard.cli.output.ruin import ruin_page

        console().print(ruin_page(play))


def _answer_race(
    race: TimedGoalSolver,
    purse: int,
    main: int | None,
    as_json: bool,
    as_csv: bool,
    plot: Path | None,
) -> None:
    from hazard.cli.output.timed_goal import race_json, race_page, race_rows

    if plot:
        from hazard.analysis.plots.ruin import plot_race

        save_plot(lambda: plot_race(race), plot)
    if as_csv:
        headings, *rows = race_rows(race)
        print_csv(list(map(str, headings)), rows)
        return
    plan = best_within(
        race.rules, purse=purse, goal=race.goal, rounds=race.rounds, main=main, dice=race.dice
    )
    if as_json:
        print_json(race_json(race, plan))
    else:
        console().print(race_page(race, plan, purse, main))


def _print_rows(play: "FlatPlay | BestPlay") -> None:
    from hazard.analysis.solver.results import FlatPlay

    if isinstance(play, FlatPlay):
        print_csv(
            ("purse", "goal", "ruin", "rounds"),
            ((purse, each.goal, each.ruin, each.rounds) for purse, each in play.by_purse.items()),
        )
        return
    offered = {position for each in play.policy.values() for position in each.raises}
    positions = sorted(offered, key=lambda position: (position.main, position.chance))
    raises = (f"raise_{position.chance}_to_{position.main}" for position in positions)
    rows = (
        (*state, e.stake, e.main, e.goal, e.ruin, e.rounds, *map(e.raises.get, positions))
        for state, e in play.policy.items()
    )
    print_csv(("purse", "wins", "stake", "main", "goal", "ruin", "rounds", *raises), rows)

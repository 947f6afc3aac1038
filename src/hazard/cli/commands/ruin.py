"""`hazard ruin`: the chance of reaching a goal, with flat stakes or with best play."""

from typing import Annotated, Any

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
from hazard.cli.showing import Output
from hazard.core.errors import HazardError
from hazard.exact import best_within


def command(
    purse: Annotated[int, chips_option("What the player starts with.")],
    goal: Annotated[int, chips_option("He stops with this or more.")],
    stake: Annotated[int | None, chips_option("Stake this every round.")] = None,
    best: Annotated[
        bool,
        typer.Option("--best", help="Find the best bets; --csv lists them for every purse."),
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
    if rounds is not None and not best:
        raise HazardError("bad-options", "--rounds goes with --best")
    output, chosen = Output(as_json, as_csv, plot), chosen_rules(rules, settings)
    asked: dict[str, Any] = {"purse": purse, "goal": goal, "main": main, "dice": dice}
    if rounds is not None:
        output.show(best_within(chosen, rounds=rounds, **asked))
        return
    from hazard.analysis import best_play, ruin

    if stake is None:
        output.show(best_play(chosen, **asked))
    else:
        output.show(ruin(chosen, stake=stake, side=side, **asked))

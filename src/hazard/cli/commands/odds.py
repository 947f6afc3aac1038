"""`hazard odds`: the exact odds of a round."""

from typing import Annotated

import typer

from hazard.cli.commands.options import (
    RULES_HELP,
    CsvOption,
    DiceOption,
    JsonOption,
    PlotOption,
    SetOption,
)
from hazard.cli.showing import Output
from hazard.core.errors import DiceError, HazardError
from hazard.core.rules import RULE_SETS
from hazard.core.wording import printable
from hazard.exact import RoundOdds, round_odds
from hazard.exact.comparison import Comparison
from hazard.records.dice import load_dice
from hazard.records.settings import load_rules


def command(
    rules: Annotated[
        list[str] | None,
        typer.Option("--rules", metavar="NAME|FILE", help=f"{RULES_HELP} Repeat it to compare."),
    ] = None,
    settings: SetOption = None,
    dice: DiceOption = "fair",
    compare: Annotated[
        bool, typer.Option("--compare", help="Set all four rule sets side by side.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the sums, term by term.")
    ] = False,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    plot: PlotOption = None,
) -> None:
    """The exact chance of winning, for each main and chance."""
    output = Output(as_json, as_csv, plot)
    names = [*(RULE_SETS if compare else ()), *(rules or ())] or ["english"]
    if explain and as_csv:
        raise HazardError("bad-options", "the working has no CSV form; use --explain with --json")
    compared = {printable(name): _odds(name, settings or [], dice) for name in names}
    output.show(Comparison(compared, explain))


def _odds(name: str, settings: list[str], dice: str) -> RoundOdds:
    rules, loaded = load_rules(name, settings), load_dice(dice)
    try:
        return round_odds(rules, loaded)
    except DiceError as error:
        raise DiceError(error.code, f"under {printable(name)}, {error.message}") from error

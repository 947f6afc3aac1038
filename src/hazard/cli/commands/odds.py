"""`hazard odds`: the exact odds of a round."""

from collections.abc import Iterator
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
from hazard.cli.output.formats import check_outputs, print_csv, save_plot
from hazard.cli.streams import console, print_json
from hazard.core.errors import DiceError, HazardError
from hazard.core.rules import RULE_SETS
from hazard.core.wording import printable
from hazard.exact import RoundOdds, explain_odds, round_odds
from hazard.exact.derivation import SumJson
from hazard.exact.odds import RoundOddsJson
from hazard.records.dice import load_dice
from hazard.records.settings import load_rules

_CSV_HEADERS = (
    "rules",
    "main",
    "chance",
    "win",
    "win_numerator",
    "win_denominator",
    "pays",
    "edge",
    "throws",
)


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
    check_outputs(as_json, as_csv, plot)
    names = [*(RULE_SETS if compare else ()), *(rules or ())] or ["english"]
    if explain and as_csv:
        raise HazardError("bad-options", "the working has no CSV form; use --explain with --json")
    compared = {printable(name): _odds(name, settings or [], dice) for name in names}
    if plot:
        from hazard.analysis.plots.odds import plot_odds

        save_plot(lambda: plot_odds(compared), plot)
    if as_json:
        each = {name: _json(odds, explain) for name, odds in compared.items()}
        print_json({"rule_sets": each} if len(each) > 1 else next(iter(each.values())))
    elif as_csv:
        print_csv(_CSV_HEADERS, (row for pair in compared.items() for row in _csv_rows(*pair)))
    else:
        from hazard.cli.output.odds import comparison_page, derivation_page, odds_page

        screen = console()
        if explain:
            screen.print(*(derivation_page(odds) for odds in compared.values()))
        else:
            screen.print(
                comparison_page(compared) if len(compared) > 1 else odds_page(*compared.values())
            )


def _odds(name: str, settings: list[str], dice: str) -> RoundOdds:
    rules, loaded = load_rules(name, settings), load_dice(dice)
    try:
        return round_odds(rules, loaded)
    except DiceError as error:
        raise DiceError(error.code, f"under {printable(name)}, {error.message}") from error


class _Explained(RoundOddsJson):
    working: list[SumJson]


def _json(odds: RoundOdds, explain: bool) -> RoundOddsJson:
    if not explain:
        return odds.as_json()
    sums = explain_odds(odds.rules, odds.dice)
    return _Explained(**odds.as_json(), working=[each.as_json() for each in sums])


def _csv_rows(name: str, odds: RoundOdds) -> Iterator[tuple[object, ...]]:
    """The whole round, each main, then each chance. A spreadsheet would take 2/5 for a date."""
    figures = [
        (None, None, odds.win, 1, odds.edge, odds.throws),
        *((main, None, each.win, 1, each.edge, each.throws) for main, each in odds.mains.items()),
        *((each.main, each.chance, each.win, each.pays, each.edge, None) for each in odds.card),
    ]
    for main, chance, win, *others in figures:
        decimals = (None if value is None else float(value) for value in others)
        yield name, main, chance, float(win), *win.as_integer_ratio(), *decimals

"""`hazard review`: was it the dice, or was it me?"""

import sys
from typing import Annotated

import typer

from hazard.cli.commands.options import (
    CsvOption,
    JsonOption,
    PlotOption,
    chips_option,
    count_option,
)
from hazard.cli.showing import Output
from hazard.cli.streams import console, read_input
from hazard.cli.terminal.data_folder import latest_game
from hazard.core.errors import HazardError
from hazard.core.wording import printable
from hazard.exact.reviews import review_history
from hazard.records.history import History


def command(
    file: Annotated[
        str | None,
        typer.Argument(help="A .hazard record, or - for standard input. By default, the latest."),
    ] = None,
    goal: Annotated[int | None, chips_option("Judge a lone caster's play for this goal.")] = None,
    rounds: Annotated[int | None, count_option("The rounds in which to reach it.")] = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Try the costliest decisions again, for no score.")
    ] = False,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    plot: PlotOption = None,
) -> None:
    """Split each player's result into luck and choices."""
    if retry and (as_json or as_csv or plot):
        raise HazardError("bad-options", "--retry asks questions, so has no JSON, CSV or plot")
    output = Output(as_json, as_csv, plot)
    if file is None:
        file = str(latest_game())
        print(f"The latest game: {printable(file)}", file=sys.stderr)
    review = review_history(History.read(*read_input(file)), goal, rounds)
    if retry:
        from hazard.cli.terminal.practice import practise

        practise(review, console())
    else:
        output.show(review)

"""`hazard review`: was it the dice, or was it me?"""

from typing import Annotated

from hazard.cli.commands.options import (
    CsvOption,
    JsonOption,
    PlotOption,
    RecordArgument,
    chips_option,
    count_option,
)
from hazard.cli.showing import Output
from hazard.cli.streams import read_input
from hazard.exact.reviews import review_history
from hazard.records.history import History


def command(
    file: RecordArgument,
    goal: Annotated[int | None, chips_option("Judge a lone caster's play for this goal.")] = None,
    rounds: Annotated[int | None, count_option("The rounds in which to reach it.")] = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    plot: PlotOption = None,
) -> None:
    """Split each player's result into luck and choices."""
    output = Output(as_json, as_csv, plot)
    output.show(review_history(History.read(*read_input(file)), goal, rounds))

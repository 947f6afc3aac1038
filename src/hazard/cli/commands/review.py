"""`hazard review`: was it the dice, or was it me?"""

from typing import Annotated

from hazard.cli.commands.options import (
    JsonOption,
    PlotOption,
    RecordArgument,
    chips_option,
    count_option,
)
from hazard.cli.output.formats import check_outputs, save_plot
from hazard.cli.streams import console, print_json, read_input
from hazard.exact.reviews import review_history
from hazard.records.history import History


def command(
    file: RecordArgument,
    goal: Annotated[int | None, chips_option("Judge a lone caster's play for this goal.")] = None,
    rounds: Annotated[int | None, count_option("The rounds in which to reach it.")] = None,
    as_json: JsonOption = False,
    plot: PlotOption = None,
) -> None:
    """Split each player's result into luck and choices."""
    check_outputs(as_json, False, plot)
    review = review_history(History.read(*read_input(file)), goal, rounds)
    save_plot(review.plot, plot)
    if as_json:
        print_json(review.as_json())
    else:
        from hazard.cli.output.review import review_page

        console().print(review_page(review))

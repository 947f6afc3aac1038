"""`hazard hand`: how long a caster keeps the box."""

from dataclasses import replace
from typing import Annotated

from hazard.cli.commands.options import (
    CsvOption,
    DiceOption,
    JsonOption,
    MainOption,
    PlotOption,
    RulesOption,
    SetOption,
    chips_option,
    chosen_rules,
    count_option,
)
from hazard.cli.showing import Output
from hazard.exact.hands import LONGEST_RUN, USUAL_LENGTHS, USUAL_RUNS, hand_odds
from hazard.exact.lengths import LONGEST


def command(
    rules: RulesOption = None,
    settings: SetOption = None,
    dice: DiceOption = "fair",
    main: MainOption = None,
    lengths: Annotated[
        list[int] | None,
        count_option("A length to ask about. Repeats.", "--at-least", most=LONGEST),
    ] = None,
    runs: Annotated[
        list[int] | None, count_option("So many mains running. Repeats.", "--run", most=LONGEST_RUN)
    ] = None,
    stake: Annotated[int | None, chips_option("The stake to weigh the box fee against.")] = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    plot: PlotOption = None,
) -> None:
    """How long a hand lasts, runs of wins, and the box fee's cost."""
    output = Output(as_json, as_csv, plot)
    hand = hand_odds(chosen_rules(rules, settings), dice, main=main, stake=stake)
    asked = sorted(set(lengths or USUAL_LENGTHS))
    output.show(replace(hand, shown_lengths=asked, shown_runs=runs or USUAL_RUNS))

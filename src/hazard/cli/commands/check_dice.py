"""`hazard check-dice`: are these real dice fair?"""

from typing import Annotated

import typer

from hazard.cli.commands.options import CsvOption, JsonOption, PlotOption, RulesOption, SetOption
from hazard.cli.output.formats import check_outputs, print_csv
from hazard.cli.streams import console, print_json, read_input
from hazard.core.dice import FACES
from hazard.exact.fairness import check_counts
from hazard.exact.throw_counts import count_text


def command(
    file: Annotated[
        str,
        typer.Argument(help="A game record, or two faces a row, or - for standard input."),
    ],
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    plot: PlotOption = None,
) -> None:
    """Test whether real dice are fair, from a list of their throws."""
    from hazard.cli.output.check_dice import check_page, headline

    check_outputs(as_json, as_csv, plot)
    check = check_counts(count_text(*read_input(file)), rules, settings or ())
    if plot:
        from hazard.analysis.plots.fairness import plot_fairness

        plot_fairness(check, headline(check), plot)
    if as_json:
        print_json(check.as_json())
    elif as_csv:
        tests = zip(("first", "second", "pooled"), (*check.dice, check.pooled), strict=True)
        print_csv(
            ("die", *(f"face_{face}" for face in FACES), "chi2", "p"),
            ((name, *test.counts, test.chi2, test.p) for name, test in tests),
        )
    else:
        console().print(check_page(check))

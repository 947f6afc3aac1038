"""`hazard check-dice`: are these real dice fair?"""

import sys
from typing import Annotated

import typer

from hazard.cli.commands.options import CsvOption, JsonOption, PlotOption, RulesOption, SetOption
from hazard.cli.showing import Output
from hazard.cli.streams import read_input
from hazard.exact.dice_check.check import check_counts
from hazard.exact.dice_check.options import column_options
from hazard.exact.dice_check.reader.files import count_file


def command(
    file: Annotated[
        str,
        typer.Argument(help="A game record or a table of throws, or - for standard input."),
    ],
    faces: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMNS", help="The faces' columns, one a die: red,blue or 2-6."),
    ] = None,
    count: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMNS", help="How often each row fell; or a column a die, or a face."
        ),
    ] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="COLUMNS", help="The columns that name the die.")
    ] = None,
    totals: Annotated[
        list[str] | None, typer.Option(metavar="COLUMNS", help="The columns of two dice's totals.")
    ] = None,
    one_die: Annotated[
        bool, typer.Option("--one-die", help="All the faces are throws of the same die.")
    ] = False,
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    plot: PlotOption = None,
) -> None:
    """Test whether real dice are fair, from a list of their throws.

    Give columns by name, or by number from 1. A repeated option adds to the earlier one.
    """
    output = Output(as_json, as_csv, plot)
    given = {"faces": faces, "count": count, "by": by, "totals": totals}
    options = column_options({key: ",".join(each) for key, each in given.items() if each}, one_die)
    check = check_counts(count_file(*read_input(file), options), rules, settings or ())
    if as_csv:
        print(check.read, file=sys.stderr)
    output.show(check)

"""Options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer

from hazard.core.errors import NotationError, quote
from hazard.core.moves import check_amount
from hazard.core.rules import LARGEST_AMOUNT
from hazard.text.money import parse_amount
from hazard.text.notation import tidy

RULES_HELP = "tavern, gamester, english, french, or a TOML file of house rules."

RulesOption = Annotated[
    str | None, typer.Option("--rules", metavar="NAME|FILE", help=RULES_HELP, show_default=False)
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A house rule, such as box_fee=0. Repeats."),
]
DiceOption = Annotated[
    str,
    typer.Option(
        "--dice",
        metavar="DICE",
        help="fair, high-fulhams, low-fulhams, langrets, six weights such as 1,1,1,1,1,2,"
        " or one die each side of a slash.",
    ),
]
MainOption = Annotated[
    int | None, typer.Option("--main", metavar="N", help="The main to call; by default the best.")
]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print the table as CSV instead.")]
PlotOption = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Also draw it, as PNG or SVG.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]


def amount(text: str | int) -> int:
    """Read an option that is a sum of money, written as in a record."""
    try:
        chips = parse_amount(tidy(str(text)))
        check_amount(chips)
    except NotationError as error:
        raise typer.BadParameter(error.message) from error
    return chips


def count(text: str | int) -> int:
    """Read an option that counts something: 1000, 1,000 or 1e3."""
    try:
        number = float(str(text).replace(",", ""))
    except ValueError:
        number = 0.0
    if not (number.is_integer() and 1 <= number <= LARGEST_AMOUNT):
        raise typer.BadParameter(
            f"give a whole number from 1 to {LARGEST_AMOUNT:,}, not {quote(text)}"
        )
    return int(number)

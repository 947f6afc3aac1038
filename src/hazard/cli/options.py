"""Options that mean the same in every command."""

from typing import Annotated

import typer

from hazard.core.errors import NotationError
from hazard.core.moves import check_amount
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
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]


def amount(text: str | int) -> int:
    """Read an option that is a sum of money, written as in a record."""
    try:
        chips = parse_amount(tidy(str(text)))
        check_amount(chips)
    except NotationError as error:
        raise typer.BadParameter(error.message) from error
    return chips

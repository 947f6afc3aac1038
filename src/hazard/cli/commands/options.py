"""Options that mean the same in every command."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from hazard.core.errors import NotationError
from hazard.core.moves import check_amount
from hazard.core.rules import LARGEST_AMOUNT, Rules
from hazard.core.wording import quote
from hazard.records.money import parse_amount
from hazard.records.notation import tidy
from hazard.records.settings import load_rules

RULES_HELP = "tavern, gamester, english, french, or a TOML file of house rules."

_COUNT = re.compile(r"\+?([0-9]{1,3}(,[0-9]{3})+|[0-9][0-9_]*)(\.[0-9]*)?([eE]\+?[0-9]{1,3})?")

RecordArgument = Annotated[str, typer.Argument(help="A .hazard record, or - for standard input.")]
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
BotOption = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="NAME",
        help="Seat cautious, shrewd, plunger, captious, or your own player, FILE.py:NAME. Repeats.",
    ),
]
MainOption = Annotated[
    int | None, typer.Option("--main", metavar="N", help="The main to call; by default the best.")
]
SideOption = Annotated[
    Literal["caster", "fader"], typer.Option("--side", help="Hold the box, or cover the caster.")
]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print the table as CSV instead.")]
PlotOption = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Also draw it, as PNG or SVG.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]


def chosen_rules(rules: str | None, settings: list[str] | None) -> Rules:
    """What `--rules` and `--set` ask for. An empty name is a slip, and not the default."""
    return load_rules("english" if rules is None else rules, settings or ())


def chips_option(meaning: str) -> Any:
    """An option that is a sum of money, written as in a record."""
    return typer.Option(parser=_amount, metavar="CHIPS", help=meaning)


def count_option(meaning: str, *names: str, most: int = LARGEST_AMOUNT) -> Any:
    """An option that counts something: 1000, 1,000 or 1e3."""
    return typer.Option(*names, parser=lambda text: _count(text, most), metavar="N", help=meaning)


def _amount(text: str | int) -> int:
    try:
        chips = parse_amount(tidy(str(text)))
        check_amount(chips)
    except NotationError as error:
        raise typer.BadParameter(error.message) from error
    return chips


def _count(text: str | int, most: int) -> int:
    found = _COUNT.fullmatch(str(text).strip())
    number = Decimal(re.sub("[,_]", "", found[0]) if found else 0)
    if not (1 <= number <= most and number == int(number)):
        raise typer.BadParameter(f"give a whole number from 1 to {most:,}, not {quote(text)}")
    return int(number)

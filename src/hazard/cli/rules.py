"""`hazard rules`: a rule set in words."""

from dataclasses import asdict
from typing import Annotated

import typer

from hazard.cli.options import RULES_HELP, JsonOption, RulesOption, SetOption
from hazard.cli.streams import console, print_json
from hazard.core.errors import listed
from hazard.core.rules import RULE_SETS
from hazard.text.settings import load_rules


def command(
    name: Annotated[str | None, typer.Argument(help=RULES_HELP, show_default=False)] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Explain a rule set, with any house rules."""
    from hazard.cli.pages import rules_page

    chosen = load_rules(name or rules or "english", settings or ())
    if as_json:
        print_json(asdict(chosen))
        return
    console().print(rules_page(chosen))
    if not (name or rules):
        others = (each for each in RULE_SETS if each != chosen.base)
        console().print(f"\nFor the others, try hazard rules {listed(others)}.")

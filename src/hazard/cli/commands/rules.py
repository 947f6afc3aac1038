"""`hazard rules`: a rule set in words."""

from typing import Annotated

import typer

from hazard.cli.commands.options import RULES_HELP, JsonOption, RulesOption, SetOption, chosen_rules
from hazard.cli.streams import console, print_json
from hazard.core.errors import HazardError
from hazard.core.rules import RULE_SETS
from hazard.core.wording import listed


def command(
    name: Annotated[str | None, typer.Argument(help=RULES_HELP, show_default=False)] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Explain a rule set, with any house rules."""
    from hazard.cli.terminal.narration import rules_page

    if name is not None and rules not in (None, name):
        raise HazardError("bad-options", "give the rules once, with or without --rules")
    chosen = chosen_rules(rules if name is None else name, settings)
    if as_json:
        print_json({"base": chosen.base, **chosen.settings})
        return
    console().print(rules_page(chosen))
    if not (name or rules):
        others = (each for each in RULE_SETS if each != chosen.base)
        console().print(f"\nFor the others, try hazard rules {listed(others)}.")

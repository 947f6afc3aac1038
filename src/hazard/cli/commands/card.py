"""`hazard card`: the one-page card, as a file to print."""

from html import escape
from pathlib import Path
from typing import Annotated

import typer

from hazard.cli.commands.options import RulesOption, SetOption, chosen_rules
from hazard.core.errors import FileError
from hazard.core.wording import printable

_PAGES = Path(__file__).parents[2] / "pages"
_SHEETS = ("base.css", "shared/handout.css", "card/card.css")
# base.css turns away browsers that are too old for the scripts, of which this file has none.
_IN_ANY_BROWSER = "body > main { display: block !important } body::before { content: none }"


def command(
    rules: RulesOption = None,
    settings: SetOption = None,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file.")] = Path(
        "card.html"
    ),
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a one-page card of the rules, to print for a real table."""
    from hazard.exact.rules_card import card_html, card_title

    chosen = chosen_rules(rules, settings)
    style = "".join((_PAGES / sheet).read_text(encoding="utf-8") for sheet in _SHEETS)
    document = (
        '<!doctype html>\n<html lang="en-GB">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(card_title(chosen))}</title>\n<style>\n{style}{_IN_ANY_BROWSER}\n</style>\n"
        f'<main class="panel">\n{card_html(chosen)}\n</main>\n</html>\n'
    )
    try:
        with output.open("w" if force else "x", encoding="utf-8") as file:
            file.write(document)
    except FileExistsError:
        cause = "it already exists; add --force to replace it, or choose another --output"
        raise FileError("file-exists", cause, str(output)) from None
    print(f"Open this in a browser, and print it: {printable(str(output))}")

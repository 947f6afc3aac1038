"""What the commands print about a game: its rules, its calls and its reckoning."""

import textwrap
from collections.abc import Iterable

from rich.console import Console, Group, RenderableType
from rich.text import Text

from hazard.core import events
from hazard.core.engine import Step
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.match.reckoning import Reckoning
from hazard.records import explain
from hazard.records.calls import call
from hazard.records.figures import counted
from hazard.records.money import show_amount, show_gain
from hazard.report.terminal import Grid

_STYLES: dict[type[events.Event], str] = {
    events.RoundEnded: "bold",
    events.BoxPassed: "cyan",
    events.Thrown: "yellow",
    events.DiceCalled: "magenta",
    events.ThrowVoided: "magenta",
    events.Returned: "dim",
}


class Narrator:
    """Prints the groom-porter's calls, with a gap after each round."""

    def __init__(self, console: Console, rules: Rules) -> None:
        self._console = console
        self._rules = rules
        self._width = console.width
        self._styled = console.is_terminal

    def tell(self, *steps: Step, remarks: Iterable[str] = ()) -> None:
        """Call everything that these moves caused, and add any remarks."""
        happened = [event for step in steps for event in step.events]
        for event in happened:
            self._say(call(event, self._rules), _STYLES.get(type(event), ""))
        for remark in remarks:
            self._say(remark, "magenta")
        if any(isinstance(event, events.RoundEnded) for event in happened):
            self._say("", "")

    def _say(self, line: str, style: str) -> None:
        if self._styled:
            self._console.print(Text(line, style))
        else:
            # Rich would be most of the cost of a long game sent to a file.
            wrapped = textwrap.fill(line, self._width) if len(line) > self._width else line
            print(wrapped, file=self._console.file)


def heading(rules: Rules) -> Text:
    """A rule set's name, and its house rules."""
    name, changes = f"{rules.base.capitalize()} rules.", explain.changes(rules)
    return Text.assemble((name, "bold"), changes and f" {changes}")


def rules_page(rules: Rules) -> Group:
    """The whole of a rule set in words."""
    return Group(heading(rules), explain.origin(rules), "", under_headings(explain.sections(rules)))


def under_headings(sections: dict[str, str]) -> RenderableType:
    """Paragraphs, each beside its heading."""
    grid = Grid.grid(padding=(0, 2, 0, 0))
    grid.add_column(style="bold", no_wrap=True)
    grid.add_column(max_width=70)
    for title, text in sections.items():
        grid.add_row(title, text)
    return grid


def reckoning_page(reckoning: Reckoning, table: Table, settles: bool = True) -> Group:
    """The result of a game, and who pays whom. Bets on the table count as their owners'."""
    rules, purses = reckoning.rules, table.ledger.purses
    grid = Grid.grid(padding=(0, 0, 0, 2), collapse_padding=False, pad_edge=True)
    grid.add_column()
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(style="dim", no_wrap=True)
    for name, net in reckoning.nets.items():
        purse = show_amount(table.ledger.worth(name), rules) if name in purses else "left"
        bought = reckoning.bought.get(name)
        note = f"bought {show_amount(bought, rules)} more" if bought else ""
        colour = "green" if net > 0 else "red" if net < 0 else ""
        grid.add_row(Text(name), purse, Text(show_gain(net, rules), colour), note)
    if reckoning.house:
        grid.add_row("The house", "", show_gain(reckoning.house, rules), style="dim")
    played = counted(reckoning.rounds, "round")
    settlement = [Text(f"  {payment}") for payment in reckoning.settlement()]
    lead = Text("\nTo settle up:" if settlement else "Nobody owes anything.", "bold")
    return Group(
        Text(f"\n{played} played. {reckoning.headline()}\n", "bold"),
        grid,
        "Bets still on the table are counted as returned.\n" if table.ledger.on_table else "",
        *map(Text, reckoning.highlights()),
        *([lead, *settlement] if settles else []),
    )

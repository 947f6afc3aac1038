"""The picture of the table that stands above the prompt."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Table as Grid
from rich.text import Text

from hazard.core.engine import allows
from hazard.core.moves import Take
from hazard.core.round import Reason
from hazard.core.wording import listed
from hazard.live.game import LiveGame
from hazard.match.board import seat_rows, side_bet_words, title
from hazard.match.outlook import outlook

_PIPS = {
    1: "     \n  o  \n     ",
    2: "o    \n     \n    o",
    3: "o    \n  o  \n    o",
    4: "o   o\n     \no   o",
    5: "o   o\n  o  \no   o",
    6: "o   o\no   o\no   o",
}
_BLANK = "     \n     \n     "
_SIDE_BETS_SHOWN = 4


def board(live: LiveGame, ascii_only: bool) -> Group:
    """The purses, the bets, the dice, and what wins and loses now."""
    heading = Rule(Text(title(live.match), "dim"), align="left", style="dim")
    return Group(heading, _seats(live), *_side_bets(live), _dice_and_outlook(live, ascii_only))


def _seats(live: LiveGame) -> Grid:
    grid = Grid.grid(padding=(0, 2, 0, 0))
    grid.add_column(style="cyan", width=6)
    grid.add_column(max_width=20, no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column()
    for role, name, purse, bet in seat_rows(live.match):
        grid.add_row(role, Text(name, "" if name in live.match.bots else "bold"), purse, bet)
    return grid


def _side_bets(live: LiveGame) -> list[Text]:
    bets = live.table.side_bets.in_order()
    lines = [
        Text(
            side_bet_words(live.match, bet) + _invitation(live, bet.number),
            "dim" if bet.taker else "magenta",
        )
        for bet in bets[-_SIDE_BETS_SHOWN:]
    ]
    earlier = len(bets) - len(lines)
    return [Text(f"{earlier} earlier side bets, and:", "dim"), *lines] if earlier else lines


def _invitation(live: LiveGame, number: int) -> str:
    may_take = any(allows(live.table, Take(name, number)) for name in live.match.people)
    return f" (take {number})" * may_take


def _dice_and_outlook(live: LiveGame, ascii_only: bool) -> Grid:
    table, thrown = live.table, live.history.last_throw
    if thrown and isinstance(thrown.result, Reason) and not table.betting_open:
        thrown = None  # Beside a new main, the last round's dice would seem to be this one's.
    faces = [_PIPS[face] for face in thrown.faces] if thrown else [_BLANK, _BLANK]
    style = "dim" if table.betting_open else "bold"
    dice: list[RenderableType] = [
        Panel(Text(face if ascii_only else face.replace("o", "●"), style), box.ROUNDED, width=9)
        for face in faces
    ]
    now = outlook(table)
    words = Text(f"\n{now['title']}\n", "bold")
    if thrown and table.betting_open:
        words = Text.assemble((f"Last round ended on {thrown.total}.", "dim"), words)
    deciders = [
        Text(f"Caster {verb} on {listed(totals)}.  ", f"not bold {colour}")
        for verb, totals, colour in (
            ("wins", now["wins"], "green"),
            ("loses", now["losses"], "red"),
        )
        if totals
    ]
    if deciders:
        words += Text("").join(deciders) + "\n"
    words.append(now["otherwise"], "not bold")
    grid = Grid.grid(padding=(0, 1, 0, 0))
    grid.add_row(*dice, "", words)
    return grid

"""The picture of the table that stands above the prompt."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Table as Grid
from rich.text import Text

from hazard.core.engine import allows
from hazard.core.moves import Take
from hazard.core.names import whom
from hazard.core.round import Reason
from hazard.core.wording import listed
from hazard.live.coaching import chance_now
from hazard.live.game import LiveGame
from hazard.live.outlook import bets_on_table, outlook
from hazard.text.calls import terms
from hazard.text.figures import percent
from hazard.text.money import show_amount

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
    title = Rule(Text(_title(live), "dim"), align="left", style="dim")
    return Group(title, _seats(live), *_side_bets(live), _dice_and_outlook(live, ascii_only))


def _title(live: LiveGame) -> str:
    table, setup = live.table, live.setup
    parts = [f"Round {len(live.history.rounds) + 1}" + f" of {setup.rounds}" * bool(setup.rounds)]
    if setup.turns:
        parts.append(f"turn {table.box.circuits + 1} of {setup.turns}")
    if setup.target:
        parts.append(
            f"{'goal' if setup.challenge else 'first to'} {show_amount(setup.target, table.rules)}"
        )
    if setup.challenge:
        parts.append(f"best chance {percent(chance_now(live.history, setup), 0)}")
    if table.box.wins > 1:
        parts.append(f"{table.box.wins} wins running")
    if table.box.outs and not setup.challenge:
        parts.append(f"{table.box.outs} of {table.rules.outs_to_pass} outs")
    parts.append(f"{show_amount(table.ledger.on_table, table.rules)} on the table")
    if table.ledger.house:
        parts.append(f"house {show_amount(table.ledger.house, table.rules)}")
    return ", ".join(parts)


def _seats(live: LiveGame) -> Grid:
    table, rules, bets = live.table, live.table.rules, bets_on_table(live.table)
    grid = Grid.grid(padding=(0, 2, 0, 0))
    grid.add_column(style="cyan", width=6)
    grid.add_column(max_width=20, no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column()
    for name, purse in table.ledger.purses.items():
        bet = "in" if name in live.flow.inside else ""
        if own := [each for each in bets if each["player"] == name]:
            laid, wins = sum(each["amount"] for each in own), sum(each["wins"] for each in own)
            side = "on" if own[0]["backs_caster"] else "against"
            bet = f"{show_amount(laid, rules)} {side} the caster"
            bet += f", to win {show_amount(wins, rules)}" if wins else ", not yet covered"
        role = "caster" if name == table.caster else ""
        grid.add_row(
            role, Text(name, "" if name in live.bots else "bold"), show_amount(purse, rules), bet
        )
    return grid


def _side_bets(live: LiveGame) -> list[Text]:
    bets = live.table.side_bets.in_order()
    lines = [
        Text(
            f"Side bet {bet.number}: {bet.offer.player}, {terms(bet.offer, live.table.rules)}"
            + (f"; taken by {whom(bet.taker)}" if bet.taker else _invitation(live, bet.number)),
            "dim" if bet.taker else "magenta",
        )
        for bet in bets[-_SIDE_BETS_SHOWN:]
    ]
    earlier = len(bets) - len(lines)
    return [Text(f"{earlier} earlier side bets, and:", "dim"), *lines] if earlier else lines


def _invitation(live: LiveGame, number: int) -> str:
    may_take = any(allows(live.table, Take(name, number)) for name in live.people)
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

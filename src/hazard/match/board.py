"""The board in plain words: how far the game has come, and what each seat has down."""

from hazard.core.names import whom
from hazard.core.table import SideBet
from hazard.core.wording import listed
from hazard.match.bets import bets_on
from hazard.match.match import Match
from hazard.match.outlook import outlook
from hazard.match.reckoning import reckon
from hazard.match.turns import Turn
from hazard.records.calls import terms
from hazard.records.figures import percent
from hazard.records.money import show_amount


def board_text(match: Match) -> str:
    """The whole board, with who is awaited or how the game ended."""
    table, rows = match.table, seat_rows(match)
    names, purses = (max((len(row[at]) for row in rows), default=0) for at in (1, 2))
    lines = [
        f"{role:6}  {n:{names}}  {purse:>{purses}}  {bet}".rstrip() for role, n, purse, bet in rows
    ]
    if match.finished:
        reckoning = reckon(match.history, match.setup)
        return "\n".join([reckoning.headline(), *lines, *reckoning.settlement()])
    lines += [side_bet_words(match, bet) for bet in table.side_bets.in_order()]
    now, awaited = outlook(table), [whom(name) for name in Turn(match).awaited]
    deciders = (("wins", now["wins"]), ("loses", now["losses"]))
    ways = "".join(f" Caster {verb} on {listed(totals)}." for verb, totals in deciders if totals)
    waiting = listed(awaited, "and") or "someone to sit or buy"
    return "\n".join([title(match), *lines, f"{now['title']}.{ways}", f"Waiting for {waiting}."])


def title(match: Match) -> str:
    """The round, the ending, the caster's run, and where the chips are."""
    table, setup = match.table, match.setup
    parts = [f"Round {len(match.history.rounds) + 1}" + f" of {setup.rounds}" * bool(setup.rounds)]
    if setup.turns:
        parts.append(f"turn {table.box.circuits + 1} of {setup.turns}")
    if setup.target:
        parts.append(
            f"{'goal' if setup.challenge else 'first to'} {show_amount(setup.target, table.rules)}"
        )
    if setup.challenge:
        parts.append(f"best chance {percent(match.best_chance, 0)}")
    if table.box.wins > 1:
        parts.append(f"{table.box.wins} wins running")
    if table.box.outs and not setup.challenge:
        parts.append(f"{table.box.outs} of {table.rules.outs_to_pass} outs")
    parts.append(f"{show_amount(table.ledger.on_table, table.rules)} on the table")
    if table.ledger.house:
        parts.append(f"house {show_amount(table.ledger.house, table.rules)}")
    return ", ".join(parts)


def seat_rows(match: Match) -> list[tuple[str, str, str, str]]:
    """Each seat's role, name, purse and bet."""
    table, rules, bets, rows = match.table, match.table.rules, bets_on(match.table), []
    for name, purse in table.ledger.purses.items():
        bet = "in" if name in match.turn.in_pot else ""
        if own := [each for each in bets if each.player == name]:
            laid, wins = sum(each.amount for each in own), sum(each.to_win for each in own)
            side = "on" if own[0].backs_caster else "against"
            bet = f"{show_amount(laid, rules)} {side} the caster"
            bet += f", to win {show_amount(wins, rules)}" if wins else ", not yet covered"
        rows.append(("caster" * (name == table.caster), name, show_amount(purse, rules), bet))
    return rows


def side_bet_words(match: Match, bet: SideBet) -> str:
    """A side bet in a line."""
    taken = f"; taken by {whom(bet.taker)}" if bet.taker else ""
    return (
        f"Side bet {bet.number}: {bet.offer.player}, {terms(bet.offer, match.table.rules)}{taken}"
    )

"""What the round holds for the table: the totals that decide it, and what each player risks."""

from functools import lru_cache
from typing import NamedTuple, TypedDict, assert_never

from hazard.core.ledger import merged
from hazard.core.round import Position, deciding_totals, throwing_from
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.core.throws import round_gains
from hazard.core.wording import listed
from hazard.records.calls import odds_call
from hazard.records.money import show_amount, show_gain


class Outlook(TypedDict):
    """The position in words, the totals that win and lose next, and what any other does."""

    title: str
    wins: list[int]
    losses: list[int]
    otherwise: str


class Exposure(NamedTuple):
    """What a player gains if the caster wins and if he loses, side bets on the round included.

    `side` is all that they have put up on side bets, and `on_next` the part on the next throw.
    """

    if_won: int = 0
    if_lost: int = 0
    side: int = 0
    on_next: int = 0


def exposures(table: Table) -> dict[str, Exposure]:
    """Each player's, if they have anything on the table."""
    if not table.ledger.on_table:
        return {}
    won, lost, laid = round_gains(table, True), round_gains(table, False), table.bets.by_player
    on_next: dict[str, int] = {}
    for bet in table.side_bets.in_order():
        if bet.taker is None:
            continue
        offer, maker = bet.offer, bet.offer.player
        comes = {maker: offer.against, bet.taker: -offer.against}
        fails = {maker: -offer.amount, bet.taker: offer.amount}
        match offer.on:
            case "win":
                won, lost = merged(won, comes), merged(lost, fails)
            case "lose":
                won, lost = merged(won, fails), merged(lost, comes)
            case "next":
                on_next = merged(on_next, {maker: offer.amount, bet.taker: offer.against})
            case _:
                assert_never(offer.on)
    return {
        name: Exposure(
            won.get(name, 0), lost.get(name, 0), n - laid.get(name, 0), on_next.get(name, 0)
        )
        for name, n in table.ledger.laid.items()
        if n
    }


@lru_cache(maxsize=1024)
def exposure_words(exposure: Exposure, rules: Rules) -> str:
    """An exposure in a line, for the player whose it is."""
    won, lost = (show_gain(gain, rules) for gain in (exposure.if_won, exposure.if_lost))
    words = []
    if exposure.if_won or exposure.if_lost:
        words.append(f"For you: {won} if the caster wins, {lost} if not.")
    if exposure.on_next:
        words.append(f"You have {show_amount(exposure.on_next, rules)} on the next throw.")
    return " ".join(words)


def outlook(table: Table) -> Outlook:
    """What the next throw would mean."""
    return _outlook(table.rules, table.position)


@lru_cache(maxsize=1024)
def _outlook(rules: Rules, at: Position) -> Outlook:
    position = throwing_from(rules, at)
    wins, losses = deciding_totals(rules, position) if position else ([], [])
    if position is None:
        title, otherwise = "No main yet", f"The caster will call {listed(rules.mains)} as the main."
    elif position.main is None:
        again = "" if losses else "; others are thrown again"
        title, otherwise = "Throwing for the main", f"{listed(rules.mains)} sets the main{again}."
    elif position.chance is None:
        title, otherwise = f"Main {position.main}", "Any other total becomes the chance."
    else:
        title, otherwise = odds_call(rules, position), "Any other total is thrown again."
    return {"title": title, "wins": wins, "losses": losses, "otherwise": otherwise}

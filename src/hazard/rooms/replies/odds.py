"""Odds as the pages show them: exact, and under `shown` as people read them."""

from dataclasses import dataclass
from typing import TypedDict

from hazard.core.moves import Proposition
from hazard.core.table import Table
from hazard.core.wording import listed
from hazard.exact import CardEntry, MainOdds, RoundOdds, Sum, Term, explain_odds
from hazard.exact.bet_values import BetValue, bets_on_offer, cached_winning_chance, maker_chance
from hazard.match.advice import offer_verdict
from hazard.match.match import Match
from hazard.records.dice import describe_dice
from hazard.records.explain import changes
from hazard.records.figures import percent, ratio, short_fraction, shortened, signed_percent
from hazard.rooms.replies.encoding import sent_as

_LARGEST_FAIR_TERM = 20


class ShownWin(TypedDict):
    """A chance in per cent."""

    win: str


class ShownFigures(ShownWin):
    """A round's figures. `fraction` is the exact chance, or empty if that is too long to read."""

    fraction: str
    edge: str
    throws: str


class ShownRound(ShownFigures):
    """The same, with the rules and dice that they are for and how the main is set."""

    rules: str
    dice: str
    how: str


class ShownBet(ShownWin):
    """What a bet pays to 1, and its expected gain, if there is such a bet."""

    pays: str | None
    edge: str | None


class ShownPrices(ShownBet):
    """The same for a raise, with the true odds."""

    against: str


class ShownValue(TypedDict):
    """A term's value as a decimal and, if they are short enough, as a fraction and a sum."""

    value: str
    fraction: str
    working: str


class ShownTotal(TypedDict):
    """A sum's total, and its reasoning."""

    total: str
    fraction: str
    reasoning: str


@dataclass(frozen=True, slots=True)
class Odds:
    """What `hazard odds --json` prints, with the working."""

    flat: RoundOdds
    decimal: float
    working: list[Sum]


class TableOdds(TypedDict):
    """The caster's chance as of change `seq`, and the bets that someone could make now."""

    seq: int
    win: str
    shown: ShownWin
    bets: list[BetValue]


class Terms(TypedDict):
    """A side bet's `fair` odds, null if it cannot be lost or won, and amounts to offer.

    `fair` is rounded if it is unwieldy. `verdict` gives the true edge, and what bots would want.
    """

    fair: tuple[int, int] | None
    amount: int
    against: int
    verdict: str


def of_round(odds: RoundOdds) -> Odds:
    """The odds of a whole round."""
    return Odds(odds, float(odds.win), explain_odds(odds.rules, odds.dice))


def of_table(table: Table, seq: int) -> TableOdds:
    """The odds at this moment of a round."""
    win = cached_winning_chance(table.rules, table.position)
    return TableOdds(seq=seq, win=str(win), shown={"win": percent(win)}, bets=bets_on_offer(table))


def terms(
    match: Match, on: Proposition, totals: list[int], near: int, own: tuple[int, int] | None
) -> Terms:
    """The maker's `own` terms, or fair ones in which neither side puts up much more than `near`."""
    chance = maker_chance(match.table, on, totals)
    handy = chance if on == "next" else chance.limit_denominator(_LARGEST_FAIR_TERM)
    mine, theirs = handy.numerator, handy.denominator - handy.numerator
    if not (mine and theirs):
        amount, against = own or (near, near)
        return {"fair": None, "amount": amount, "against": against, "verdict": ""}
    lots = max(1, near // max(mine, theirs))
    amount, against = own or (mine * lots, theirs * lots)
    verdict = offer_verdict(match, on, chance, amount, against)
    return {"fair": (mine, theirs), "amount": amount, "against": against, "verdict": verdict}


def _figures(odds: RoundOdds | MainOdds) -> ShownFigures:
    return {
        "win": percent(odds.win),
        "fraction": short_fraction(odds.win),
        "edge": signed_percent(odds.edge),
        "throws": f"{float(odds.throws):,.2f}",
    }


def _round(odds: RoundOdds) -> ShownRound:
    called = odds.rules.main == "called"
    return {
        **_figures(odds),
        "rules": f"{odds.rules.base.capitalize()} rules. {changes(odds.rules)}".rstrip(),
        "dice": describe_dice(odds.dice),
        "how": f"Calling {listed(odds.best)}" if called else "Throwing for the main",
    }


def _prices(entry: CardEntry) -> ShownPrices:
    return {
        "win": percent(entry.win, 1),
        "against": ratio(entry.against).replace("to ", "to\N{NO-BREAK SPACE}"),
        "pays": None if entry.pays is None else ratio(entry.pays),
        "edge": None if entry.edge is None else signed_percent(entry.edge, 1),
    }


def _sum(each: Sum) -> ShownTotal:
    return {
        "total": f"{float(each.total):.6f}",
        "fraction": short_fraction(each.total),
        "reasoning": shortened(each.reasoning),
    }


def _term(term: Term) -> ShownValue:
    return {
        "value": f"{float(term.value):.6f}",
        "fraction": short_fraction(term.value),
        "working": shortened(term.working).replace(" x ", " \N{MULTIPLICATION SIGN} "),
    }


def _bet(bet: BetValue) -> ShownBet:
    return {"win": percent(bet.win), "pays": ratio(bet.pays), "edge": signed_percent(bet.edge)}


sent_as("RoundOdds", RoundOdds, "win", "throws", "edge", "best", "mains", "card", shown=_round)
sent_as("ShownMain", MainOdds, "win", "throws", "edge", "chances", shown=_figures)
sent_as("ShownCard", CardEntry, "main", "chance", "win", "against", "pays", "edge", shown=_prices)
sent_as("ShownSum", Sum, "main", "reasoning", "terms", "total", shown=_sum)
sent_as("ShownTerm", Term, "words", "working", "value", shown=_term)
sent_as("BetOdds", BetValue, "words", "win", "pays", "edge", shown=_bet)

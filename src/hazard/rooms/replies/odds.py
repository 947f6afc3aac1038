"""Odds as the pages show them: exact, and under `shown` as people read them."""

from fractions import Fraction
from functools import lru_cache
from typing import TypedDict

from hazard.core.dice import FAIR
from hazard.core.moves import Proposition
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.core.wording import listed
from hazard.exact import CardEntry, MainOdds, RoundOdds, Sum, Term, explain_odds
from hazard.exact.bet_values import BetValue, bets_on_offer, cached_winning_chance
from hazard.exact.derivation import TermJson
from hazard.exact.odds import (
    CardJson,
    FiguresJson,
    MainJson,
    PricesJson,
    card_json,
    figures_json,
    main_json,
)
from hazard.records.dice import describe_dice
from hazard.records.explain import changes, conditions
from hazard.records.figures import percent, ratio, short_fraction, shortened, signed_percent

_LARGEST_FAIR_TERM = 20


class ShownFigures(FiguresJson):
    """`fraction` is the exact chance of winning, or empty if that is too long to read."""

    fraction: str


class ShownMain(MainJson):
    """The figures on one main."""

    shown: ShownFigures


class ShownCard(CardJson):
    """One line of the groom-porter's card."""

    shown: PricesJson


class ShownRound(ShownFigures):
    """A round's figures, with the rules and dice that they are for and how the main is set."""

    conditions: str
    rules: str
    dice: str
    how: str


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


class ShownWin(TypedDict):
    """A chance in per cent."""

    win: str


class ShownTerm(TermJson):
    """One way of winning."""

    shown: ShownValue


class ShownSum(TypedDict):
    """The ways of winning on one main, or over a thrown one."""

    main: int | None
    reasoning: str
    terms: list[ShownTerm]
    total: str
    shown: ShownTotal


class Odds(FiguresJson):
    """What `hazard odds --json` prints, with the working."""

    best: list[int]
    mains: dict[str, ShownMain]
    card: list[ShownCard]
    decimal: float
    shown: ShownRound
    working: list[ShownSum]


class BetFigures(TypedDict):
    """How often a bet comes off, what it pays to 1, and its expected gain."""

    win: str
    pays: str
    edge: str


class BetOdds(BetFigures):
    """A bet that someone could make now."""

    words: str
    shown: BetFigures


class TableOdds(TypedDict):
    """The caster's chance as of change `seq`."""

    seq: int
    win: str
    shown: ShownWin
    bets: list[BetOdds]


class Terms(TypedDict):
    """A side bet's `fair` odds, null if it cannot be lost or won, and amounts to offer."""

    fair: tuple[int, int] | None
    amount: int
    against: int


def of_round(odds: RoundOdds) -> Odds:
    """The odds of a whole round."""
    called = odds.rules.main == "called"
    return {
        **figures_json(odds),
        "best": list(odds.best),
        "mains": {str(n): {**main_json(m), "shown": _figures(m)} for n, m in odds.mains.items()},
        "card": [{**card_json(entry), "shown": _prices(entry)} for entry in odds.card],
        "decimal": float(odds.win),
        "shown": {
            **_figures(odds),
            "conditions": conditions(odds.rules, odds.dice),
            "rules": f"{odds.rules.base.capitalize()} rules. {changes(odds.rules)}".rstrip(),
            "dice": describe_dice(odds.dice),
            "how": f"Calling {listed(odds.best)}" if called else "Throwing for the main",
        },
        "working": [_sum(each) for each in explain_odds(odds.rules, odds.dice)],
    }


def of_table(table: Table, seq: int) -> TableOdds:
    """The odds at this moment of a round."""
    chance = cached_winning_chance(table.rules, table.position)
    bets = [_bet(bet) for bet in bets_on_offer(table)]
    return {"seq": seq, "win": str(chance), "shown": {"win": percent(chance)}, "bets": bets}


def fair_odds(table: Table, on: Proposition, totals: list[int]) -> tuple[int, int]:
    """What a side bet's maker and taker should put up. Unwieldy odds are rounded."""
    if on == "next":
        chance = FAIR.probability(*totals)
    else:
        win = _rounded_chance(table.rules, table.position)
        chance = win if on == "win" else 1 - win
    return chance.numerator, chance.denominator - chance.numerator


@lru_cache(maxsize=1024)
def _rounded_chance(rules: Rules, position: Position) -> Fraction:
    return cached_winning_chance(rules, position).limit_denominator(_LARGEST_FAIR_TERM)


def terms(table: Table, on: Proposition, totals: list[int], near: int) -> Terms:
    """Fair terms in which neither side puts up much more than `near`."""
    mine, theirs = fair_odds(table, on, totals)
    if not (mine and theirs):
        return {"fair": None, "amount": near, "against": near}
    lots = max(1, near // max(mine, theirs))
    return {"fair": (mine, theirs), "amount": mine * lots, "against": theirs * lots}


def _figures(odds: RoundOdds | MainOdds) -> ShownFigures:
    return {
        "win": percent(odds.win),
        "fraction": short_fraction(odds.win),
        "edge": signed_percent(odds.edge),
        "throws": f"{float(odds.throws):,.2f}",
    }


def _prices(entry: CardEntry) -> PricesJson:
    return {
        "win": percent(entry.win, 1),
        "against": ratio(entry.against),
        "pays": None if entry.pays is None else ratio(entry.pays),
        "edge": None if entry.edge is None else signed_percent(entry.edge, 1),
    }


def _sum(each: Sum) -> ShownSum:
    exact = each.as_json()
    lines = zip(exact["terms"], each.terms, strict=True)
    return {
        "main": each.main,
        "reasoning": each.reasoning,
        "terms": [{**line, "shown": _term(term)} for line, term in lines],
        "total": exact["total"],
        "shown": {
            "total": f"{float(each.total):.6f}",
            "fraction": short_fraction(each.total),
            "reasoning": shortened(each.reasoning),
        },
    }


def _term(term: Term) -> ShownValue:
    return {
        "value": f"{float(term.value):.6f}",
        "fraction": short_fraction(term.value),
        "working": shortened(term.working).replace(" x ", " \N{MULTIPLICATION SIGN} "),
    }


def _bet(bet: BetValue) -> BetOdds:
    return {
        "words": bet.words,
        "win": str(bet.win),
        "pays": str(bet.pays),
        "edge": str(bet.edge),
        "shown": {
            "win": percent(bet.win),
            "pays": ratio(bet.pays),
            "edge": signed_percent(bet.edge),
        },
    }

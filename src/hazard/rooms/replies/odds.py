"""Odds as the pages show them: exact, and under `shown` as people read them."""

from hazard.core.table import Table
from hazard.core.wording import listed
from hazard.exact import CardEntry, MainOdds, RoundOdds, Sum, explain_odds
from hazard.exact.bet_values import Worth, bets_on_offer, caster_chance
from hazard.rooms.replies.rules import Json
from hazard.text.explain import conditions
from hazard.text.figures import percent, ratio, signed_percent


def of_round(odds: RoundOdds) -> Json:
    """What `hazard odds --json` prints, with the working."""
    reply = odds.as_json()
    for main, each in odds.mains.items():
        reply["mains"][str(main)]["shown"] = _figures(each)
    for line, entry in zip(reply["card"], odds.card, strict=True):
        line["shown"] = _card_figures(entry)
    return reply | {
        "decimal": float(odds.win),
        "shown": _figures(odds) | _words(odds),
        "working": [_sum(each) for each in explain_odds(odds.rules, odds.dice)],
    }


def of_table(table: Table) -> Json:
    """The caster's chance at this moment, and what each bet on offer is worth."""
    chance = caster_chance(table.rules, table.position)
    return {
        "win": str(chance),
        "shown": {"win": percent(chance)},
        "bets": [_bet(bet) for bet in bets_on_offer(table)],
    }


def _figures(odds: RoundOdds | MainOdds) -> dict[str, str]:
    return {
        "win": percent(odds.win),
        "edge": signed_percent(odds.edge),
        "throws": f"{float(odds.throws):,.2f}",
    }


def _words(odds: RoundOdds) -> dict[str, str]:
    called = odds.rules.main == "called"
    return {
        "conditions": conditions(odds.rules, odds.dice),
        "how": f"Calling {listed(odds.best)}" if called else "Throwing for the main",
    }


def _card_figures(entry: CardEntry) -> dict[str, str | None]:
    return {
        "win": percent(entry.win, 1),
        "against": ratio(entry.against),
        "pays": None if entry.pays is None else ratio(entry.pays),
        "edge": None if entry.edge is None else signed_percent(entry.edge, 1),
    }


def _sum(each: Sum) -> Json:
    reply = each.as_json()
    for line, term in zip(reply["terms"], each.terms, strict=True):
        line["shown"] = {"value": f"{float(term.value):.6f}"}
    return reply | {"shown": {"total": f"{float(each.total):.6f}"}}


def _bet(bet: Worth) -> Json:
    shown = {"win": percent(bet.win), "pays": ratio(bet.pays), "edge": signed_percent(bet.edge)}
    exact = {"win": str(bet.win), "pays": str(bet.pays), "edge": str(bet.edge)}
    return {"words": bet.words, **exact, "shown": shown}

"""A table as it stands. The page holds no rules, so all that it shows is worked out here."""

from collections.abc import Collection, Iterable
from math import inf

from hazard.core.dice import FAIR
from hazard.core.events import RoundEnded
from hazard.core.raises import raise_gains
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.stakes import stake_gains
from hazard.core.table import Table
from hazard.exact.bet_values import caster_chance
from hazard.live.advice import advise, outlook
from hazard.live.game import LiveGame
from hazard.live.reckoning import reckon
from hazard.live.repeat import repeat_bets
from hazard.live.shaken.shaker import ShakenGame
from hazard.play.legal import LegalMove
from hazard.rooms.replies.changes import plain
from hazard.rooms.replies.rules import Json, described, priced
from hazard.rooms.room_state import Standing
from hazard.text.calls import call, ending, terms
from hazard.text.summary import summary

LATEST_ROUNDS = 100
_CHART_POINTS = 200
_LARGEST_FAIR_TERM = 20


def about(table_id: str, live: LiveGame) -> Json:
    """What never changes at a table."""
    return {
        "id": table_id,
        "rules": described(live.table.rules),
        "dice": "real" if live.setup.real_dice else "shaken" if live.setup.shaken else "box",
        "purse": live.buy_in,
        "ways": FAIR.ways,
        "turns": live.setup.turns,
        "target": live.setup.target,
    }


def state(live: LiveGame, standing: Standing, present: Collection[str]) -> Json:
    """The table now. None of it is secret, so everyone is sent the same."""
    table, history, thrown = live.table, live.history, live.history.last_throw
    money_and_position = summary(table, ())
    del money_and_position["rounds"]
    repeat = repeat_bets(live) if live.setup.real_dice else []
    return {
        **money_and_position,
        "seq": standing.seq,
        "betting_open": table.betting_open,
        "over": table.over,
        "round": len(history.rounds) + 1,
        "turn": table.box.circuits + 1,
        "wins": table.box.wins,
        "outs": table.box.outs,
        "seats": [_seat(live, name, name in present) for name in table.ledger.purses],
        "bets": _bets(table),
        "offers": _offers(table),
        **_prospects(table),
        **_timing(live, standing),
        "dice": thrown and thrown.faces,
        "last_round": _last_round(history.rounds[-1], table.rules) if history.rounds else None,
        "repeat": [{"player": player, "move": words} for player, words in repeat],
        "reckoning": _reckoning(live) if live.finished else None,
        "rematch": standing.rematch,
        "shake": _shake(live) if isinstance(live, ShakenGame) else None,
    }


def legal(moves: Iterable[LegalMove]) -> list[Json]:
    """Legal moves, each with only the keys that it has."""
    return [
        {"move": each.move}
        if each.step is None
        else {key: getattr(each, key) for key in LegalMove.__match_args__}
        for each in moves
    ]


def winnings(live: LiveGame) -> Json:
    """The purses over the game, at evenly spaced rounds and the latest."""
    rounds = live.history.rounds
    stride = len(rounds) // (_CHART_POINTS - 2) + 1
    numbers = sorted({*range(0, len(rounds), stride), len(rounds)})
    ledger = live.table.ledger
    if rounds:
        first = rounds[0]
        opening = {name: purse - first.gains.get(name, 0) for name, purse in first.purses.items()}
    else:
        opening = {name: ledger.worth(name) for name in ledger.purses}
    points = [rounds[number - 1].purses if number else opening for number in numbers]
    names = dict.fromkeys(name for point in points for name in point)
    return {"rounds": numbers, "purses": {n: [point.get(n) for point in points] for n in names}}


def _seat(live: LiveGame, name: str, present: bool) -> Json:
    bot = live.bots.get(name)
    offered = [] if bot else live.legal(name)
    advice = advise(live, name, offered) if offered else None
    return {
        "name": name,
        "purse": live.table.ledger.purses[name],
        "net": live.table.ledger.net(name),
        "bot": bot and bot.character.name,
        "present": present or bot is not None,
        "inside": name in live.flow.inside,
        "legal": legal(offered),
        "advice": advice and {"words": advice.words, "about": advice.about},
    }


def _shake(live: ShakenGame) -> Json:
    shake = live.shake
    return {
        "attempt": live.attempt,
        "commitments": live.commitments,
        "pinned": bool(shake.pinned),
        "verdict": {"caller": shake.caller} if shake.sealed else None,
        "lost": shake.lost,
        "missed": shake.missed,
        "benched": shake.benched,
    }


def _bets(table: Table) -> list[Json]:
    bets = table.bets
    return [
        {"player": player, "kind": kind, "amount": amount, "wins": wins.get(player, 0)}
        for kind, amounts, gains, won in (
            ("stake", bets.stakes, stake_gains, True),
            ("cover", bets.covers, stake_gains, False),
            ("raise", bets.raises, raise_gains, True),
            ("raise-cover", bets.raise_covers, raise_gains, False),
        )
        if amounts
        for wins in [gains(table, won)]
        for player, amount in amounts.items()
    ]


def _offers(table: Table) -> list[Json]:
    return [
        {"number": bet.number, **plain(bet.offer), "taker": bet.taker}
        | {"words": terms(bet.offer, table.rules)}
        for bet in table.side_bets.in_order()
    ]


def _prospects(table: Table) -> Json:
    title, wins, losses, otherwise = outlook(table)
    chance = caster_chance(table.rules, table.position)
    near = chance.limit_denominator(_LARGEST_FAIR_TERM)
    on, against = near.numerator, near.denominator - near.numerator
    may_raise = table.position.chance is not None and table.rules.odds != "none"
    return {
        "outlook": {"title": title, "wins": wins, "losses": losses, "otherwise": otherwise},
        "price": priced(table.rules, table.position) if may_raise else None,
        "fair": {"win": [on, against], "lose": [against, on]},
    }


def _timing(live: LiveGame, standing: Standing) -> Json:
    agenda, playing = live.agenda, not live.finished
    closes = live.flow.asked_at + live.pace.betting
    return {
        "now": live.clock(),
        "awaited": agenda.awaited() if playing else [],
        "turn_timer": standing.turn_timer,
        "deadline": agenda.deadline() if playing else None,
        "betting_until": closes if playing and closes < inf and agenda.undecided() else None,
        "lands_at": live.flow.lands_at,
    }


def _last_round(ended: RoundEnded, rules: Rules) -> Json:
    why = ending(ended.reason, Position(ended.main, ended.chance), ended.total)
    return {"caster": ended.caster, "won": ended.won, "why": why, "call": call(ended, rules)}


def _reckoning(live: LiveGame) -> Json:
    reckoning = reckon(live.history, live.setup)
    return {
        "headline": reckoning.headline(),
        "nets": reckoning.nets,
        "house": reckoning.house,
        "highlights": reckoning.highlights(),
        "settlement": reckoning.settlement(),
    }

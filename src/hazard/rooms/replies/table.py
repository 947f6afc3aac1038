"""A table as it stands. The page holds no rules, so all that it shows is worked out here."""

from collections.abc import Collection, Mapping
from math import inf
from typing import TypedDict

from hazard.core.dice import FAIR
from hazard.core.events import RoundEnded
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.live.game import LiveGame
from hazard.live.outlook import BetKind, bets_on_table, outlook
from hazard.live.repeat import repeat_bets
from hazard.play.setup import DiceKind
from hazard.rooms.replies.ending import Reckoning, ending_of
from hazard.rooms.replies.events import OfferJson, TableEvent, offer_json
from hazard.rooms.replies.odds import fair_odds
from hazard.rooms.replies.rules import DescribedRules, Price, described, priced
from hazard.rooms.replies.seats import Legal, Seat, seat
from hazard.rooms.replies.shaking import ShakeState, shake_state
from hazard.rooms.room_state import RoomState
from hazard.text.calls import call, ending, terms
from hazard.text.summary import RoundSummary, TableSummary, table_summary


class About(TypedDict):
    """What never changes at a table. `ways` says how many of the 36 throws show each total."""

    id: str
    rules: DescribedRules
    dice: DiceKind
    purse: int
    ways: Mapping[int, int]
    turns: int | None
    target: int | None


class Bet(TypedDict):
    """A bet on the round itself, and what it wins if it comes off."""

    player: str
    kind: BetKind
    amount: int
    wins: int
    backs_caster: bool


class SideBet(OfferJson):
    """An offer, and whoever has taken it."""

    number: int
    taker: str | None
    words: str


class Outlook(TypedDict):
    """The position in words, the totals that win and lose next, and what any other does."""

    title: str
    wins: list[int]
    losses: list[int]
    otherwise: str


class FairOdds(TypedDict):
    """What the maker and the taker of a side bet on the round should put up, near enough."""

    win: tuple[int, int]
    lose: tuple[int, int]


class LastRound(TypedDict):
    """How the last round ended."""

    caster: str
    won: bool
    why: str
    call: str


class PlayerMove(TypedDict):
    """A move, and whose it is."""

    player: str
    move: str


class Timing(TypedDict):
    """Who is waited for, and until when. Times are in seconds by the clock that says `now`."""

    now: float
    awaited: list[str]
    turn_timer: int
    deadline: float | None
    betting_until: float | None
    lands_at: float | None
    order: list[str]
    host_throws: bool


class State(TableSummary, Timing):
    """The table now. None of it is secret, so everyone is sent the same."""

    seq: int
    betting_open: bool
    over: bool
    round: int
    turn: int
    wins: int
    outs: int
    seats: list[Seat]
    bets: list[Bet]
    offers: list[SideBet]
    outlook: Outlook
    price: Price | None
    fair: FairOdds
    dice: tuple[int, int] | None
    last_round: LastRound | None
    repeat: list[PlayerMove]
    host_may_undo: bool
    reckoning: Reckoning | None
    rematch: str | None
    shake: ShakeState | None


class ForToken(TypedDict, total=False):
    """What is told only to a request with a token."""

    legal: list[Legal]


class TableReply(State, ForToken):
    """The state, the set-up and the latest events and rounds."""

    about: About
    log: list[TableEvent]
    rounds: list[RoundSummary]


def about(table_id: str, live: LiveGame) -> About:
    """A table's rules and set-up."""
    return {
        "id": table_id,
        "rules": described(live.table.rules),
        "dice": live.setup.dice,
        "purse": live.buy_in,
        "ways": FAIR.ways,
        "turns": live.setup.turns,
        "target": live.setup.target,
    }


def state(live: LiveGame, room: RoomState, present: Collection[str]) -> State:
    """A table's state, given the players who are `present`."""
    table, history, thrown = live.table, live.history, live.history.last_throw
    title, wins, losses, otherwise = outlook(table)
    on, against = fair_odds(table, "win", [])
    may_raise = table.position.chance is not None and table.rules.odds != "none"
    repeat = repeat_bets(live) if live.setup.dice == "real" else []
    return {
        **table_summary(table),
        **_timing(live, room),
        "seq": room.seq,
        "betting_open": table.betting_open,
        "over": table.over,
        "round": len(history.rounds) + 1,
        "turn": table.box.circuits + 1,
        "wins": table.box.wins,
        "outs": table.box.outs,
        "seats": [seat(live, name, name in present) for name in table.ledger.purses],
        "bets": _bets(table),
        "offers": _offers(table),
        "outlook": {"title": title, "wins": wins, "losses": losses, "otherwise": otherwise},
        "price": priced(table.rules, table.position) if may_raise else None,
        "fair": {"win": (on, against), "lose": (against, on)},
        "dice": thrown.faces if thrown else None,
        "last_round": _last_round(history.rounds[-1], table.rules) if history.rounds else None,
        "repeat": [{"player": player, "move": words} for player, words in repeat],
        "host_may_undo": not room.rematch and live.undoable(None),
        "reckoning": ending_of(live) if live.finished else None,
        "rematch": room.rematch,
        "shake": shake_state(live.shaker, live.flow.shake) if live.shaker else None,
    }


def _bets(table: Table) -> list[Bet]:
    return [
        {"player": player, "kind": kind, "amount": amount, "wins": wins, "backs_caster": backs}
        for player, kind, amount, wins, backs in bets_on_table(table)
    ]


def _offers(table: Table) -> list[SideBet]:
    return [
        {
            **offer_json(bet.offer),
            "number": bet.number,
            "taker": bet.taker,
            "words": terms(bet.offer, table.rules),
        }
        for bet in table.side_bets.in_order()
    ]


def _timing(live: LiveGame, room: RoomState) -> Timing:
    agenda, playing = live.agenda, not live.finished
    awaited, closes = agenda.awaited() if playing else [], live.flow.asked_at + live.pace.betting
    return {
        "now": live.clock(),
        "awaited": awaited,
        "turn_timer": room.turn_timer,
        "deadline": agenda.deadline() if playing else None,
        "betting_until": closes if playing and closes < inf and agenda.undecided() else None,
        "lands_at": live.flow.lands_at,
        "order": agenda.order(awaited),
        "host_throws": playing and agenda.wants_real_dice(awaited),
    }


def _last_round(ended: RoundEnded, rules: Rules) -> LastRound:
    why = ending(ended.reason, Position(ended.main, ended.chance), ended.total)
    return {"caster": ended.caster, "won": ended.won, "why": why, "call": call(ended, rules)}

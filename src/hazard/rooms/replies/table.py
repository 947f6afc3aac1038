"""A table as it stands. The page holds no rules, so all that it shows is worked out here."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple, TypedDict

from hazard.core.dice import FAIR
from hazard.core.errors import IllegalMoveError
from hazard.core.round import Position
from hazard.core.table import Table
from hazard.live.game import LiveGame
from hazard.match.actions import Answer
from hazard.match.challenges import find_challenge
from hazard.match.outlook import Bet, Exposure, Outlook, bets_on_table, exposures, outlook
from hazard.match.pots import split_warning
from hazard.match.repeat import Repeated, repeat_bets
from hazard.match.undo import undoable
from hazard.records.calls import call, ending, terms
from hazard.records.history import History
from hazard.records.notation import spell
from hazard.records.setup import DiceKind
from hazard.records.summary import RoundSummary, TableSummary, table_summary
from hazard.rooms.replies.challenges import Listed, Progress, listed, progress
from hazard.rooms.replies.ending import Reckoning, ending_of
from hazard.rooms.replies.events import OfferJson, TableEvent, offer_json
from hazard.rooms.replies.odds import fair_odds
from hazard.rooms.replies.rules import DescribedRules, Price, described, priced
from hazard.rooms.replies.seats import Legal, Seat, seat
from hazard.rooms.replies.shaking import ShakeState, shake_state
from hazard.rooms.room_state import RoomState


class Attendance(NamedTuple):
    """Who is present, whose seat has the host's powers, and whether the table's clocks run."""

    present: frozenset[str]
    host: str | None
    attended: bool


class About(TypedDict):
    """What never changes at a table. `ways` says how many of the 36 throws show each total."""

    id: str
    rules: DescribedRules
    dice: DiceKind
    purse: int
    ways: Mapping[int, int]
    turns: int | None
    target: int | None
    rounds: int | None
    rebuy: bool
    challenge: Listed | None


class SideBet(OfferJson):
    """An offer, and whoever has taken it."""

    number: int
    taker: str | None
    words: str


class FairOdds(TypedDict):
    """What the maker and the taker of a side bet on the round should put up, near enough."""

    win: tuple[int, int]
    lose: tuple[int, int]


class LastRound(TypedDict):
    """How the last round ended. `results` count side bets and the fee."""

    caster: str
    won: bool
    why: str
    call: str
    results: dict[str, int]


class PlayerMove(TypedDict):
    """A move, and whose it is."""

    player: str
    move: str


class Undoable(TypedDict):
    """What an undo would take back. The host may ask for it, and so may any `player`."""

    player: str | None
    words: str


class Turn(TypedDict):
    """Who is waited for, and until when. Times are in seconds by the clock that says `now`.

    `countdown` is when the time of those `awaited` runs out, if any clock is running for them.
    `question` is the number of a bot's offer that they have been asked to take.
    """

    now: float
    awaited: list[str]
    turn_timer: int
    deadline: float | None
    betting_until: float | None
    lands_at: float | None
    countdown: float | None
    clock_started: bool
    quiet_until: float
    question: int | None
    may_hurry: bool
    order: list[str]
    host_throws: bool


class State(TableSummary, Turn):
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
    undo: Undoable | None
    warning: str | None
    host: str | None
    reopened: int
    challenge: Progress | None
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
        "dice": live.match.setup.dice,
        "purse": live.match.buy_in(),
        "ways": FAIR.ways,
        "turns": live.match.setup.turns,
        "target": live.match.setup.target,
        "rounds": live.match.setup.rounds,
        "rebuy": live.match.setup.rebuy,
        "challenge": listed(find_challenge(name)) if (name := live.match.setup.challenge) else None,
    }


def state(live: LiveGame, room: RoomState, attendance: Attendance) -> State:
    """A table's state."""
    table, history, thrown = live.table, live.history, live.history.last_throw
    on, against = fair_odds(table, "win", [])
    may_raise = table.position.chance is not None and table.rules.odds != "none"
    exposed = exposures(table)
    return {
        **table_summary(table),
        **_turn(live, room, attendance.attended),
        "seq": room.seq,
        "betting_open": table.betting_open,
        "over": table.over,
        "round": len(history.rounds) + 1,
        "turn": table.box.circuits + 1,
        "wins": table.box.wins,
        "outs": table.box.outs,
        "seats": [
            seat(live, name, name in attendance.present, exposed.get(name, Exposure()))
            for name in table.ledger.purses
        ],
        "bets": bets_on_table(table),
        "offers": _offers(table),
        "outlook": outlook(table),
        "price": priced(table.rules, table.position) if may_raise else None,
        "fair": {"win": (on, against), "lose": (against, on)},
        "dice": thrown.faces if thrown else None,
        "last_round": _last_round(history) if history.rounds else None,
        "repeat": [
            {"player": each.player, "move": _words(each)}
            for each in repeat_bets(live.match, table.ledger.purses)
        ],
        "undo": None if room.rematch else _undo(live),
        "warning": split_warning(table),
        "host": attendance.host,
        "reopened": room.reopened,
        "challenge": progress(live),
        "reckoning": ending_of(live) if live.match.finished else None,
        "rematch": room.rematch,
        "shake": shake_state(live.shaker, live.clocks.shake) if live.shaker else None,
    }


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


def _words(repeated: Repeated) -> str:
    return repeated.words if isinstance(repeated, Answer) else spell(repeated)


def _undo(live: LiveGame) -> Undoable | None:
    match = live.match
    if live.clocks.lands_at is not None or match.setup.challenge or match.setup.stopped:
        return None
    try:
        player, words, _ = undoable(match)
    except IllegalMoveError:
        return None
    return {"player": None if match.finished else player, "words": words}


def _turn(live: LiveGame, room: RoomState, attended: bool) -> Turn:
    times, playing = live.scheduler, not live.match.finished
    awaited, closes = times.awaited() if playing else [], live.clocks.asked_at + live.pace.betting
    deadline = times.deadline() if playing else None
    is_undecided = any(name not in live.match.bots for name in times.turn.undecided)
    betting_until = closes if playing and closes < inf and is_undecided else None
    question = times.turn.question if playing and times.is_asking else None
    countdown = deadline
    if live.table.caster not in awaited:
        countdown = closes if awaited and (closes := times.answers_close_at()) < inf else None
    return {
        "now": live.clock(),
        "awaited": awaited,
        "turn_timer": room.turn_timer,
        "deadline": deadline,
        "betting_until": betting_until,
        "countdown": countdown if attended else None,
        "clock_started": live.clocks.started,
        "lands_at": live.clocks.lands_at,
        "quiet_until": live.clocks.quiet_until,
        "question": question.number if question else None,
        "may_hurry": live.may_hurry,
        "order": times.order(awaited),
        "host_throws": playing and times.wants_real_dice(awaited),
    }


def _last_round(history: History) -> LastRound:
    ended = history.rounds[-1]
    return {
        "caster": ended.caster,
        "won": ended.won,
        "why": ending(ended.reason, Position(ended.main, ended.chance), ended.total),
        "call": call(ended, history.rules),
        "results": history.accounts.last_results(),
    }

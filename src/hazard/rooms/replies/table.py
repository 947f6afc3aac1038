"""A table as it stands. The page holds no rules, so all that it shows is worked out here."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple, TypedDict

from hazard.core.dice import FAIR
from hazard.core.round import Position
from hazard.core.table import Table
from hazard.live.actions import Answer
from hazard.live.challenges import find_challenge
from hazard.live.game import LiveGame
from hazard.live.outlook import Bet, Exposure, Outlook, bets_on_table, exposures, outlook
from hazard.live.repeat import Repeated
from hazard.play.history import History
from hazard.play.pots import split_warning
from hazard.play.setup import DiceKind
from hazard.rooms.replies.challenges import Listed, Progress, listed, progress
from hazard.rooms.replies.ending import Reckoning, ending_of
from hazard.rooms.replies.events import OfferJson, TableEvent, offer_json
from hazard.rooms.replies.odds import fair_odds
from hazard.rooms.replies.rules import DescribedRules, Price, described, priced
from hazard.rooms.replies.seats import Legal, Seat, seat
from hazard.rooms.replies.shaking import ShakeState, shake_state
from hazard.rooms.room_state import RoomState
from hazard.text.calls import call, ending, terms
from hazard.text.notation import spell
from hazard.text.summary import RoundSummary, TableSummary, table_summary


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
        "dice": live.setup.dice,
        "purse": live.buy_in,
        "ways": FAIR.ways,
        "turns": live.setup.turns,
        "target": live.setup.target,
        "rounds": live.setup.rounds,
        "rebuy": live.setup.rebuy,
        "challenge": listed(find_challenge(name)) if (name := live.setup.challenge) else None,
    }


def state(live: LiveGame, room: RoomState, attendance: Attendance) -> State:
    """A table's state."""
    table, history, thrown = live.table, live.history, live.history.last_throw
    on, against = fair_odds(table, "win", [])
    may_raise = table.position.chance is not None and table.rules.odds != "none"
    exposed, undo = exposures(table), None if room.rematch else live.undoable()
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
            for each in live.repeatable(table.ledger.purses)
        ],
        "undo": {"player": undo.player, "words": undo.words} if undo else None,
        "warning": split_warning(table),
        "host": attendance.host,
        "reopened": room.reopened,
        "challenge": progress(live),
        "reckoning": ending_of(live) if live.finished else None,
        "rematch": room.rematch,
        "shake": shake_state(live.shaker, live.flow.shake) if live.shaker else None,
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
    if isinstance(repeated, Answer):
        return "in" if repeated.is_in else "out"
    return spell(repeated)


def _turn(live: LiveGame, room: RoomState, attended: bool) -> Turn:
    agenda, playing = live.agenda, not live.finished
    awaited, closes = agenda.awaited() if playing else [], live.flow.asked_at + live.pace.betting
    deadline = agenda.deadline() if playing else None
    betting_until = closes if playing and closes < inf and agenda.undecided() else None
    asked = playing and not agenda.undecided_here() and agenda.asked()
    countdown = deadline if live.table.caster in awaited else betting_until if awaited else None
    if asked and live.pace.offer < inf:
        countdown = agenda.offer_lapses_at()
    return {
        "now": live.clock(),
        "awaited": awaited,
        "turn_timer": room.turn_timer,
        "deadline": deadline,
        "betting_until": betting_until,
        "countdown": countdown if attended else None,
        "clock_started": live.flow.started,
        "lands_at": live.flow.lands_at,
        "quiet_until": live.flow.quiet_until,
        "question": live.flow.question if asked else None,
        "may_hurry": live.may_hurry,
        "order": agenda.order(awaited),
        "host_throws": playing and agenda.wants_real_dice(awaited),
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

"""A table as it stands. The page holds no rules, so all that it shows is worked out here."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple, NotRequired, TypedDict

from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Offer
from hazard.core.odds import Odds, price
from hazard.core.round import Position
from hazard.live.game import LiveGame
from hazard.match import always_in
from hazard.match.actions import Answer
from hazard.match.bets import Bet, bets_on
from hazard.match.challenge_words import how_to_play
from hazard.match.challenges import Challenge, find_challenge
from hazard.match.endings import goal_words, why_it_ended
from hazard.match.outlook import Outlook, outlook
from hazard.match.pots import split_warning
from hazard.match.reckoning import Reckoning, reckon
from hazard.match.repeat import Repeated, repeat_bets
from hazard.match.undo import undoable
from hazard.records.calls import call, ending, terms
from hazard.records.history import History
from hazard.records.money import unbroken
from hazard.records.notation import spell
from hazard.records.setup import DiceKind
from hazard.records.summary import RoundSummary, TableSummary, round_summary, table_summary
from hazard.rooms.replies.challenges import Progress, progress
from hazard.rooms.replies.encoding import sent_as
from hazard.rooms.replies.events import TableEvent, of_steps
from hazard.rooms.replies.rules import DescribedRules, described
from hazard.rooms.replies.seats import Holding, Legal, Seat, seat
from hazard.rooms.replies.shaking import ShakeState, shake_state
from hazard.rooms.room_state import RoomState

_LATEST_ROUNDS = 100


def _headline(reckoning: Reckoning) -> str:
    return unbroken(reckoning.headline())


def _settlement(reckoning: Reckoning) -> list[str]:
    return [unbroken(payment) for payment in reckoning.settlement()]


sent_as("Bet", Bet, "player", "kind", "amount", "backs_caster", wins="to_win")
sent_as(
    "Reckoning",
    Reckoning,
    "nets",
    "bought",
    "house",
    headline=_headline,
    highlights=Reckoning.highlights,
    settlement=_settlement,
)


class Attendance(NamedTuple):
    """Who is present, whose seat has the host's powers, and whether the table's clocks run."""

    present: frozenset[str]
    host: str | None
    attended: bool


class About(TypedDict):
    """What never changes at a table."""

    id: str
    rules: DescribedRules
    dice: DiceKind
    purse: int
    turns: int | None
    target: int | None
    rounds: int | None
    rebuy: bool
    always_in: bool
    lesson: bool
    goal: str
    challenge: Challenge | None


@dataclass(frozen=True, slots=True)
class SideBet:
    """An offer, and whoever has taken it."""

    flat: Offer
    number: int
    taker: str | None
    words: str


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


class Standing(TableSummary):
    """The part of a state that follows from the record alone."""

    betting_open: bool
    over: bool
    round: int
    turn: int
    wins: int
    outs: int
    bets: list[Bet]
    offers: list[SideBet]
    outlook: Outlook
    price: Odds | None
    dice: tuple[int, int] | None
    last_round: LastRound | None
    repeat: list[PlayerMove]
    warning: str | None
    challenge: Progress | None
    reckoning: Reckoning | None
    why_ended: str


class State(Standing):
    """The table now. None of it is secret, so everyone is sent the same.

    Times are in seconds by the clock that says `now`. `countdown` is when the time of those
    `awaited` runs out, if any clock is running for them. `question` is the number of a bot's offer
    that they have been asked to take.
    """

    now: float
    awaited: list[str]
    turn_timer: int
    lands_at: float | None
    countdown: float | None
    clock_started: bool
    quiet_until: float
    question: int | None
    may_hurry: bool
    order: list[str]
    host_throws: bool
    seq: int
    money_seq: int
    odds_seq: int
    seats: list[Seat]
    undo: Undoable | None
    host: str | None
    reopened: int
    rematch: str | None
    shake: ShakeState | None


class TableReply(State):
    """The state, the set-up, the latest events and rounds and, for a token, its `legal` moves."""

    about: About
    log: list[TableEvent]
    rounds: list[RoundSummary]
    legal: NotRequired[list[Legal]]


def about(table_id: str, live: LiveGame) -> About:
    """A table's rules and set-up."""
    setup, rules = live.match.setup, described(live.table.rules)
    if setup.challenge:  # Its house rules are only the means of keeping the box with one player.
        rules |= {"changes": "", "sections": how_to_play(live.table.rules, setup)}
    elif setup.always_in:
        rules |= {"changes": "", "sections": always_in.how_to_play(live.match)}
    return {
        "id": table_id,
        "rules": rules,
        "dice": setup.dice,
        "purse": live.match.buy_in(),
        "turns": setup.turns,
        "target": setup.target,
        "rounds": setup.rounds,
        "rebuy": setup.rebuy,
        "always_in": setup.always_in,
        "lesson": setup.lesson,
        "goal": goal_words(live.match),
        "challenge": find_challenge(setup.challenge) if setup.challenge else None,
    }


def table_reply(table_id: str, live: LiveGame, now: State) -> TableReply:
    """All that a client with no socket needs."""
    rounds = [round_summary(ended) for ended in live.history.rounds[-_LATEST_ROUNDS:]]
    log = of_steps(live.history.recent)
    return {**now, "about": about(table_id, live), "log": log, "rounds": rounds}  # type: ignore[typeddict-item]


def state(
    live: LiveGame, game: Standing, held: list[Holding], room: RoomState, attendance: Attendance
) -> State:
    """A table's state, given what follows from its record."""
    times, playing = live.scheduler, not live.match.finished
    awaited = times.awaited() if playing else []
    question = times.turn.question if playing and times.is_asking else None
    countdown = None
    if attendance.attended and awaited:
        countdown = times.deadline() if live.table.caster in awaited else times.answers_close_at()
    return {
        **game,
        "now": live.clock(),
        "awaited": awaited,
        "turn_timer": room.turn_timer,
        "countdown": None if countdown == inf else countdown,
        "clock_started": live.clocks.started,
        "lands_at": live.clocks.lands_at,
        "quiet_until": live.clocks.quiet_until,
        "question": question.number if question else None,
        "may_hurry": live.may_hurry,
        "order": times.order(awaited),
        "host_throws": playing and times.wants_real_dice(awaited),
        "seq": room.seq,
        "money_seq": room.money_seq,
        "odds_seq": room.odds_seq,
        "seats": [seat(live, each, attendance.present) for each in held],
        "undo": None if room.rematch else _undo(live),
        "host": attendance.host,
        "reopened": room.reopened,
        "rematch": room.rematch,
        "shake": shake_state(live.shaker, live.clocks.shake) if live.shaker else None,
    }


def standing(live: LiveGame) -> Standing:
    """All of a state that stays as it is while dice fly, and people come and go."""
    table, history, thrown = live.table, live.history, live.history.last_throw
    may_raise = table.position.chance is not None and table.rules.odds != "none"
    return {
        **table_summary(table),
        "betting_open": table.betting_open,
        "over": table.over,
        "round": len(history.rounds) + 1,
        "turn": table.box.circuits + 1,
        "wins": table.box.wins,
        "outs": table.box.outs,
        "bets": bets_on(table),
        "offers": [
            SideBet(bet.offer, bet.number, bet.taker, terms(bet.offer, table.rules))
            for bet in table.side_bets.in_order()
        ],
        "outlook": outlook(table),
        "price": price(table.rules, table.position) if may_raise else None,
        "dice": thrown.faces if thrown else None,
        "last_round": _last_round(history) if history.rounds else None,
        "repeat": [
            {"player": each.player, "move": _words(each)}
            for each in repeat_bets(live.match, table.ledger.purses)
        ],
        "warning": split_warning(table),
        "challenge": progress(live),
        "reckoning": reckon(history, live.match.setup) if live.match.finished else None,
        "why_ended": why_it_ended(live.match),
    }


def _words(repeated: Repeated) -> str:
    return repeated.words if isinstance(repeated, Answer) else spell(repeated)


def _undo(live: LiveGame) -> Undoable | None:
    match = live.match
    is_barred = match.setup.challenge or match.setup.is_guided or match.setup.stopped
    if live.clocks.lands_at is not None or is_barred:
        return None
    try:
        player, words, _ = undoable(match)
    except IllegalMoveError:
        return None
    return {"player": None if match.finished else player, "words": words}


def _last_round(history: History) -> LastRound:
    ended = history.rounds[-1]
    return {
        "caster": ended.caster,
        "won": ended.won,
        "why": ending(ended.reason, Position(ended.main, ended.chance), ended.total),
        "call": call(ended, history.rules),
        "results": history.accounts.last_results(),
    }

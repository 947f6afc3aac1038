"""Opening a table, and ending and replaying its game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Annotated, Any

from hazard.core.errors import HazardError, IllegalMoveError, RulesError
from hazard.core.rules import Rules
from hazard.live.pacing import restarted
from hazard.live.timing import Clocks, TimedChange
from hazard.match.actions import Stop
from hazard.match.challenges import day_of, find_challenge
from hazard.match.match import Match
from hazard.match.new_game import empty_table, lesson_game, same_again
from hazard.records.history import History
from hazard.records.record import Note
from hazard.records.settings import with_value
from hazard.records.setup import DiceKind, Setup
from hazard.rooms.errors import NoTableError, TokenError
from hazard.rooms.inputs import Amount, Seconds, Valid
from hazard.rooms.limits import TURN_TIMER
from hazard.rooms.lobby import Lobby
from hazard.rooms.replies.challenges import Challenges, challenges
from hazard.rooms.replies.encoding import to_json
from hazard.rooms.replies.results import Opened, Reopened, Saved, TableId
from hazard.rooms.room import Room
from hazard.rooms.room_state import RoomState, dump_state
from hazard.rooms.seat_tokens import Seating
from hazard.rooms.store import StoredTable
from hazard.rooms.tokens import key_of, new_table_id, new_token


async def open_table(
    lobby: Lobby,
    *,
    rules: str = "english",
    set: Annotated[dict[str, Any] | None, Valid(examples=[{"box_fee": 0}])] = None,
    dice: DiceKind = "box",
    purse: Amount | None = None,
    turns: Amount | None = None,
    target: Amount | None = None,
    rounds: Amount | None = None,
    rebuy: bool = True,
    rising_stake: Amount | None = None,
    always_in: bool = False,
    turn_timer: Seconds = TURN_TIMER,
) -> Opened:
    """Open a table. Without `turns`, `rounds` or `target` the game is open-ended."""
    setup = Setup(
        dice=dice,
        buy_in=purse,
        turns=turns,
        target=target,
        rounds=rounds,
        rebuy=rebuy,
        rising_stake=rising_stake,
        always_in=always_in,
    )
    chosen = _rules(rules, set)
    try:
        history = empty_table(chosen, setup)
    except IllegalMoveError as error:
        raise RulesError(error.code, error.message) from error
    return await open_game(lobby, history, turn_timer, Seating())


async def open_lesson(
    lobby: Lobby, *, rules: str = "english", set: dict[str, Any] | None = None
) -> Reopened:
    """Open a table for the first lesson in these rules, with the learner seated as `You`."""
    return await open_record(lobby, lesson_game(_rules(rules, set)))


async def list_challenges(lobby: Lobby, day: date | None = None) -> Callable[[], Challenges]:
    """The standing challenges, and that of a `day`, by default today."""
    return partial(challenges, _near_today(lobby, day))


async def open_challenge(lobby: Lobby, name: str, retry: bool = False) -> Opened:
    """Open a table for a challenge. Whoever sits at it plays, as a `retry` if they have before."""
    _near_today(lobby, day_of(name))
    challenge = find_challenge(name)
    setup = replace(challenge.setup, retry=retry)
    return await open_game(lobby, empty_table(challenge.rules, setup), 0, Seating())


async def open_record(lobby: Lobby, history: History) -> Reopened:
    """Open a table that carries on a game, for one device to hold every seat."""
    seating, tokens = seating_for_one_device(history)
    return {**await open_game(lobby, history, 0, seating), "seats": tokens}


def seating_for_one_device(history: History) -> tuple[Seating, dict[str, str]]:
    """Seats for all the people in a game, and their new tokens by name."""
    tokens = {name: new_token() for name in Match(history).people}
    return Seating({key_of(token): name for name, token in tokens.items()}), tokens


async def set_turn_timer(room: Room, key: str, turn_timer: Seconds, start: bool = True) -> Saved:
    """The host changes the turn timer. Unless `start` is false, it runs even before a stake."""
    async with room.locked():
        room.require_host(key)
        if turn_timer and room.live.match.setup.challenge:
            raise IllegalMoveError("not-in-a-challenge", "a challenge has no turn timer")
        clocks, now = room.live.clocks, room.live.clock()
        clocks = replace(clocks, turn_began=now, asked_at=now, started=clocks.started or start)
        await room.commit(TimedChange(clocks=clocks), replace(room.state, turn_timer=turn_timer))
        return {"seq": room.state.seq}


async def end(room: Room, key: str) -> Saved:
    """The host ends the game as it stands."""
    async with room.locked():
        room.require_host(key)
        await room.commit(room.plan(Stop()))
        return {"seq": room.state.seq}


async def rematch(lobby: Lobby, room: Room, key: str = "") -> TableId:
    """The table that follows a finished game, where the same tokens work.

    It is the latest in the line of rematches. If that is over too, a new one is opened from the
    last game that the token was good for. A watcher, who has no token, can only follow.
    """
    if key:
        room.holder(key)
    if not room.live.match.finished:
        raise IllegalMoveError("not-finished", "a rematch must wait for the game to end")
    latest, own, spent = room, room, room.state.rematch
    with suppress(NoTableError):  # A game that was deleted ends the line.
        while latest.state.rematch:
            latest = await lobby.room(latest.state.rematch)
            if key in latest.keys:
                own, spent = latest, latest.state.rematch
    if not latest.live.match.finished:
        return {"id": latest.id}
    if not key:
        raise TokenError("bad-token", "no rematch is in play, and only a player can call one")
    async with own.locked():
        live, state = own.live, own.state
        # Meanwhile a friend may have opened it, or the host have undone the ending.
        if state.rematch == spent and live.match.finished:
            history, seating = same_again(live.match), state.seating.for_rematch()
            table = new_table(history, own.opened_by, state.turn_timer, seating, live.clock())
            await own.commit(live.no_change(), replace(state, rematch=table.id), rematch=table)
        return {"id": own.state.rematch or own.id}


async def open_game(lobby: Lobby, history: History, turn_timer: int, seating: Seating) -> Opened:
    """Save a game as a new table, with a new token for its host."""
    token = new_token()
    table = new_table(history, key_of(token), turn_timer, seating, lobby.clock.now())
    await lobby.store.create(table)
    return {"id": table.id, "host_token": token}


def _rules(name: str, settings: dict[str, Any] | None) -> Rules:
    chosen = Rules.named(name)
    for key, value in (settings or {}).items():
        chosen = with_value(chosen, key, value)
    return chosen


def _near_today(lobby: Lobby, day: date | None) -> date:
    """A day's challenge must be solved to be found, so only a few days' are on offer."""
    today = date.fromtimestamp(lobby.clock.now())
    if day and abs((day - today).days) > 2:
        raise HazardError("unknown-challenge", f"the challenge of {day} is not on offer today")
    return day or today


def new_table(
    history: History,
    host_key: str,
    turn_timer: int,
    seating: Seating,
    now: float,
    table_id: str = "",
) -> StoredTable:
    """A game as a table that is yet to be saved, by default under a new id."""
    table_id = table_id or new_table_id()
    if Setup.of(history.entries).dice == "shaken":
        history.enter(Note("table", table_id))
    saved = RoomState(turn_timer=turn_timer, seating=seating, saved_at=now)
    state = to_json(dump_state(saved, restarted(Clocks(), now)))
    return StoredTable(table_id, host_key, history, state, seating.names)

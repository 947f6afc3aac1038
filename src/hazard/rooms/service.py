"""Everything that a client can ask of the tables, one method for each request."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from datetime import date
from functools import partial
from typing import cast

from hazard.core.errors import HazardError, IllegalMoveError, NotationError, RulesError
from hazard.core.moves import Proposition
from hazard.core.rules import Rules
from hazard.exact import RoundOdds
from hazard.live.pacing import restarted
from hazard.live.planning import plan
from hazard.live.timing import Clocks, Pace, TimedChange
from hazard.match.actions import SeatBot, Stop
from hazard.match.challenges import day_of, find_challenge
from hazard.match.match import Match
from hazard.match.new_game import empty_table, same_again
from hazard.match.parsing import parse_action
from hazard.match.remarks import warning
from hazard.records.history import History
from hazard.records.money import show_refusal
from hazard.records.record import Note
from hazard.records.settings import with_value
from hazard.records.setup import Setup
from hazard.records.summary import round_summary
from hazard.rooms import taking_seats
from hazard.rooms.clock import Clock
from hazard.rooms.connection import Connection
from hazard.rooms.errors import FloodError, NoTableError, TokenError
from hazard.rooms.limits import Limits, Throttle
from hazard.rooms.lobby import Lobby
from hazard.rooms.replies.challenges import Challenges, challenges
from hazard.rooms.replies.chart import Winnings, winnings
from hazard.rooms.replies.messages import Encoder, to_json
from hazard.rooms.replies.odds import TableOdds, Terms, of_table, terms
from hazard.rooms.replies.record import record_text
from hazard.rooms.replies.results import (
    Moved,
    Named,
    Opened,
    Preview,
    Refusal,
    Reopened,
    Saved,
    SeatCode,
    Seated,
    TableId,
)
from hazard.rooms.replies.review import ReviewReply
from hazard.rooms.replies.seats import legal_json
from hazard.rooms.replies.shaking import PastProof, past_proof
from hazard.rooms.replies.table import ForToken, TableReply
from hazard.rooms.replies.trial import Trial, play_trial
from hazard.rooms.requests import MoveRequest
from hazard.rooms.room import Room
from hazard.rooms.room_state import RoomState, dump_state
from hazard.rooms.seat_tokens import Seating
from hazard.rooms.steps import Steps, one_step
from hazard.rooms.store import Store, StoredTable
from hazard.rooms.tokens import key_of, new_table_id, new_token

_LATEST_ROUNDS = 100


class Service:
    """The use cases. `client` names whoever asks, for the limits on how often they may.

    Slow work is returned undone, for the caller to run where it delays no table. A
    service must be made, used and closed on one event loop.
    """

    def __init__(
        self, store: Store, clock: Clock, pace: Pace, limits: Limits, encode: Encoder = to_json
    ) -> None:
        self.lobby = Lobby(store, clock, pace, limits, encode)
        self._store = store
        self._clock = clock
        self._limits = limits
        self._connections = 0
        self._connections_by_client = Counter[str]()
        self._moves = Throttle(limits.moves_by_token, "moves", clock.monotonic)
        self._new_tables = Throttle(limits.tables_by_address, "new tables", clock.monotonic)
        self._downloads = Throttle(limits.downloads_by_address, "downloads", clock.monotonic)
        self._sweep()

    def close(self) -> None:
        """Stop every timer, and drop every connection."""
        self._next_sweep.cancel()
        for room in self.lobby.rooms.values():
            room.close()

    async def open_table(
        self, rules: str, house: Mapping[str, object], setup: Setup, turn_timer: int, client: str
    ) -> Opened:
        """Open a table with a named rule set, and any house rules."""
        chosen = Rules.named(rules)
        for key, value in house.items():
            chosen = with_value(chosen, key, value)
        try:
            history = empty_table(chosen, setup)
        except IllegalMoveError as error:
            raise RulesError(error.code, error.message) from error
        return await self._open(history, turn_timer, client)

    async def open_challenge(self, name: str, client: str) -> Opened:
        """Open a table for one player to try a challenge."""
        if day := day_of(name):
            self._require_near_today(day)
        challenge = find_challenge(name)
        return await self._open(empty_table(challenge.rules, challenge.setup), 0, client)

    async def open_record(self, history: History, client: str) -> Reopened:
        """Open a table that carries on a game, for one device to hold every seat."""
        people = Match(history).people
        tokens = {name: new_token() for name in people}
        seating = Seating({key_of(token): name for name, token in tokens.items()})
        return {**await self._open(history, 0, client, seating), "seats": tokens}

    def challenges(self, day: date | None) -> Callable[[], Challenges]:
        """Return a function that lists the challenges on offer on a day, by default today."""
        day = day or date.fromtimestamp(self._clock.now())
        self._require_near_today(day)
        return partial(challenges, day)

    async def review(self, table_id: str, client: str) -> Steps[ReviewReply]:
        """Return the steps of reviewing a table's game so far."""
        return (await self.throttled_room(table_id, client)).review().steps()

    async def table(self, table_id: str, token: str | None = None) -> TableReply:
        """The table as it stands and, given a token, its legal moves."""
        room = await self.lobby.room(table_id)
        player = room.holder(key_of(token)) if token else None
        snapshot, rounds = room.snapshot(), room.live.history.rounds[-_LATEST_ROUNDS:]
        legal = room.live.legal(player) if player else []
        own: ForToken = {"legal": [legal_json(each) for each in legal]} if token else {}
        return {
            **own,
            **snapshot["state"],
            "about": snapshot["about"],
            "log": snapshot["log"],
            "rounds": [round_summary(ended) for ended in rounds],
        }

    async def sit(
        self,
        table_id: str,
        name: str,
        purse: int | None = None,
        secret: str | None = None,
        token: str | None = None,
    ) -> Seated:
        """Take a seat, by default with the buy-in. The host's `token` makes it the host's."""
        room = await self.lobby.room(table_id)
        return await taking_seats.sit(room, name, purse, secret, key_of(token) if token else None)

    async def offer_seat(self, table_id: str, token: str | None, name: str | None) -> SeatCode:
        """A code that moves a seat to another device."""
        room = await self.lobby.room(table_id)
        return await taking_seats.offer(room, self._key(token), name, self._limits.link_good_for)

    async def claim_seat(self, table_id: str, code: str, secret: str | None = None) -> Seated:
        """Take over the seat that a code is for."""
        return await taking_seats.claim(await self.lobby.room(table_id), code, secret)

    async def preview(self, table_id: str, words: str, player: str = "") -> Preview:
        """What to warn of before a move, or before `end`."""
        live = (await self.lobby.room(table_id)).live
        try:
            action = Stop() if words == "end" else parse_action(player, words)
            return {"warning": warning(live.match, action, plan(live, action))}
        except (IllegalMoveError, NotationError) as error:
            raise IllegalMoveError(error.code, show_refusal(error, live.table.rules)) from error

    async def move(self, table_id: str, token: str | None, request: MoveRequest) -> Moved:
        """Make a move once, however often it is sent."""
        room = await self.lobby.room(table_id)
        outcome = await room.move(self._key(token), request)
        if "code" in outcome:
            refusal = cast(Refusal, outcome)
            raise IllegalMoveError(refusal["code"], refusal["message"])
        return outcome

    async def add_bot(self, table_id: str, token: str | None, character: str | None) -> Named:
        """The host seats a bot."""
        async with self._as_host(table_id, token) as room:
            await room.commit(change := room.plan(SeatBot(character)))
            return {"name": change.steps[0].move.player}

    async def set_turn_timer(
        self, table_id: str, token: str | None, seconds: int, start: bool = True
    ) -> Saved:
        """The host changes the caster's time, from now, and may `start` it before any stake."""
        async with self._as_host(table_id, token) as room:
            if seconds and room.live.match.setup.challenge:
                raise IllegalMoveError("not-in-a-challenge", "a challenge has no turn timer")
            clocks, now = room.live.clocks, self._clock.now()
            clocks = replace(clocks, turn_began=now, asked_at=now, started=clocks.started or start)
            await room.commit(TimedChange(clocks=clocks), replace(room.state, turn_timer=seconds))
            return {"seq": room.state.seq}

    async def end(self, table_id: str, token: str | None) -> Saved:
        """The host ends the game as it stands."""
        async with self._as_host(table_id, token) as room:
            await room.commit(room.plan(Stop()))
            return {"seq": room.state.seq}

    async def rematch(self, table_id: str, token: str | None, client: str) -> TableId:
        """Play a finished game again, at one new table where the same tokens work."""
        room = await self.lobby.room(table_id)
        async with room.locked():
            room.holder(self._key(token))
            self._new_tables.admit(client)
            saved = room.state
            if not room.live.match.finished:
                raise IllegalMoveError("not-finished", "a rematch must wait for the game to end")
            if saved.rematch is not None:
                return {"id": saved.rematch}
            seating = saved.seating.for_rematch()
            table = self._new_table(
                same_again(room.live.match), room.opened_by, saved.turn_timer, seating
            )
            await room.commit(
                room.live.no_change(), replace(saved, rematch=table.id), rematch=table
            )
            return {"id": table.id}

    async def record(self, table_id: str, client: str) -> Steps[str]:
        """Return the steps of writing out a table's record."""
        return record_text((await self.throttled_room(table_id, client)).live.history.fork())

    async def proof(self, table_id: str, attempt: int, client: str) -> PastProof:
        """The proof of one attempt with shaken dice."""
        found = past_proof((await self.throttled_room(table_id, client)).live, attempt)
        if found is None:
            raise NoTableError("no-proof", "this table has no proof of that attempt")
        return found

    async def throttled_room(self, table_id: str, client: str) -> Room:
        """A table's room, for a request that costs more than most."""
        self._downloads.admit(client)
        return await self.lobby.room(table_id)

    async def winnings(self, table_id: str) -> Steps[Winnings]:
        """Return the steps of charting the purses over the game."""
        return one_step(partial(winnings, (await self.lobby.room(table_id)).live.history.fork()))

    async def odds(self, table_id: str) -> TableOdds:
        """The caster's chance, and the value of each bet on offer."""
        room = await self.lobby.room(table_id)
        return of_table(room.live.table, room.state.seq)

    async def terms(self, table_id: str, on: Proposition, totals: list[int], near: int) -> Terms:
        """Fair terms for a side bet."""
        return terms((await self.lobby.room(table_id)).live.table, on, totals, near)

    def trial(self, exact: RoundOdds, rounds: int, seed: int | None) -> Steps[Trial]:
        """Return the steps of playing so many rounds, to set beside the exact odds."""
        return play_trial(exact, rounds, seed, self._limits.throws_by_trial)

    @asynccontextmanager
    async def follow(
        self, table_id: str, after: int | None, client: str = ""
    ) -> AsyncIterator[Connection]:
        """Follow a table from after a change, or from a snapshot."""
        limits = self._limits
        crowded = FloodError("too-many", f"the server takes {limits.sockets} sockets at most")
        if self._connections >= limits.sockets + limits.spare_sockets:
            raise crowded
        if self._connections_by_client[client] >= limits.sockets_by_address:
            told = f"one address may have {limits.sockets_by_address} sockets at most"
            raise FloodError("too-many", told)
        self._connections += 1
        self._connections_by_client[client] += 1
        try:
            room, is_full = await self.lobby.room(table_id), self._connections > limits.sockets
            with closing(
                Connection(room, after, self._clock, limits, crowded if is_full else None)
            ) as opened:
                yield opened
            if opened.listener.refusal:
                raise opened.listener.refusal
        finally:
            self._connections -= 1
            self._connections_by_client[client] -= 1
            if not self._connections_by_client[client]:
                del self._connections_by_client[client]

    def _require_near_today(self, day: date) -> None:
        """A day's challenge must be solved to be found, so only a few days' are on offer."""
        if abs((day - date.fromtimestamp(self._clock.now())).days) > 2:
            raise HazardError("unknown-challenge", f"the challenge of {day} is not on offer today")

    def _key(self, token: str | None) -> str:
        if token is None:
            raise TokenError("bad-token", "send a token, as in Authorization: Bearer TOKEN")
        self._moves.admit(key := key_of(token))
        return key

    @asynccontextmanager
    async def _as_host(self, table_id: str, token: str | None) -> AsyncIterator[Room]:
        room = await self.lobby.room(table_id)
        async with room.locked():
            room.require_host(self._key(token))
            yield room

    async def _open(
        self, history: History, turn_timer: int, client: str, seating: Seating | None = None
    ) -> Opened:
        self._new_tables.admit(client)
        token = new_token()
        table = self._new_table(history, key_of(token), turn_timer, seating or Seating())
        await self._store.create(table)
        return {"id": table.id, "host_token": token}

    def _new_table(
        self, history: History, host_key: str, turn_timer: int, seating: Seating
    ) -> StoredTable:
        table_id, now = new_table_id(), self._clock.now()
        if Setup.of(history.entries).dice == "shaken":
            history.enter(Note("table", table_id))
        saved = RoomState(turn_timer=turn_timer, seating=seating, saved_at=now)
        state = to_json(dump_state(saved, restarted(Clocks(), now)))
        return StoredTable(table_id, host_key, history, state, seating.names)

    def _sweep(self) -> None:
        self._next_sweep = self._clock.call_later(self._limits.present_for / 4, self._sweep)
        self.lobby.sweep()
        for throttle in (self._moves, self._new_tables, self._downloads):
            throttle.forget_idle()

"""One table in play. It takes one thing at a time, and saves before anyone hears of it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from math import inf
from typing import Any

from hazard.core.errors import HazardError, IllegalMoveError, NotationError
from hazard.core.events import Left
from hazard.live.flow import Action, Change, Due, Pace
from hazard.live.game import LiveGame
from hazard.live.shaken.shaker import ShakenGame
from hazard.rooms.alarm import Alarm
from hazard.rooms.audience import Audience, Listener, encode
from hazard.rooms.checks import require_room_to_offer, require_room_to_record, require_timely
from hazard.rooms.errors import BrokenTableError, StorageError, TokenError
from hazard.rooms.limits import Limits, Throttle
from hazard.rooms.replies import changes as news
from hazard.rooms.replies import table as view
from hazard.rooms.replies.rules import Json
from hazard.rooms.requests import MoveRequest, host_action, seat_action
from hazard.text.money import show_refusal
from hazard.text.notation import spell_line
from hazard.web import sqlite_store as store
from hazard.web.schemas import Shaking
from hazard.web.sqlite_store import Reply, Statement, Store, StoredTable

_log = logging.getLogger(__name__)
_RETRY = 1.0
_TIME_TO_SAY_HELLO = 0.3
_LONGEST_FLIGHT = 8.0


class Room:
    """The authority for one table. It knows nothing of HTTP."""

    def __init__(self, table: StoredTable, saved_in: Store, pace: Pace, limits: Limits) -> None:
        self.table = table
        self.live = (
            ShakenGame(table.history, pace, time.time, table.id)
            if table.standing.flow.shake
            else LiveGame(table.history, pace, time.time)
        )
        self.live.flow = table.standing.flow
        self.audience = Audience(limits, time.time)
        self.closed = False
        self._store = saved_in
        self._pace = pace
        self._limits = limits
        self._seatings = Throttle(limits.seatings_by_table, "arrivals at this table")
        self._lock = asyncio.Lock()
        self._landed = asyncio.Event()
        self._present: set[str] = set()
        self._due: Due | None = None
        self._alarm = Alarm(self._act, time.time)
        self._schedule()

    @property
    def busy(self) -> bool:
        """Whether anyone is here, or anything is under way."""
        return self._lock.locked() or (self._in_play and not self.closed)

    def holder(self, key: str) -> str | None:
        """The player whose token this is, or None for the host. Any other token is refused."""
        if key != self.table.host_key and key not in self.table.seats:
            raise TokenError("bad-token", "this token is not good at this table")
        self.audience.hear(key)
        self.notice_presence()
        return self.table.seats.get(key)

    def state(self) -> Json:
        """The table as everyone sees it."""
        return view.state(self.live, self.table.standing, self._present)

    def snapshot(self) -> Json:
        """All that a newcomer needs."""
        return {
            "type": "snapshot",
            "seq": self.table.standing.seq,
            "about": view.about(self.table.id, self.live),
            "log": news.events(self.live.history.recent),
            "state": self.state(),
        }

    async def move(self, request: MoveRequest) -> Reply:
        """Make a move once, however often it is sent. A throw is answered when it lands."""
        async with self._turn():
            reply = self._store.reply(self.table.id, request.receipt)
            if reply is None and request.receipt != self.table.standing.throwing:
                reply = await self._attempt(request)
            landed = self._landed
        if reply is None:
            with suppress(TimeoutError):
                await asyncio.wait_for(landed.wait(), self._pace.air + _LONGEST_FLIGHT)
            reply = self._store.reply(self.table.id, request.receipt)
        if reply is None:
            self._require_open()
            raise StorageError("storage", "the dice cannot land until the server can save them")
        return reply

    async def perform(self, action: Action, key: str | None = None) -> Change:
        """Seat someone, giving them the token with this key, or do as the host asks."""
        async with self._turn():
            if key:  # Only strangers are counted, so that a flood of them cannot hinder the host.
                self._seatings.admit()
            change = self._plan(action)
            await self._commit(change, seats={key: change.steps[0].move.player} if key else {})
            return change

    async def set_turn_timer(self, seconds: int) -> None:
        """Change the caster's time, from now."""
        async with self._turn():
            now = self.live.clock()
            flow = replace(self.live.flow, turn_began=now, asked_at=now)
            await self._commit(Change(flow), turn_timer=seconds)

    async def continue_at(self, rematch: StoredTable) -> str:
        """Send everyone to a new table, unless they have been sent to one already."""
        async with self._turn():
            if not self.live.finished:
                raise IllegalMoveError("not-finished", "a rematch must wait for the game to end")
            if self.table.standing.rematch is None:
                founding = store.founding(rematch)
                await self._commit(Change(self.live.flow), also=founding, rematch=rematch.id)
            return self.table.standing.rematch or rematch.id

    def listen(self, after: int | None) -> Listener:
        """Follow the table from after a message, or from a snapshot."""
        behind = None if after is None else self.table.standing.seq - after
        self._require_open()
        with self._confined():
            listener = self.audience.admit(behind, lambda: encode(self.snapshot()))
            if len(self.audience.listeners) == 1:
                self._schedule(least_wait=_TIME_TO_SAY_HELLO)
        return listener

    def greet(self, listener: Listener, keys: list[str]) -> None:
        """Learn which seats a listener holds."""
        listener.keys = keys
        if not self.notice_presence():
            self._tell_presence([listener])

    def shake(self, listener: Listener, message: Shaking) -> None:
        """Take a page's part in shaking the dice. Whatever is late or out of place is ignored."""
        live = self.live
        if not isinstance(live, ShakenGame) or message.attempt != live.attempt:
            return
        if message.type == "commit":
            for player in self._names(set(listener.keys or ())):
                live.pledge(player, message.seat, message.value, listener)
        else:
            live.reveal(message.seat, bytes.fromhex(message.value))
            with self._confined():
                self._schedule()

    def withdraw(self, listener: Listener) -> None:
        """Leave a page out of the next shake."""
        if isinstance(self.live, ShakenGame):
            self.live.withdraw(listener)

    def part(self, listener: Listener) -> None:
        """Lose a listener, whose seats are kept warm in case it is only reloading."""
        self.audience.listeners.discard(listener)
        self.withdraw(listener)
        for key in self.table.seats.keys() & (listener.keys or ()):
            self.audience.hear(key)

    def notice_presence(self) -> bool:
        """Act on anyone having come or gone, and say whether anyone had."""
        changed = self._present != self._names(self.audience.present())
        with self._confined():
            if changed or not self._alarm.is_set:
                self._schedule()
            if changed:
                self._tell_presence(list(self.audience.listeners))
        return changed

    def close(self) -> None:
        """Leave memory. Whoever is listening reconnects, and the table is loaded afresh."""
        self.closed = True
        self._schedule()
        self._landed.set()
        for listener in self.audience.listeners:
            listener.dropped.set()

    async def settled(self) -> None:
        """Wait for whatever is being saved."""
        async with self._lock:
            pass

    @property
    def _in_play(self) -> bool:
        return self.audience.attended or self.live.flow.lands_at is not None

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._lock:
            self._require_open()
            with self._confined():
                while self._due is not None and not self._due.at:
                    await self._commit(self.live.plan(self._due.action))
                yield

    @contextmanager
    def _confined(self) -> Iterator[None]:
        try:
            yield
        except HazardError:
            raise
        except Exception as fault:
            # Memory may now differ from the disk, and the disk is the truth.
            _log.exception("A table failed, and will be reloaded")
            self.close()
            raise BrokenTableError("table-fault", "this table failed; try again") from fault

    def _require_open(self) -> None:
        if self.closed:
            raise BrokenTableError("table-fault", "this table is being reloaded; try again")

    def _plan(self, action: Action) -> Change:
        change = self.live.plan(action)
        require_room_to_record(change, self.live, self._limits)
        return change

    async def _attempt(self, request: MoveRequest) -> Reply | None:
        player = self.holder(request.key)
        try:
            if player is None:
                action = host_action(self.live, self._names(self.audience.connected()), request)
            else:
                action = seat_action(self.live, player, request)
            require_timely(action, request.seen, self.table.standing)
            require_room_to_offer(action, self.live, self._limits)
            change = self._plan(action)
        except (IllegalMoveError, NotationError) as error:
            message = show_refusal(error, self.live.table.rules)
            refusal = Reply(409, encode({"code": error.code, "message": message}))
            await self._store.write([store.remembering(self.table.id, request.receipt, refusal)])
            return refusal
        if change.flow.lands_at is not None and self.live.flow.lands_at is None:
            await self._commit(change, throwing=request.receipt)
            return None
        return await self._commit(change, receipts=[request.receipt])

    async def _commit(
        self,
        change: Change,
        *,
        receipts: Sequence[str] = (),
        seats: dict[str, str] | None = None,
        also: Sequence[Statement] = (),
        **standing_changes: Any,
    ) -> Reply:
        table, before = self.table, self.table.standing
        left = [event.player for event in change.events if isinstance(event, Left)]
        standing = replace(before.after(change), **standing_changes)
        if before.throwing and not standing.throwing:
            receipts = [*receipts, before.throwing]
        made = {"seq": standing.seq, "moves": [spell_line(step.move) for step in change.steps]}
        reply = Reply(200, encode(made))
        await self._store.write(
            [
                *store.changing(table.id, change, standing, left),
                *store.seating(table.id, seats or {}),
                *(store.remembering(table.id, receipt, reply) for receipt in receipts),
                *also,
            ]
        )
        self.live.commit(change)
        table.standing = standing
        table.seats = {key: n for key, n in table.seats.items() if n not in left} | (seats or {})
        for key in seats or ():
            self.audience.hear(key)
        self._schedule()
        self._announce(change, made)
        return reply

    def _announce(self, change: Change, made: Json) -> None:
        message = {"type": "change", **made, **news.of_change(change), "state": self.state()}
        self.audience.broadcast(encode(message))
        if change.flow.lands_at is None:
            self._landed.set()
            self._landed = asyncio.Event()

    def _schedule(self, least_wait: float = 0) -> None:
        """Set the alarm. A table that nobody is at stands still, once its dice are down."""
        live, seconds = self.live, self.table.standing.turn_timer
        betting = (
            min(self._pace.betting, seconds / 2) if seconds and not live.setup.real_dice else inf
        )
        live.pace = replace(self._pace, turn=seconds or inf, betting=betting)
        self._present = self._names(self.audience.present())
        live.away = set(live.people) - self._present
        self._due = None if self.closed else live.due()
        self._alarm.set(self._due.at if self._due and self._in_play else inf, least_wait)

    async def _act(self) -> None:
        try:
            async with self._turn():
                self._schedule()
                if self._due and self._alarm.is_ringing:
                    await self._commit(self._plan(self._due.action))
        except HazardError:
            self._alarm.snooze(_RETRY)

    def _names(self, keys: set[str]) -> set[str]:
        return {name for key, name in self.table.seats.items() if key in keys}

    def _tell_presence(self, listeners: list[Listener]) -> None:
        greeted = [listener for listener in listeners if listener.keys is not None]
        state = self.state() if greeted else None
        for listener in greeted:
            seats = [self.table.seats.get(key) for key in listener.keys or ()]
            seq = self.table.standing.seq
            listener.send(encode({"type": "presence", "seq": seq, "state": state, "seats": seats}))

"""One table in play. It takes one thing at a time, and saves before anyone hears of it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from math import inf

from hazard.core.errors import HazardError, IllegalMoveError, NotationError
from hazard.live.actions import Action
from hazard.live.flow import Change, Due, Pace
from hazard.live.game import LiveGame
from hazard.rooms.audience import Audience, Listener
from hazard.rooms.checks import require_room_to_offer, require_room_to_record, require_timely
from hazard.rooms.clock import Alarm, Clock
from hazard.rooms.errors import BrokenTableError, StorageError, TokenError
from hazard.rooms.limits import Limits, Throttle
from hazard.rooms.replies import events, messages
from hazard.rooms.replies.messages import Snapshot, encode
from hazard.rooms.replies.results import Moved, Refusal
from hazard.rooms.replies.table import State, about, state
from hazard.rooms.requests import MoveRequest, host_action, seat_action
from hazard.rooms.room_state import RoomState, dump_state, load_state
from hazard.rooms.store import Outcome, Store, StoredTable, Update
from hazard.rooms.tokens import key_of
from hazard.text.money import show_refusal
from hazard.text.notation import spell_line
from hazard.text.record import write_entries

_log = logging.getLogger(__name__)
_RETRY = 1.0
_TIME_TO_SAY_HELLO = 0.3
_LONGEST_FLIGHT = 8.0


class Room:
    """The authority for one table. `seats` has the player's name for each token's key."""

    def __init__(
        self, table: StoredTable, store: Store, clock: Clock, pace: Pace, limits: Limits
    ) -> None:
        self.id, self.host_key, self.seats = table.id, table.host_key, table.seats
        self.saved, flow = load_state(table.state)
        self.live = LiveGame(table.history, pace, clock.now, flow=flow, table_id=table.id)
        self.audience = Audience(limits, clock.now)
        self.closed = False
        self._store = store
        self._clock = clock
        self._pace = pace
        self._limits = limits
        self._seatings = Throttle(
            limits.seatings_by_table, "arrivals at this table", clock.monotonic
        )
        self._lock = asyncio.Lock()
        self._throwers: set[asyncio.Event] = set()
        self._present: set[str] = set()
        self._due: Due | None = None
        self._alarm = Alarm(self._act, clock)
        self._schedule()

    @property
    def busy(self) -> bool:
        """Whether anyone is here, or anything is under way."""
        return self._lock.locked() or (self._in_play and not self.closed)

    def holder(self, key: str) -> str | None:
        """The player whose token this is, or None for the host. Any other token is refused."""
        if key != self.host_key and key not in self.seats:
            raise TokenError("bad-token", "this token is not good at this table")
        self.audience.hear(key)
        self.notice_presence()
        return self.seats.get(key)

    def state(self) -> State:
        """The table as everyone sees it."""
        return state(self.live, self.saved, self._present)

    def snapshot(self) -> Snapshot:
        """All that a newcomer needs."""
        return {
            "type": "snapshot",
            "seq": self.saved.seq,
            "about": about(self.id, self.live),
            "log": events.of_steps(self.live.history.recent),
            "state": self.state(),
        }

    async def move(self, key: str, request: MoveRequest) -> Outcome:
        """Make a move once, however often it is sent. A throw is answered when it lands."""
        receipt = key_of(key, request.id)
        async with self._turn():
            outcome = self._store.recall(self.id, receipt)
            if outcome is None and receipt != self.saved.throwing:
                outcome = await self._attempt(key, receipt, request)
        if outcome is None:
            await self._landing()
            outcome = self._store.recall(self.id, receipt)
        if outcome is None:
            self._require_open()
            raise StorageError("storage", "the dice cannot land until the server can save them")
        return outcome

    async def perform(self, action: Action, key: str | None = None) -> Change:
        """Seat someone, giving them the token with this key, or do as the host asks."""
        async with self._turn():
            if key:  # Only strangers are counted, so that a flood of them cannot hinder the host.
                self._seatings.admit()
            change = self._plan(action)
            await self._commit(change, seated={key: change.steps[0].move.player} if key else None)
            return change

    async def set_turn_timer(self, seconds: int) -> None:
        """Change the caster's time, from now."""
        async with self._turn():
            now = self._clock.now()
            flow = replace(self.live.flow, turn_began=now, asked_at=now)
            await self._commit(Change(flow), replace(self.saved, turn_timer=seconds))

    async def continue_at(self, rematch: StoredTable) -> str:
        """Save a rematch and point everyone to it, unless there is one already."""
        async with self._turn():
            if not self.live.finished:
                raise IllegalMoveError("not-finished", "a rematch must wait for the game to end")
            if self.saved.rematch is None:
                saved = replace(self.saved, rematch=rematch.id)
                await self._commit(Change(self.live.flow), saved, rematch=rematch)
            return self.saved.rematch or rematch.id

    def listen(self, after: int | None) -> Listener:
        """Follow the table from after a message, or from a snapshot."""
        behind = None if after is None else self.saved.seq - after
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

    def names(self, keys: set[str]) -> set[str]:
        """The players who hold these tokens."""
        return {name for key, name in self.seats.items() if key in keys}

    def reconsider(self) -> None:
        """Work out again what is due, after something that made no change."""
        with self._confined():
            self._schedule()

    def notice_presence(self) -> bool:
        """Act on anyone having come or gone, and say whether anyone had."""
        changed = self._present != self.names(self.audience.present())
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
        for waiting in (*self._throwers, *(each.dropped for each in self.audience.listeners)):
            waiting.set()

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
            # Memory may now differ from the store, and the store is the truth.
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

    async def _landing(self) -> None:
        """Wait until the dice come down, or should long have done."""
        if self.closed:
            return
        self._throwers.add(landed := asyncio.Event())
        timer = self._clock.call_later(self._pace.air + _LONGEST_FLIGHT, landed.set)
        try:
            await landed.wait()
        finally:
            timer.cancel()
            self._throwers.discard(landed)

    async def _attempt(self, key: str, receipt: str, request: MoveRequest) -> Outcome | None:
        player = self.holder(key)
        try:
            if player is None:
                action = host_action(self.live, self.names(self.audience.connected()), request)
            else:
                action = seat_action(self.live, player, request)
            require_timely(action, request.seen, self.saved)
            require_room_to_offer(action, self.live, self._limits)
            change = self._plan(action)
        except (IllegalMoveError, NotationError) as error:
            refusal = Refusal(code=error.code, message=show_refusal(error, self.live.table.rules))
            await self._store.remember(self.id, receipt, refusal)
            return refusal
        if change.flow.lands_at is not None and self.live.flow.lands_at is None:
            await self._commit(change, replace(self.saved, throwing=receipt))
            return None
        return await self._commit(change, receipt=receipt)

    async def _commit(
        self,
        change: Change,
        before: RoomState | None = None,
        *,
        receipt: str | None = None,
        seated: Mapping[str, str] | None = None,
        rematch: StoredTable | None = None,
    ) -> Moved:
        """Save a change, make it, and announce it. `before` has the room's own changes."""
        saved = (before or self.saved).after(change)
        moved = Moved(seq=saved.seq, moves=[spell_line(step.move) for step in change.steps])
        landed = None if saved.throwing else self.saved.throwing
        purses = (change.steps[-1].table if change.steps else self.live.table).ledger.purses
        seats = {k: name for k, name in {**self.seats, **(seated or {})}.items() if name in purses}
        await self._store.update(
            Update(
                table_id=self.id,
                seq=saved.seq,
                state=dump_state(saved, change.flow),
                undone=len(change.undone),
                lines=write_entries(change.entries),
                seats=None if seats == self.seats else seats,
                outcomes={each: moved for each in (receipt, landed) if each},
                rematch=rematch,
            )
        )
        self.live.commit(change)
        self.saved, self.seats = saved, seats
        for key in seated or ():
            self.audience.hear(key)
        self._schedule()
        self.audience.broadcast(encode(messages.changed(change, moved, self.state())))
        for waiting in self._throwers if landed else ():
            waiting.set()
        return moved

    def _schedule(self, least_wait: float = 0) -> None:
        """Set the alarm. A table that nobody is at stands still, once its dice are down."""
        live, seconds = self.live, self.saved.turn_timer
        timed = seconds and live.setup.dice != "real"
        betting = min(self._pace.betting, seconds / 2) if timed else inf
        live.pace = replace(self._pace, turn=seconds or inf, betting=betting)
        self._present = self.names(self.audience.present())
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

    def _tell_presence(self, listeners: list[Listener]) -> None:
        if greeted := [listener for listener in listeners if listener.keys is not None]:
            now, seq = self.state(), self.saved.seq
            for listener in greeted:
                seats = [self.seats.get(key) for key in listener.keys or ()]
                listener.send(
                    encode({"type": "presence", "seq": seq, "state": now, "seats": seats})
                )

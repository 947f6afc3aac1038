"""One table in play. It takes one thing at a time, and saves before anyone hears of it."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from math import inf

from hazard.core.errors import HazardError, IllegalMoveError, NotationError
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.live.timing import Due, Lapse, LiveAction, Pace, TimedChange, TimeOut
from hazard.match.actions import Stop
from hazard.match.remarks import remarks
from hazard.records.money import show_refusal
from hazard.records.notation import spell_line
from hazard.records.record import write_entries
from hazard.rooms.audience import Audience, Listener
from hazard.rooms.clock import Alarm, Clock
from hazard.rooms.errors import BrokenTableError, StorageError, TokenError
from hazard.rooms.limits import Limits, Throttle
from hazard.rooms.move_limits import check_move_limit, check_offer_limit, require_current
from hazard.rooms.receipts import ReplyCache
from hazard.rooms.replies import events, messages
from hazard.rooms.replies.messages import Encoder, Message, Snapshot
from hazard.rooms.replies.results import Moved, Refusal
from hazard.rooms.replies.review import ReviewReply, review_reply
from hazard.rooms.replies.table import Attendance, State, about, state
from hazard.rooms.requests import MoveRequest, Sender, read_request
from hazard.rooms.room_state import RoomState, dump_state, load_state
from hazard.rooms.steps import SharedWork
from hazard.rooms.store import Outcome, Store, StoredTable, Update
from hazard.rooms.tokens import key_of

_log = logging.getLogger(__name__)
_RETRY = 1.0
_TIME_TO_SAY_HELLO = 0.3
_LONGEST_FLIGHT = 8.0
_PING_OVERDUE = 6.0
_CALLS_KEPT = 80


class Room:
    """The authority for one table. It is changed only by `commit`, while it is `locked`."""

    def __init__(
        self,
        table: StoredTable,
        store: Store,
        clock: Clock,
        pace: Pace,
        limits: Limits,
        encode: Encoder,
    ) -> None:
        self.id, self.opened_by = table.id, table.host_key
        self.state, clocks = load_state(table)
        self.live = LiveGame(table.history, pace, clock.now, clocks=clocks, table_id=table.id)
        self.audience = Audience(limits, clock.now, self.state.saved_at)
        self.arrivals = Throttle(
            limits.seatings_by_table, "arrivals at this table", clock.monotonic
        )
        self.closed = False
        self._store = store
        self._unsaved = table.unsaved
        self._encode = encode
        self._replies = ReplyCache(store, table)
        self._clock = clock
        self._pace = pace
        self._limits = limits
        self._lock = asyncio.Lock()
        self._throwers: set[asyncio.Event] = set()
        self._calls = deque(messages.calls(events.of_steps(table.history.recent)), _CALLS_KEPT)
        self._attendance = Attendance(frozenset(), None, attended=False)
        self._counted_until = self.state.saved_at
        self._due: Due | None = None
        self._review: tuple[int, SharedWork[ReviewReply]] | None = None
        self._alarm = Alarm(self._act, clock)
        self._schedule()

    @property
    def busy(self) -> bool:
        """Whether anyone is here, or anything is under way."""
        in_use = self.audience.listeners or self.audience.present() or self._alarm.is_set
        return self._lock.locked() or bool(in_use and not self.closed)

    @property
    def host_key(self) -> str | None:
        """The key of the token that opened the table, until the host's seat leaves its device."""
        return None if self.state.seating.host_moved else self.opened_by

    @property
    def keys(self) -> set[str]:
        """The keys of all the tokens that are good here."""
        return {key for key in (self.host_key, *self.state.seating.names) if key is not None}

    @property
    def connected(self) -> set[str]:
        """The players who have a page open."""
        return self.state.seating.held_by(self.audience.connected())

    def holder(self, key: str) -> str | None:
        """The player whose token this is, or None for the host's. Any other is refused."""
        if key not in self.keys:
            raise TokenError("bad-token", "this token is not good at this table")
        self.audience.hear([key])
        player, now = self.state.seating.names.get(key), self._attendance
        if not (now.attended and player in now.present):
            self.notice_presence()
        return player

    def require_host(self, key: str) -> None:
        """Refuse a token that does not have the host's powers."""
        if not self._is_host(self.holder(key)):
            raise TokenError("not-host", "only the host may do that")

    def public_state(self) -> State:
        """The table as everyone sees it."""
        return state(self.live, self.state, self._attendance)

    def snapshot(self) -> Snapshot:
        """All that a newcomer needs."""
        return {
            "type": "snapshot",
            "seq": self.state.seq,
            "about": about(self.id, self.live),
            "log": events.of_steps(self.live.history.recent),
            "calls": list(self._calls),
            "state": self.public_state(),
        }

    def review(self) -> SharedWork[ReviewReply]:
        """The review of the game so far, which every page asks for at once when it ends."""
        if self._review is None or self._review[0] != self.state.seq:
            history = self.live.history
            steps = review_reply(history.rules, history.entries.fork(), self.live.match.setup)
            self._review = self.state.seq, SharedWork(steps)
        return self._review[1]

    async def move(self, key: str, request: MoveRequest) -> Outcome:
        """Make a move once, however often it is sent. A throw is answered when it lands."""
        receipt = key_of(key, request.id)
        async with self.locked():
            outcome = await self._replies.recall(receipt)
            if outcome is None and receipt != self.state.throwing:
                outcome = await self._attempt(key, receipt, request)
        if outcome is None:
            await self._landing()
            outcome = await self._replies.recall(receipt)
        if outcome is None:
            self._require_open()
            raise StorageError("storage", "the dice cannot land until they can be saved")
        return outcome

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Have the table to oneself, once it has done whatever cannot wait."""
        async with self._lock:
            self._require_open()
            with self._closing_on_fault():
                self._hold_clocks()
                while self._due is not None and not self._due.at:
                    await self.commit(plan(self.live, self._due.action))
                yield

    def plan(self, action: LiveAction) -> TimedChange:
        """Work out a person's action, within the table's limits."""
        check_offer_limit(action, self.live, self._limits)
        change = plan(self.live, action)
        return change if action == Stop() else self._within_limit(change)

    async def commit(
        self,
        change: TimedChange,
        amended: RoomState | None = None,
        *,
        receipt: str | None = None,
        arrival: str | None = None,
        rematch: StoredTable | None = None,
    ) -> Moved:
        """Save a change, make it, and announce it.

        `amended` has the room's own changes, and `arrival` is the key of a token that is new.
        """
        live, saved = self.live, (amended or self.state).after(change, self._clock.now(), self.live)
        moved = Moved(seq=saved.seq, moves=[spell_line(step.move) for step in change.steps])
        landed = None if saved.throwing else self.state.throwing
        reseated = saved.seating.names != self.state.seating.names
        outcomes = {each: moved for each in (receipt, landed) if each}
        kept = len(self._unsaved) - len(change.undone)
        await self._store.update(
            Update(
                table_id=self.id,
                seq=saved.seq,
                state=self._encode(dump_state(saved, change.clocks)),
                undone=max(0, -kept),
                lines=write_entries([*self._unsaved[: max(0, kept)], *change.entries]),
                seats=saved.seating.names if reseated else None,
                outcomes=outcomes,
                rematch=rematch,
            )
        )
        self._unsaved = ()
        self._replies.note(outcomes)
        live.commit(change)
        self.state = saved
        self.audience.hear([arrival] if arrival else ())
        self._schedule()
        message = messages.changed(change, moved, remarks(live.match, change), self.public_state())
        self._calls += message["calls"]
        self.audience.broadcast(self._encode(message))
        if reseated:
            self.tell_presence(list(self.audience.listeners))
        for waiting in self._throwers if landed else ():
            waiting.set()
        return moved

    def listen(self, after: int | None) -> Listener:
        """Follow the table from after a message, or from a snapshot."""
        behind = None if after is None else self.state.seq - after
        self._require_open()
        with self._closing_on_fault():
            listener = self.audience.admit(behind, lambda: self._encode(self.snapshot()))
            if not self._attendance.attended:
                self._schedule(least_wait=_TIME_TO_SAY_HELLO)
        return listener

    def reschedule(self) -> None:
        """Work out again what is due, after something that made no change."""
        with self._closing_on_fault():
            self._schedule()

    def notice_presence(self) -> bool:
        """Act on anyone having come or gone, and say whether anyone had."""
        with self._closing_on_fault():
            if changed := self._attendance != self._take_attendance():
                self._schedule()
                self.tell_presence(list(self.audience.listeners))
        return changed

    def tell_presence(self, listeners: list[Listener]) -> None:
        """Tell those who have said hello who is here, and which seats are theirs."""
        if greeted := [listener for listener in listeners if listener.keys is not None]:
            now, names = self.public_state(), self.state.seating.names
            for listener in greeted:
                keys, count = listener.keys or [], listener.greetings
                self.tell(listener, messages.presence(now, keys, count, names, self.host_key))

    def tell(self, listener: Listener, message: Message) -> None:
        """Send one listener a message."""
        listener.send(self._encode(message))

    def close(self) -> None:
        """Leave memory. Whoever is listening reconnects, and the table is loaded afresh."""
        self.closed = True
        self._alarm.set(inf)
        for waiting in (*self._throwers, *(each.dropped for each in self.audience.listeners)):
            waiting.set()

    async def settled(self) -> None:
        """Wait for whatever is being saved."""
        async with self._lock:
            pass

    @contextmanager
    def _closing_on_fault(self) -> Iterator[None]:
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

    def _within_limit(self, change: TimedChange) -> TimedChange:
        return check_move_limit(change, self.live, self.state, self._limits)

    def _is_host(self, player: str | None) -> bool:
        return player in (None, self._attendance.host, *(self.state.seating.hosts or ()))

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
        seats = self.state.seating.held_by({key, *map(key_of, request.tokens)})
        sender = Sender(player, self._is_host(player), seats, self._attendance.host is not None)
        try:
            action = read_request(self.live, sender, request, self.connected)
            require_current(action, request.seen, self.state, self.live)
            change = self.plan(action)
        except (IllegalMoveError, NotationError) as error:
            refusal = Refusal(code=error.code, message=show_refusal(error, self.live.table.rules))
            await self._replies.refuse(receipt, refusal)
            return refusal
        if change.clocks.lands_at is not None and self.live.clocks.lands_at is None:
            await self.commit(change, replace(self.state, throwing=receipt))
            return None
        return await self.commit(change, receipt=receipt)

    def _take_attendance(self) -> Attendance:
        audience, seating, people = self.audience, self.state.seating, self.live.match.people
        present = seating.held_by(audience.present())
        host = seating.host(people, present, seating.held_by(audience.lately_here(seating.names)))
        # Watchers alone must not make a game go on without its players.
        attended = audience.attends(self.keys) or bool(not people and audience.listeners)
        return Attendance(frozenset(present), host, attended)

    def _hold_clocks(self) -> None:
        """Give back whatever time has passed with nobody at the table."""
        now = self._clock.now()
        if not self._attendance.attended:
            self.live.pause(now - self._counted_until)
        self._counted_until = now

    def _schedule(self, least_wait: float = 0) -> None:
        """Set the alarm. A table that nobody is at stands still, once its dice are down."""
        live, seconds, attendance = self.live, self.state.turn_timer, self._take_attendance()
        if attendance.attended != self._attendance.attended:
            self._hold_clocks()
            if not attendance.attended:
                self._counted_until = self.audience.last_sign()
        arrived, self._attendance = attendance.present - self._attendance.present, attendance
        timed = seconds and live.match.setup.dice != "real"
        betting = min(self._pace.betting, seconds / 2) if timed else inf
        offer = inf if live.match.setup.dice == "real" else self._pace.offer
        pace = replace(self._pace, turn=seconds or inf, betting=betting, offer=offer)
        live.attend(attendance.present, arrived, pace)
        self._due = None if self.closed else live.due()
        in_play = attendance.attended or live.clocks.lands_at is not None
        self._alarm.set(self._due.at if self._due and in_play else inf, least_wait)

    async def _act(self) -> None:
        try:
            async with self.locked():
                self.notice_presence()
                if not (self._due and self._alarm.is_ringing):
                    self._schedule()  # A timer may be a moment early.
                    return
                doubtful = self._clock.now() - self.audience.last_sign() > _PING_OVERDUE
                if doubtful and isinstance(self._due.action, TimeOut | Lapse):
                    self._alarm.snooze(_RETRY)
                else:
                    change = plan(self.live, self._due.action)
                    await self.commit(self._within_limit(change))
        except HazardError:
            self._alarm.snooze(_RETRY)

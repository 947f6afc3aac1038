"""One table in play. It takes one thing at a time, and saves before anyone hears of it."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from math import inf

from hazard.core.errors import HazardError
from hazard.core.moves import Offer
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.live.timing import LiveAction, Pace, TimedChange
from hazard.match.actions import Stop
from hazard.match.remarks import remarks
from hazard.records.notation import spell_line
from hazard.records.record import write_entries
from hazard.rooms.audience import Audience, Listener
from hazard.rooms.clock import Clock
from hazard.rooms.errors import BrokenTableError, FloodError, TokenError
from hazard.rooms.limits import Limits, Throttle
from hazard.rooms.replies import events, messages
from hazard.rooms.replies.encoding import to_json
from hazard.rooms.replies.messages import Message, Snapshot
from hazard.rooms.replies.results import Moved
from hazard.rooms.replies.review import ReviewReply, review_reply
from hazard.rooms.replies.seats import holdings
from hazard.rooms.replies.table import Attendance, State, about, standing, state
from hazard.rooms.reply_cache import ReplyCache
from hazard.rooms.room_state import RoomState, dump_state, load_state
from hazard.rooms.steps import SharedWork
from hazard.rooms.store import Store, StoredTable, Update
from hazard.rooms.timekeeper import Timekeeper

_log = logging.getLogger(__name__)
_TIME_TO_SAY_HELLO = 0.3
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
    ) -> None:
        self.id, self.opened_by = table.id, table.host_key
        self.state, clocks = load_state(table)
        self.live = LiveGame(table.history, pace, clock.now, clocks=clocks, table_id=table.id)
        self.audience = Audience(limits, clock.now, self.state.saved_at)
        self.arrivals = Throttle(
            limits.seatings_by_table, "arrivals at this table", clock.monotonic
        )
        self.closed = False
        self.limits = limits
        self.replies = ReplyCache(store, table, clock)
        self._store = store
        self._unsaved = table.unsaved
        self._lock = asyncio.Lock()
        self._calls = deque(messages.calls(events.of_steps(table.history.recent)), _CALLS_KEPT)
        self._standing = standing(self.live), holdings(self.live.match)
        self._review: tuple[int, SharedWork[ReviewReply]] | None = None
        self._time = Timekeeper(
            self.live, clock, self.state.saved_at, self.audience.last_sign, self._act
        )
        self._schedule(self._take_attendance())

    @property
    def busy(self) -> bool:
        """Whether anyone is here, or anything is under way."""
        in_use = self.audience.listeners or self.audience.present() or self._time.rings_at < inf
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

    @property
    def attendance(self) -> Attendance:
        """Who was here when that was last noticed."""
        return self._time.attendance

    def holder(self, key: str) -> str | None:
        """The player whose token this is, or None for the host's. Any other is refused."""
        if key not in self.keys:
            raise TokenError("bad-token", "this token is not good at this table")
        self.audience.hear([key])
        player, now = self.state.seating.names.get(key), self.attendance
        if not (now.attended and player in now.present):
            self.notice_presence()
        return player

    def is_host(self, player: str | None) -> bool:
        """Whether a token's holder has the host's powers."""
        return player in (None, self.attendance.host, *(self.state.seating.hosts or ()))

    def require_host(self, key: str) -> None:
        """Refuse a token that does not have the host's powers."""
        if not self.is_host(self.holder(key)):
            raise TokenError("not-host", "only the host may do that")

    def public_state(self) -> State:
        """The table as everyone sees it."""
        return state(self.live, *self._standing, self.state, self.attendance)

    def snapshot(self) -> Snapshot:
        """All that a newcomer needs."""
        return {
            "type": "snapshot",
            "seq": self.state.seq,
            "about": about(self.id, self.live),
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

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Have the table to oneself, once it has done whatever cannot wait."""
        async with self._lock:
            self.require_open()
            with self._closing_on_fault():
                self._time.hold_clocks()
                while (due := self._time.due) and not due.at and not self.closed:
                    await self.commit(plan(self.live, due.action))
                yield

    def plan(self, action: LiveAction) -> TimedChange:
        """Work out a person's action, within the table's limits."""
        if isinstance(action, Offer):  # However full the table, each seat may have a few.
            makers = [bet.offer.player for bet in self.live.table.side_bets.in_order()]
            most, own = self.limits.side_bets_by_table, makers.count(action.player)
            if len(makers) >= most and own >= self.limits.side_bets_by_seat:
                raise FloodError(
                    "too-many", f"this table has {most} side bets, and {own} are yours"
                )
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
    ) -> None:
        """Save a change, make it, and announce it.

        `amended` has the room's own changes, and `arrival` is the key of a token that is new. The
        reply to a `receipt` that puts the dice in the air is that of the change that lands them.
        """
        live, before = self.live, self.state
        saved = (amended or before).after(change, live, receipt)
        moved = Moved(seq=saved.seq, moves=[spell_line(step.move) for step in change.steps])
        reseated = saved.seating.names != before.seating.names
        answered = {receipt, before.throwing} - {saved.throwing}
        outcomes = dict.fromkeys(filter(None, answered), moved)
        kept = len(self._unsaved) - len(change.undone)
        await self._store.update(
            Update(
                table_id=self.id,
                seq=saved.seq,
                state=to_json(dump_state(saved, change.clocks)),
                undone=max(0, -kept),
                lines=write_entries([*self._unsaved[: max(0, kept)], *change.entries]),
                seats=saved.seating.names if reseated else None,
                outcomes=outcomes,
                rematch=rematch,
            )
        )
        self._unsaved = ()
        self.replies.note(outcomes)
        live.commit(change)
        self.state = saved
        if change.done or change.undone:
            self._standing = standing(live), holdings(live.match)
        self.audience.hear([arrival] if arrival else ())
        # Whoever else has come or gone is noticed as they do, or by the lobby's sweep.
        attendance = self.attendance if saved.seating is before.seating else self._take_attendance()
        self._schedule(attendance)
        message = messages.changed(change, moved, remarks(live.match, change), self.public_state())
        self._calls += message["calls"]
        self.audience.broadcast(to_json(message))
        if reseated:
            self.tell_presence(list(self.audience.listeners))
        if before.throwing in outcomes:
            self.replies.wake()

    def listen(self, after: int | None) -> Listener:
        """Follow the table from after a message, or from a snapshot."""
        behind = None if after is None else self.state.seq - after
        self.require_open()
        with self._closing_on_fault():
            listener = self.audience.admit(behind, lambda: to_json(self.snapshot()))
            if not self.attendance.attended:
                self._schedule(self._take_attendance(), least_wait=_TIME_TO_SAY_HELLO)
        return listener

    def reschedule(self) -> None:
        """Work out again what is due, after something that made no change."""
        with self._closing_on_fault():
            self._schedule(self.attendance)

    def notice_presence(self) -> bool:
        """Act on anyone having come or gone, and say whether anyone had."""
        with self._closing_on_fault():
            if changed := (attendance := self._take_attendance()) != self.attendance:
                self._schedule(attendance)
                self.tell_presence(list(self.audience.listeners))
        return changed

    def tell_presence(self, listeners: list[Listener]) -> None:
        """Tell those who have said hello who is here, and which seats are theirs."""
        if greeted := [listener for listener in listeners if listener.keys is not None]:
            now, match, seating = self.public_state(), self.live.match, self.state.seating
            for listener in greeted:
                keys, count = listener.keys or [], listener.greetings
                told = messages.presence(now, keys, count, match, seating, self.host_key)
                self.tell(listener, told)

    def tell(self, listener: Listener, message: Message) -> None:
        """Send one listener a message."""
        listener.send(to_json(message))

    def close(self) -> None:
        """Leave memory. Whoever is listening reconnects, and the table is loaded afresh."""
        self.closed = True
        self._time.snooze(inf)
        self.replies.wake()
        for listener in self.audience.listeners:
            listener.dropped.set()

    def require_open(self) -> None:
        """Refuse to go on at a room that has failed."""
        if self.closed:
            raise BrokenTableError("table-fault", "this table is being reloaded; try again")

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

    def _within_limit(self, change: TimedChange) -> TimedChange:
        """A table at its limit starts nothing, but dice in the air come down so that it can end."""
        live, limits, aloft = self.live, self.limits, change.clocks.lands_at is not None
        most = limits.moves_by_challenge if live.match.setup.challenge else limits.moves_by_table
        # Sealing shaken dice leaves them in the air too, but makes no move.
        adds = live.clocks.lands_at is None or (aloft and change.steps)
        # Undoing shortens the record, but every change takes room in the store.
        if adds and max(len(live.history.entries), self.state.seq) >= most:
            raise FloodError("too-many", f"a table takes {most:,} moves; end it and play a rematch")
        return change

    def _take_attendance(self) -> Attendance:
        return self.audience.attendance(self.state.seating, self.live.match.people, self.keys)

    def _schedule(self, attendance: Attendance, least_wait: float = 0) -> None:
        self._time.schedule(attendance, self.state.turn_timer, least_wait)

    async def _act(self) -> None:
        try:
            async with self.locked():
                if self.live.clocks.lands_at is None:  # Dice come down whoever is here.
                    self.notice_presence()
                if action := self._time.action_now():
                    await self.commit(self._within_limit(plan(self.live, action)))
        except HazardError:
            self._time.snooze()

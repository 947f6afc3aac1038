"""When a table acts by itself. One that nobody is at stands still, once its dice are down."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import Any

from hazard.live.game import LiveGame
from hazard.live.pacing import after_arrival, after_pause
from hazard.live.timing import Due, Lapse, LiveAction, Pace, TimedChange, TimeOut
from hazard.match.turns import undecided
from hazard.rooms.clock import Clock
from hazard.rooms.replies.table import Attendance

_RETRY = 1.0
_PING_OVERDUE = 6.0


class Timekeeper:
    """Keeps a game's clocks in step with who is there, and rings when something is `due`.

    What it commits is only to the clocks, and is saved along with the next change.
    """

    def __init__(
        self,
        live: LiveGame,
        clock: Clock,
        saved_at: float,
        last_sign: Callable[[], float],
        ring: Callable[[], Coroutine[Any, Any, None]],
    ) -> None:
        self.attendance = Attendance(frozenset(), None, attended=False)
        self.due: Due | None = None
        self.rings_at = inf
        self._live, self._clock, self._last_sign, self._ring = live, clock, last_sign, ring
        self._pace = live.pace
        self._counted_until = saved_at
        self._quiet_until = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._ringing: asyncio.Task[None] | None = None  # The loop holds a task only weakly.

    def hold_clocks(self) -> None:
        """Give back whatever time has passed with nobody at the table."""
        live, now = self._live, self._clock.now()
        if not self.attendance.attended:
            live.commit(
                TimedChange(clocks=after_pause(live.clocks, now - self._counted_until, now))
            )
        self._counted_until = now

    def schedule(self, attendance: Attendance, turn_timer: int, least_wait: float = 0) -> None:
        """Work out what is due with these people here, and set the alarm for it."""
        live = self._live
        if attendance.attended != self.attendance.attended:
            self.hold_clocks()
            if not attendance.attended:
                self._counted_until = self._last_sign()
        arrived, self.attendance = attendance.present - self.attendance.present, attendance
        pace = _with_timer(self._pace, turn_timer, is_real=live.match.setup.dice == "real")
        live.attend(attendance.present, pace)
        if arrived:
            faders = [name for name in undecided(live.match) if name in arrived]
            live.commit(TimedChange(clocks=after_arrival(live.clocks, faders, pace, live.clock())))
        self.due = live.due()
        in_play = attendance.attended or live.clocks.lands_at is not None
        self._set(self.due.at if self.due and in_play else inf, least_wait)

    def action_now(self) -> LiveAction | None:
        """What to do as the alarm rings. Nobody's time runs out while their page may be frozen."""
        now = self._clock.now()
        if self.due is None or self.rings_at > now:
            self._set(self.rings_at)  # A timer may be a moment early.
            return None
        if isinstance(self.due.action, TimeOut | Lapse) and now - self._last_sign() > _PING_OVERDUE:
            self.snooze()
            return None
        return self.due.action

    def snooze(self, seconds: float = _RETRY) -> None:
        """Keep quiet for a while, or for ever, whatever times are set meanwhile."""
        self._quiet_until = max(self._quiet_until, self._clock.now() + seconds)
        self._set(self.rings_at)

    def _set(self, at: float, least_wait: float = 0) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self.rings_at = max(at, self._quiet_until)
        if self.rings_at < inf:
            delay = max(least_wait, self.rings_at - self._clock.now())
            self._timer = self._clock.call_later(delay, self._start_ringing)

    def _start_ringing(self) -> None:
        self._ringing = asyncio.create_task(self._ring())


@lru_cache(maxsize=64)
def _with_timer(pace: Pace, turn_timer: int, is_real: bool) -> Pace:
    betting = min(pace.betting, turn_timer / 2) if turn_timer and not is_real else inf
    offer = inf if is_real else pace.offer
    return replace(pace, turn=turn_timer or inf, betting=betting, offer=offer)

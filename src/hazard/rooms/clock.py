"""Time, as rooms are given it: a clock, and an alarm that runs by it."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from math import inf
from typing import Any, Protocol


class Timer(Protocol):
    """A call that is yet to be made."""

    def cancel(self) -> None:
        """Call it off."""


class Clock(Protocol):
    """The time in seconds, and a way to wait."""

    def now(self) -> float:
        """The time of day, which is saved and sent to pages."""

    def monotonic(self) -> float:
        """A time that never jumps, for rates."""

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer:
        """Make a call on the event loop after a delay."""


class SystemClock:
    """The real time, and the running event loop's timers."""

    now = staticmethod(time.time)
    monotonic = staticmethod(time.monotonic)

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer:
        """Make a call after a delay."""
        return asyncio.get_running_loop().call_later(delay, callback)


class Alarm:
    """Starts a job at a set time."""

    def __init__(self, job: Callable[[], Coroutine[Any, Any, None]], clock: Clock) -> None:
        self._job = job
        self._clock = clock
        self._at = inf
        self._snoozing_until = 0.0
        self._timer: Timer | None = None
        self._running: asyncio.Task[None] | None = None  # The loop holds a task only weakly.

    @property
    def is_set(self) -> bool:
        """Whether it has a time."""
        return self._at < inf

    @property
    def is_ringing(self) -> bool:
        """Whether that time has come."""
        return self._at <= self._clock.now()

    def set(self, at: float, least_wait: float = 0) -> None:
        """Replace its time. Infinity turns it off."""
        if self._timer is not None:
            self._timer.cancel()
        self._at = max(at, self._snoozing_until)
        if self.is_set:
            delay = max(least_wait, self._at - self._clock.now())
            self._timer = self._clock.call_later(delay, self._ring)

    def snooze(self, seconds: float) -> None:
        """Keep quiet for a while, whatever times are set meanwhile."""
        self._snoozing_until = self._clock.now() + seconds
        self.set(self._at)

    def _ring(self) -> None:
        self._running = asyncio.create_task(self._job())

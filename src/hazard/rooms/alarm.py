"""A room's one timer."""

import asyncio
from collections.abc import Callable, Coroutine
from math import inf
from typing import Any


class Alarm:
    """Starts a job at a time by the given clock."""

    def __init__(
        self, job: Callable[[], Coroutine[Any, Any, None]], clock: Callable[[], float]
    ) -> None:
        self._job = job
        self._clock = clock
        self._at = inf
        self._snoozing_until = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._running: asyncio.Task[None] | None = None  # The loop holds a task only weakly.

    @property
    def is_set(self) -> bool:
        """Whether it has a time."""
        return self._at < inf

    @property
    def is_ringing(self) -> bool:
        """Whether that time has come."""
        return self._at <= self._clock()

    def set(self, at: float, least_wait: float = 0) -> None:
        """Replace its time. Infinity turns it off."""
        if self._timer is not None:
            self._timer.cancel()
        self._at = max(at, self._snoozing_until)
        if self.is_set:
            delay = max(least_wait, self._at - self._clock())
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    def snooze(self, seconds: float) -> None:
        """Keep quiet for a while, whatever times are set meanwhile."""
        self._snoozing_until = self._clock() + seconds
        self.set(self._at)

    def _ring(self) -> None:
        self._running = asyncio.create_task(self._job())

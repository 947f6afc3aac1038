"""Time, as rooms are given it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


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

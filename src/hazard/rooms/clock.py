"""Time, as rooms are given it."""

import asyncio
import time
from collections.abc import Callable


class Clock:
    """Times in seconds. `now` is saved and sent to pages; `monotonic` never jumps, for rates."""

    now = staticmethod(time.time)
    monotonic = staticmethod(time.monotonic)

    def call_later(self, delay: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        """Make a call on the event loop after a delay."""
        return asyncio.get_running_loop().call_later(delay, callback)

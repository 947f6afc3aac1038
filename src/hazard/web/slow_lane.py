"""Long work that nobody at a table is waiting for, done in turns that leave the loop mostly idle.

A thread would not do: it holds the interpreter's lock, and every table would queue behind it.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar

from hazard.rooms.errors import FloodError, StorageError
from hazard.rooms.steps import Steps

T = TypeVar("T")

_REST_FOR_WORK = 3
_REST_FOR_A_REQUEST = 0.004  # For reading it and writing its reply, which are not timed here.


class SlowLane:
    """Addresses take turns, as do each one's jobs, so a short job never waits out a long one."""

    def __init__(self, most_by_address: int) -> None:
        self._most = most_by_address
        self._lane = asyncio.Lock()
        self._rests_until = 0.0
        self._turns: dict[str, asyncio.Lock] = {}
        self._jobs = Counter[str]()

    async def run(self, steps: Steps[T], client: str, is_gone: Callable[[], Awaitable[bool]]) -> T:
        """Run a job, a step at a time, for as long as its client waits."""
        if self._jobs[client] >= self._most:
            raise FloodError("too-many", f"one address may have {self._most} questions under way")
        self._jobs[client] += 1
        turn, rest = self._turns.setdefault(client, asyncio.Lock()), _REST_FOR_A_REQUEST
        try:
            while True:
                async with turn, self._lane:
                    if await is_gone():
                        break
                    await asyncio.sleep(self._rests_until - time.perf_counter())
                    self._step(steps, rest)
                rest = 0
        except StopIteration as done:
            result: T = done.value
            return result
        except asyncio.CancelledError:
            pass  # The server is stopping, and would log each job that it had to cut short.
        finally:
            self._jobs[client] -= 1
            if not self._jobs[client]:
                del self._jobs[client], self._turns[client]
        raise StorageError("unfinished", "that was not finished; ask again")

    def _step(self, steps: Steps[T], rest: float) -> None:
        began = time.perf_counter()
        try:
            next(steps)
        finally:
            now = time.perf_counter()
            self._rests_until = now + rest + _REST_FOR_WORK * (now - began)

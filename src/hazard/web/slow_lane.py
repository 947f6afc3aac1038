"""Long work that nobody at a table is waiting for, done in turns that leave the loop mostly idle.

A thread would not do: it holds the interpreter's lock, and every table would queue behind it.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Generator
from typing import TypeVar

from hazard.rooms.errors import FloodError

T = TypeVar("T")

_REST_FOR_WORK = 3
_FIRST_REST = 0.003  # For the work of the request itself.


class SlowLane:
    """Addresses take turns, as do each one's jobs, so a short job never waits out a long one."""

    def __init__(self, most_by_address: int) -> None:
        self._most = most_by_address
        self._lane = asyncio.Lock()
        self._turns: dict[str, asyncio.Lock] = {}
        self._jobs = Counter[str]()

    async def run(self, steps: Generator[None, None, T], client: str) -> T:
        """Run a job, a step at a time."""
        if self._jobs[client] >= self._most:
            raise FloodError("too-many", f"one address may have {self._most} trials under way")
        self._jobs[client] += 1
        turn = self._turns.setdefault(client, asyncio.Lock())
        rest = _FIRST_REST
        try:
            while True:
                async with turn, self._lane:
                    await asyncio.sleep(rest)
                    began = time.perf_counter()
                    next(steps)
                    rest = _REST_FOR_WORK * (time.perf_counter() - began)
        except StopIteration as done:
            result: T = done.value
            return result
        finally:
            self._jobs[client] -= 1
            if not self._jobs[client]:
                del self._jobs[client], self._turns[client]

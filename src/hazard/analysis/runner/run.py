"""A simulation under way, whose trials are shared out in chunks and added up in order."""

import pickle
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

from hazard.analysis.runner.plan import BasePlan, Method
from hazard.analysis.runner.workers import Threads, usable_threads

Progress = Callable[[int], object]

# Each is a fraction of a second's work, so that progress shows and Ctrl-C is soon obeyed.
ROUNDS_IN_A_CHUNK: dict[Method, int] = {"compiled": 8_000_000, "python": 100_000, "engine": 2_000}
_MOST_TRIALS_IN_A_CHUNK = 2**16
_MOST_IN_FLIGHT = 256


class Tally(Protocol):
    """Some trials added up, exactly, so that it does not matter how they were shared out."""

    @property
    def trials(self) -> int: ...
    @property
    def rounds_played(self) -> int: ...
    def __add__(self, other: Self, /) -> Self: ...


T = TypeVar("T", bound=Tally)
R = TypeVar("R")


@dataclass
class Run(Generic[T, R]):
    """`work` plays a chunk. The `tally` always covers trials 0 to n, even after Ctrl-C."""

    plan: BasePlan
    work: Callable[[range], T]
    tally: T
    summarise: Callable[[T], R]
    why_slow: str | None = None

    def play(
        self,
        executor: Executor | None = None,
        progress: Progress | None = None,
        threads: int | None = None,
    ) -> R:
        """Play every trial. With no executor, only compiled code uses more than this thread."""
        if executor is None and self.plan.method == "compiled":
            with Threads(cores := usable_threads(threads)) as pool:
                self._share_out(pool, 2 * cores, progress)
        elif executor is None:
            while chunk := self._chunk_from(self.tally.trials):
                self._add(self.work(chunk), progress)
        else:
            if not isinstance(executor, ThreadPoolExecutor):
                pickle.dumps(self.plan)  # Fail here, since an executor would bury the reason.
            self._share_out(executor, _MOST_IN_FLIGHT, progress)
        return self.summarise(self.tally)

    def _share_out(self, executor: Executor, in_flight: int, progress: Progress | None) -> None:
        pending: deque[Future[T]] = deque()
        sent = self.tally.trials
        try:
            while self.tally.trials < self.plan.trials:
                while len(pending) < in_flight and (chunk := self._chunk_from(sent)):
                    pending.append(executor.submit(self.work, chunk))
                    sent = chunk.stop
                self._add(pending.popleft().result(), progress)
        except BrokenExecutor:
            pending.clear()  # The pool is failing them, and prints a traceback if one is cancelled.
            raise
        finally:
            for future in pending:
                future.cancel()

    def _add(self, more: T, progress: Progress | None) -> None:
        self.tally = self.tally + more
        if progress is not None:
            progress(self.tally.trials)

    def _chunk_from(self, first: int) -> range:
        """Its size is from how long trials have lasted so far. No result depends on it."""
        done = self.tally
        length = done.rounds_played // done.trials + 1 if done.trials else self.plan.rounds
        size = min(ROUNDS_IN_A_CHUNK[self.plan.method] // length or 1, _MOST_TRIALS_IN_A_CHUNK)
        return range(first, min(first + size, self.plan.trials))

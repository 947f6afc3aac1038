"""Executors on this computer: threads for compiled code, and processes for the slow methods."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent import futures
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Semaphore, Thread
from typing import Any, TypeVar

from hazard.core.errors import HazardError

T = TypeVar("T")

_TIME_TO_CLOSE = 0.5
_TIME_FOR_A_CHUNK = 2
_MOST_ON_WINDOWS = 61  # Its pools refuse any more.


class WorkersError(HazardError):
    """The workers were lost, which casts no doubt on the trials that they finished."""


def usable_threads(wanted: int | None) -> int:
    """The number of threads asked for, capped at the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(wanted or cores or 1, cores or 1))


class Threads(Executor):
    """Threads that can be left behind. Nothing can stop an endless loop in compiled code, and a
    `ThreadPoolExecutor` would wait for it for ever, even at exit.
    """

    def __init__(self, count: int) -> None:
        self._turns = Semaphore(count)
        self._unfinished: list[Future[Any]] = []

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Call a function in a thread of its own, once fewer than `count` are at work."""
        future = Future[T]()

        def work() -> None:
            with self._turns:
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(fn(*args, **kwargs))
                    except BaseException as error:
                        future.set_exception(error)

        self._unfinished = [*(each for each in self._unfinished if not each.done()), future]
        Thread(target=work, daemon=True).start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Give what is running a moment to finish."""
        futures.wait([each for each in self._unfinished if not each.cancel()], _TIME_FOR_A_CHUNK)


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """A pool that leaves Ctrl-C to its parent, and stops at once when it is left."""
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        # Workers inherit this, so a Ctrl-C cannot catch them half started.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, usual)
        yield pool
    except BrokenExecutor as error:
        raise WorkersError("workers-failed", "a worker process died before it finished") from error
    finally:
        # The pool needs a moment to drop what was cancelled, or it trips over it as workers die.
        closing = Thread(target=pool.shutdown, kwargs={"cancel_futures": True})
        closing.start()
        closing.join(_TIME_TO_CLOSE)
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # Whatever a strategy prints stays out of the results.

"""An executor for the slow methods, in this computer's processes."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from hazard.core.errors import HazardError

_TIME_TO_CLOSE = 0.5
_MOST_ON_WINDOWS = 61  # Its pools refuse any more.


class WorkersError(HazardError):
    """The workers were lost, which casts no doubt on the trials that they finished."""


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

"""Executors for the slow methods: this computer's processes, or a Dask cluster."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from hazard.core.errors import HazardError
from hazard.core.wording import printable

_CONNECT_TIMEOUT = 10
_TIME_TO_CLOSE = 0.5


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """A pool that leaves Ctrl-C to its parent, and stops at once when it is left."""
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
        raise HazardError("workers-failed", "a worker process died before it finished") from error
    finally:
        # The pool needs a moment to drop what was cancelled, or it trips over it as workers die.
        closing = Thread(target=pool.shutdown, kwargs={"cancel_futures": True})
        closing.start()
        closing.join(_TIME_TO_CLOSE)
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Dask's executor. Its scheduler gives a lost worker's chunks to the others."""
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_CONNECT_TIMEOUT)
    except (OSError, ValueError) as error:
        raise HazardError(
            "no-cluster", f"no Dask scheduler answers at {printable(address)}: {error}"
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_TIMEOUT)
            yield client.get_executor(pure=False)
        except (OSError, CancelledError, KilledWorker, ModuleNotFoundError) as error:
            raise HazardError(
                "workers-failed",
                f"the cluster failed ({printable(str(error))}); it needs workers that have this"
                " same Hazard, with its cluster extra",
            ) from error


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # Whatever a strategy prints stays out of the results.

"""An executor for the slow methods on other computers, through a Dask scheduler."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from distributed import Client, KilledWorker
from distributed.client import ClosedClientError

from hazard.analysis.runner.workers import WorkersError
from hazard.core.errors import HazardError
from hazard.core.wording import printable

T = TypeVar("T")

_CONNECT_TIMEOUT = 10
_WAIT_FOR_A_WORKER = 20  # Long enough for one that is being restarted.
_TIME_BETWEEN_CHECKS = 1


@contextmanager
def connect(address: str, warn: Callable[[str], object]) -> Iterator[Executor]:
    """A Dask cluster. Its scheduler gives a lost worker's chunks to the others."""
    with _unlogged("distributed.client"):  # It logs tracebacks for what we put into words.
        try:
            client = Client(address, timeout=_CONNECT_TIMEOUT)
        except (OSError, ValueError) as error:
            raise HazardError(
                "no-cluster", f"no Dask scheduler answers at {printable(address)}: {error}"
            ) from error
        try:
            yield _Cluster(client, warn)
        finally:
            with suppress(OSError):
                client.close(timeout=_CONNECT_TIMEOUT)


class _Cluster(Executor):
    """Unlike Dask's own executor, this does not wait for ever for a cluster that has gone."""

    def __init__(self, client: Client, warn: Callable[[str], object]) -> None:
        self._client = client
        self._warn = warn

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # On the client's own thread, or it may add to its tasks just as it is cancelling them.
        async def start() -> Future[T]:
            task = self._client.submit(fn, *args, pure=False, **kwargs)
            return _Awaited(partial(self._result_of, task))

        with _dask_failures():
            future: Future[T] = self._client.sync(start)
        return future

    def _result_of(self, task: Any) -> Any:
        client, give_up_at = self._client, None
        with _dask_failures():
            while True:
                with suppress(TimeoutError):
                    return task.result(timeout=_TIME_BETWEEN_CHECKS)
                if (scheduler := client.scheduler) is None:
                    raise ClosedClientError
                if client.sync(scheduler.ncores, callback_timeout=_CONNECT_TIMEOUT):
                    give_up_at = None
                elif give_up_at is None:
                    give_up_at = time.monotonic() + _WAIT_FOR_A_WORKER
                    self._warn(
                        f"The cluster has no workers. Waiting {_WAIT_FOR_A_WORKER} s for one."
                    )
                elif time.monotonic() > give_up_at:
                    raise WorkersError("workers-failed", "the cluster has no workers")


class _Awaited(Future[T]):
    """A future whose result is fetched by whoever asks for it."""

    def __init__(self, fetch: Callable[[], T]) -> None:
        super().__init__()
        self._fetch = fetch

    def result(self, timeout: float | None = None) -> T:
        return self._fetch()


@contextmanager
def _dask_failures() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError, ClosedClientError) as error:
        raise WorkersError("workers-failed", "the cluster's scheduler was lost") from error
    except (KilledWorker, ModuleNotFoundError) as error:
        raise WorkersError(
            "workers-failed",
            f"the cluster failed ({printable(str(error))}); it needs workers that have this"
            " same Hazard, with its cluster extra",
        ) from error


@contextmanager
def _unlogged(name: str) -> Iterator[None]:
    logger = logging.getLogger(name)
    usual, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = usual

"""Sharing trials out in chunks, to this thread or to the workers of any executor."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Generator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

import cloudpickle

from hazard.analysis.simulator.workers import Threads
from hazard.core.errors import StrategyError
from hazard.core.wording import listed, printable
from hazard.match.loading import name_of

T = TypeVar("T")

MOST_IN_FLIGHT = 256
_pickling = threading.Lock()


def usable_threads(wanted: int | None) -> int:
    """The number of threads asked for, capped at the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(wanted or cores or 1, cores or 1))


def share_out(
    work: Callable[[range], T],
    trials: range,
    chunk_size: Callable[[], int],
    executor: Executor | None,
    in_flight: int = MOST_IN_FLIGHT,
) -> Generator[T, None, None]:
    """Each chunk's result, in order. With no executor, Ctrl-C can stop even an endless chunk."""
    if not isinstance(executor, Threads | ThreadPoolExecutor | None):
        work.__reduce__()  # Fail here, since an executor would bury the reason.
    pending: deque[Future[T]] = deque()
    try:
        while trials or pending:
            while trials and len(pending) < in_flight:
                chunk = trials[: chunk_size()]
                trials = trials[len(chunk) :]
                if executor is None:
                    yield work(chunk)
                else:
                    pending.append(executor.submit(work, chunk))
            if pending:
                yield pending.popleft().result()
    except BrokenExecutor:
        pending.clear()  # The pool is failing them, and prints a traceback if one is cancelled.
        raise
    finally:
        for future in pending:
            future.cancel()


def packed(plan: object, functions: Collection[Any]) -> bytes:
    """A plan that carries its functions' code, since a worker may not have the user's modules."""
    modules = set(filter(None, map(_own_module, functions)))
    try:
        with _pickling, ExitStack() as registered:
            for module in modules:
                cloudpickle.register_pickle_by_value(module)
                registered.callback(cloudpickle.unregister_pickle_by_value, module)
            return bytes(cloudpickle.dumps(plan))
    except Exception as error:
        raise StrategyError(
            "bad-strategy",
            f"your {listed(dict.fromkeys(map(name_of, functions)))} cannot be sent to other"
            f" processes ({printable(str(error))}); run it here, with --threads 1",
        ) from error


def _own_module(function: Any) -> object:
    while isinstance(function, partial):
        function = function.func
    name = getattr(function, "__module__", None) or ""
    return None if name.partition(".")[0] == "hazard" else sys.modules.get(name)

"""A time limit on a request's arrival, for which Uvicorn has no setting.

It runs from a connection's opening, or a later request's first byte, until the app has read the
whole request. Between requests, Uvicorn's timer for an idle connection takes over.
"""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

if sys.platform == "win32":
    from asyncio import ProactorEventLoop as Loop
else:
    from uvloop import Loop

MOST_AT_ONCE = 100  # Requests in one read. Uvicorn would read on faster than it answers.

# A request's task inherits this from the read that began it.
_connection = ContextVar["_Timed"]("connection")


class DeadlineLoop(Loop):
    """An event loop whose servers close any connection on which a request takes too long."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._seconds = seconds

    async def create_server(self, http: Callable[[], Any], *where: Any, **how: Any) -> Any:  # type: ignore[override]
        """Serve a protocol, timing each of its connections."""
        return await super().create_server(lambda: _Timed(http(), self._seconds), *where, **how)


@contextmanager
def arriving() -> Iterator[None]:
    """The app reads the rest of a request within this."""
    (connection := _connection.get()).start()
    yield
    connection.stop()


class _Timed(asyncio.Protocol):
    """Passes all that happens on a connection to the `http` protocol."""

    def __init__(self, http: asyncio.Protocol, seconds: float) -> None:
        self._http, self._seconds = http, seconds
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        self._abort = transport.abort
        self.start()
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if data.count(b" HTTP/") > MOST_AT_ONCE:
            self._abort()
            return
        _connection.set(self)
        self.start()
        self._http.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop()
        self._http.connection_lost(exc)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def start(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._abort)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

"""A time limit on a request's arrival, for which Uvicorn has no setting.

It overrides only the methods of `asyncio.Protocol`, and follows the requests with its own parser.
Between requests, Uvicorn's timer for an idle connection takes over.
"""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_AT_ONCE = 100  # Requests in one read. Parsing thousands would hold up every table.


def with_deadline(seconds: float) -> type[asyncio.Protocol]:
    """Uvicorn's HTTP, but closing any connection on which a request takes longer to arrive.

    It is the kind that uses h11, as httptools loses the body of a request that offers HTTP/2.
    """

    class Protocol(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            self.__deadline = _Deadline(transport, seconds)
            super().connection_made(transport)

        def data_received(self, data: bytes) -> None:
            self.__deadline.notice(data)
            if not self.__deadline.is_closed():
                super().data_received(data)

        def connection_lost(self, exc: Exception | None) -> None:
            self.__deadline.stop()
            super().connection_lost(exc)

    return Protocol


class _Deadline:
    """Runs from a connection's opening, or a later request's first byte, to that request's last."""

    def __init__(self, transport: asyncio.Transport, seconds: float) -> None:
        self._transport, self._seconds = transport, seconds
        self._request = h11.Connection(h11.SERVER)
        self._timer: asyncio.TimerHandle | None = None
        self._start()

    def notice(self, data: bytes) -> None:
        for _ in range(MOST_AT_ONCE):
            self._request.receive_data(data)
            if not self._is_whole():
                self._start()
                return
            self.stop()
            data, self._request = self._request.trailing_data[0], h11.Connection(h11.SERVER)
            if not data:
                return
        self._transport.abort()

    def is_closed(self) -> bool:
        return self._transport.is_closing()

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        self._timer = self._timer or loop.call_later(self._seconds, self._transport.abort)

    def _is_whole(self) -> bool:
        try:
            while (event := self._request.next_event()) is not h11.NEED_DATA:
                if isinstance(event, h11.EndOfMessage):
                    return True
        except h11.RemoteProtocolError:
            pass  # Uvicorn refuses it.
        return False

"""Uvicorn's HTTP, changed in ways that no setting offers."""

import asyncio
import socket
import sys
from contextlib import suppress
from typing import cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class _OnePacket:
    """Holds a success's headers until its body is written, which saves waking the client twice."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head = transport, b""
        self.close, self.is_closing = transport.close, transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/1.1 200"):
            self._head = data
        else:
            self._transport.write(self._head + data)
            self._head = b""


class _Protocol(HttpToolsProtocol):
    """A request must arrive whole in time, and one that offers HTTP/2 keeps its body."""

    request_within: float
    _closing: asyncio.TimerHandle | None = None
    _data = b""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        # Only uvloop does this for our listener. Without it, small messages wait for an ACK.
        with suppress(OSError):  # The client has gone already.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().connection_made(transport)
        self._expect_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._expect_request()
        self._data = data
        super().data_received(data)

    def on_message_begin(self) -> None:
        self._expect_request()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if not self._offers_another_protocol():
            super().on_headers_complete()
            if self.scope["method"] == "POST" and not self._should_upgrade():
                self.cycle.transport = cast(asyncio.Transport, _OnePacket(self.transport))

    def on_message_complete(self) -> None:
        if self._offers_another_protocol():
            return
        # After an early refusal, Uvicorn's own timer for an idle connection has been cancelled.
        if self._should_upgrade() or not self.cycle.response_complete:
            self._stop_expecting()
        super().on_message_complete()

    def _unsupported_upgrade_warning(self) -> None:
        """The parser stopped short of the body, so read the request again without the offer."""
        if not self._offers_another_protocol():
            return
        rest = self._data[cast(Exception, sys.exception()).args[0] :]
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(b"\r\n".join([*lines, b"", rest]))

    def _offers_another_protocol(self) -> bool:
        offered = self.parser.should_upgrade() and any(n == b"upgrade" for n, _ in self.headers)
        return offered and not self._should_upgrade()

    def _expect_request(self) -> None:
        if self._closing is None:
            self._closing = self.loop.call_later(self.request_within, self.transport.abort)

    def _stop_expecting(self) -> None:
        if self._closing is not None:
            self._closing.cancel()
            self._closing = None


def protocol(request_within: float) -> type[asyncio.Protocol]:
    """The protocol for a server that waits so many seconds for a whole request."""
    return type("Protocol", (_Protocol,), {"request_within": request_within})

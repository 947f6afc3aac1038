"""What stands between the network and the routes."""

from urllib.parse import unquote, urlsplit, urlunsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hazard.core.wording import quote
from hazard.web.deadline import arriving
from hazard.web.names import OwnNames
from hazard.web.refusals import refusal

_REDIRECT = 307
_OURS = ("api", "static", "t")
_SAFETY_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # A table's address is its invitation.
    (b"cache-control", b"no-cache"),
]


class Gate:
    """Turns away other sites' pages and oversized bodies, and marks every reply as our own."""

    def __init__(
        self, app: ASGIApp, body_bytes: int, public_url: str | None, names: OwnNames
    ) -> None:
        url = urlsplit(public_url or "")
        self._origin, self._prefix = f"{url.scheme}://{url.netloc}", unquote(url.path)[:-1]
        self._app = app
        self._names = names
        self._body_bytes = body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one connection."""

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_SAFETY_HEADERS]
                if message["status"] == _REDIRECT and scope["path"].endswith("/"):
                    # To drop a slash. The host and path seen here may not be those of a proxy.
                    to = urlsplit((sent := MutableHeaders(scope=message))["location"])
                    sent["location"] = urlunsplit(
                        ("", "", f"../{to.path.split('/')[-1]}", to.query, "")
                    )
            await send(message)

        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        if self._prefix:
            self._strip_prefix(scope)
        with arriving():
            body = await self._read_body(receive) if scope["type"] == "http" else b""
        if body is None:
            return
        if refused := self._refusal(scope, body):
            await refused(scope, receive, send_safely)
        elif scope["type"] == "websocket":
            await self._app(scope, receive, send)
        else:
            # So that a bare `curl -d` works.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
            pending: list[Message] = [{"type": "http.request", "body": body}]

            async def receive_again() -> Message:
                return pending.pop() if pending else await receive()

            await self._app(scope, receive_again, send_safely)

    def _refusal(self, scope: Scope, body: bytes) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if host and not self._names.include(host):  # Every browser names one.
            told = (
                f"this server does not answer to {quote(host)}; behind a proxy or under another"
                " name, start it with --url and the address that people use"
            )
            return refusal(403, "foreign-host", told)
        if scope.get("method") not in ("GET", "HEAD") and self._is_foreign(
            headers.get("origin"), host
        ):
            told = "this request came from another site, or through a proxy that --url must name"
            return refusal(403, "foreign-origin", told)
        if len(body) > self._body_bytes:
            return refusal(413, "too-large", f"a body may be {self._body_bytes:,} bytes at most")
        return None

    def _is_foreign(self, origin: str | None, host: str) -> bool:
        """Browsers name the site that a request is from. Scripts do not, and are welcome."""
        if origin is None or origin == self._origin:
            return False
        try:
            return not host or urlsplit(origin).netloc != host
        except ValueError:
            return True

    def _strip_prefix(self, scope: Scope) -> None:
        """A proxy may or may not take the sub-path off. One like our own paths it must take off."""
        if scope["path"].startswith(f"{self._prefix}/") and self._prefix.split("/")[1] not in _OURS:
            scope["path"] = scope["path"].removeprefix(self._prefix)

    async def _read_body(self, receive: Receive) -> bytes | None:
        """A body, cut off just past the limit, or None if the client has gone.

        All of it is read, since after an earlier reply Uvicorn would not time an idle connection.
        """
        body = b""
        while (message := await receive())["type"] == "http.request":
            part: bytes = message.get("body", b"")
            body = (body + part)[: self._body_bytes + 1]
            if not message.get("more_body"):
                return body
        return None

"""What stands between the network and the routes, and how refusals become replies."""

from urllib.parse import unquote, urlsplit, urlunsplit

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Scope, Send

from hazard.core.errors import HazardError
from hazard.core.wording import printable, quote
from hazard.rooms.errors import status_of
from hazard.web.move_shortcut import answer_move
from hazard.web.names import OwnNames

_REDIRECT, _MALFORMED = 307, 422
_OURS = ("api", "static", "t")
_ADVICE = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}
_SAFETY_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # A table's address is its invitation.
    (b"cache-control", b"no-cache"),
]


def refusal(status: int, code: str, message: str) -> JSONResponse:
    """A refusal in the API's one shape."""
    return JSONResponse({"code": code, "message": message}, status, _ADVICE.get(status))


async def refuse(request: Request | None, error: Exception) -> JSONResponse:
    """The reply to any exception."""
    if isinstance(error, HazardError):
        return refusal(status_of(error), error.code, error.message)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"][1:2])) if fault["type"] != "json_invalid" else ""
        return refusal(_MALFORMED, "malformed", printable(f"{place or 'body'}: {fault['msg']}"))
    if not isinstance(error, HTTPException):
        return refusal(500, "server-fault", "the server failed; try again")
    if error.status_code == 400:
        return refusal(_MALFORMED, "malformed", "the body is not JSON")
    reply = refusal(error.status_code, error.detail.lower().replace(" ", "-"), error.detail.lower())
    reply.headers.update(error.headers or {})
    return reply


class Gate:
    """Turns away other sites' pages and oversized bodies, and marks every reply as our own."""

    def __init__(
        self, app: FastAPI, body_bytes: int, public_url: str | None, names: OwnNames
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
        headers: dict[bytes, bytes] = dict(reversed(scope["headers"]))
        host = headers.get(b"host", b"").decode("latin-1")
        if host and not self._names.include(host):  # Every browser names one.
            told = (
                f"this server does not answer to {quote(host)}; behind a proxy or under another"
                " name, start it with --url and the address that people use"
            )
            await refusal(403, "foreign-host", told)(scope, receive, send_safely)
        elif scope.get("method") in ("GET", "HEAD"):
            await self._app(scope, receive, send_safely)
        elif _is_foreign(headers, self._origin):
            told = "this request came from another site, or through a proxy that --url must name"
            await refusal(403, "foreign-origin", told)(scope, receive, send_safely)
        elif scope["type"] == "websocket":
            await self._app(scope, receive, send)
        else:
            await self._with_body(scope, headers, receive, send_safely)

    def _strip_prefix(self, scope: Scope) -> None:
        """A proxy may or may not take the sub-path off. One like our own paths it must take off."""
        if scope["path"].startswith(f"{self._prefix}/") and self._prefix.split("/")[1] not in _OURS:
            scope["path"] = scope["path"].removeprefix(self._prefix)

    async def _with_body(
        self, scope: Scope, headers: dict[bytes, bytes], receive: Receive, send: Send
    ) -> None:
        body, more, promised = b"", True, int(headers.get(b"content-length", 0))
        while more and max(promised, len(body)) <= self._body_bytes:
            message = await receive()
            if message["type"] != "http.request":
                return
            body, more = body + message.get("body", b""), message.get("more_body", False)
        if max(promised, len(body)) > self._body_bytes:
            told = f"a body may be {self._body_bytes:,} bytes at most"
            await refusal(413, "too-large", told)(scope, receive, send)
            return
        if scope["method"] == "POST":
            authorization = headers.get(b"authorization", b"").decode("latin-1")
            try:
                reply = await answer_move(self._app, scope["path"], authorization, body)
            except HazardError as error:
                reply = await refuse(None, error)
            except Exception as fault:
                await (await refuse(None, fault))(scope, receive, send)
                raise
            if reply is not None:
                await reply(scope, receive, send)
                return
        # So that a bare `curl -d` works.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
        pending: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return pending.pop() if pending else await receive()

        await self._app(scope, receive_again, send)


def _is_foreign(headers: dict[bytes, bytes], ours: str) -> bool:
    """Browsers name the site that a request is from. Scripts do not, and are welcome."""
    if b"origin" not in headers:
        return False
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    try:
        return origin != ours and (not host or urlsplit(origin).netloc != host)
    except ValueError:
        return True

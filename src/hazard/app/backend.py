"""What the worker calls in place of a server: requests, and a line for each table's events."""

import asyncio
import json
import re
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterable
from datetime import date
from typing import Annotated, Any, get_args, get_origin
from urllib.parse import parse_qs, unquote, urlsplit

from hazard.app.games import Games
from hazard.app.records import playable
from hazard.app.store import BrowserStore, Database
from hazard.core.errors import HazardError, RecordWarning
from hazard.match.match import Match
from hazard.rooms import tables
from hazard.rooms.clock import Clock
from hazard.rooms.connection import follow
from hazard.rooms.limits import PACE, Limits
from hazard.rooms.lobby import Lobby
from hazard.rooms.replies.encoding import to_json
from hazard.rooms.replies.review import review_reply
from hazard.rooms.routes import ROUTES, Route
from hazard.rooms.steps import finished
from hazard.statuses import TRY_AGAIN, close_code_of, status_of

_CLIENT = "this device"


class Backend:
    """Each reply is JSON, with the `status` and the `text` that a server would have sent."""

    def __init__(self, database: Database, warn: Callable[[str], object]) -> None:
        store = BrowserStore(database, warn)
        self.lobby = Lobby(store, Clock(), PACE, Limits())
        self._games = Games(self.lobby, store)
        self._routes = (
            *ROUTES,
            Route("DELETE /tables/{table_id}", self._games.delete),
            Route("POST /tables/{table_id}/undelete", self._games.undelete),
            Route("POST /backup", self._games.save),
        )
        self._lines: dict[int, asyncio.Queue[str]] = {}

    async def request(self, method: str, address: str, body: str, token: str) -> str:
        """Answer a request of the web API."""
        return await self._reply(self._answer(method, address, json.loads(body or "{}"), token))

    async def review_record(self, data: bytes, name: str) -> str:
        """The review of a file's game, its people, and any notices. Nothing is saved."""

        async def reviewing() -> object:
            with warnings.catch_warnings(record=True, action="always") as caught:
                history = playable(data, name)
            notices = [str(each.message) for each in caught if each.category is RecordWarning]
            match = Match(history)
            review = finished(review_reply(history.rules, history.entries, match.setup))
            return {"review": review, "people": match.people, "notices": notices}

        return await self._reply(reviewing())

    async def open_record(self, data: bytes, name: str) -> str:
        """Open a table that carries on from a file, whose notices came with its review."""

        async def opening() -> object:
            with warnings.catch_warnings(action="ignore", category=RecordWarning):
                history = playable(data, name)
            return await tables.open_record(self.lobby, history)

        return await self._reply(opening())

    async def restore(self, data: bytes, name: str, listed: str) -> str:
        """Add the games in a file of them all, given the JSON of the ids that the page lists."""
        return await self._reply(self._games.restore(data, name, json.loads(listed)))

    def follow(self, line: int, table_id: str, send: Callable[[str], object]) -> Awaitable[int]:
        """Send a table's messages down a new line. The result is a socket's closing code."""
        self._lines[line] = asyncio.Queue()
        return asyncio.ensure_future(self._follow(line, table_id, send))

    def say(self, line: int, message: str) -> None:
        """Take a page's message. An empty one closes the line."""
        if said := self._lines.get(line):
            said.put_nowait(message)

    async def _answer(self, method: str, address: str, body: dict[str, Any], token: str) -> object:
        route, values = _find(self._routes, method, address)
        if "invite" in route.parameters or body.get("dice") == "shaken":
            raise HazardError("needs-server", "other phones and shaken dice need a server")
        if "turn_timer" in route.inputs:
            body["turn_timer"] = 0  # With one device, nobody else is kept waiting.
        reply = await route.answer(self.lobby, _CLIENT, token, body | values)
        if isinstance(reply, Generator):
            return finished(reply)
        return reply() if callable(reply) else reply

    async def _reply(self, answer: Awaitable[object]) -> str:
        try:
            status, value = 200, await answer
        except HazardError as error:
            status, value = status_of(error), {"code": error.code, "message": str(error)}
        text = value if isinstance(value, str) else to_json(value)
        return json.dumps({"status": status, "text": text})

    async def _follow(self, line: int, table_id: str, send: Callable[[str], object]) -> int:
        async def heard() -> AsyncIterator[dict[str, Any]]:
            while text := await self._lines[line].get():
                yield json.loads(text)

        async def tell(message: str) -> None:
            send(message)

        try:
            await follow(self.lobby, table_id, None, _CLIENT, heard(), tell)
        except HazardError as error:
            return close_code_of(error)
        finally:
            del self._lines[line]
        return TRY_AGAIN


def _find(routes: Iterable[Route], method: str, address: str) -> tuple[Route, dict[str, Any]]:
    """A request's route, and the values in its path and its query."""
    url = urlsplit(address)
    for route in routes:
        pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", f"/api{route.path}")
        if route.method == method and (found := re.fullmatch(pattern, url.path)):
            in_path = {name: unquote(text) for name, text in found.groupdict().items()}
            texts = parse_qs(url.query) | {name: [text] for name, text in in_path.items()}
            known = route.inputs.keys() & texts
            return route, in_path | {n: _read(route.inputs[n].annotation, texts[n]) for n in known}
    raise HazardError("not-found", "not found")


def _read(hint: Any, texts: list[str]) -> object:
    """The value of a parameter of this type, which the query may have given several times."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is list:
        return [_read(inner[0], [text]) for text in texts]
    if origin is Annotated or type(None) in inner:
        return _read(inner[0], texts)
    readers: dict[object, Callable[[str], object]] = {int: int, date: date.fromisoformat}
    return readers.get(hint, str)(texts[-1])

"""What the worker calls in place of a server: requests, and a line for each table's events."""

import asyncio
import json
import warnings
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qs, unquote, urlsplit

from hazard.app.records import playable
from hazard.app.routes import CLIENT, Request, route
from hazard.app.store import BrowserStore, Database
from hazard.core.errors import HazardError, RecordWarning
from hazard.rooms.clock import SystemClock
from hazard.rooms.connection import Connection
from hazard.rooms.errors import TRY_AGAIN, close_code_of, status_of
from hazard.rooms.limits import PACE, Limits
from hazard.rooms.service import Service


class Backend:
    """Each reply is JSON, with the `status` and the `text` that a server would have sent."""

    def __init__(self, database: Database, warn: Callable[[str], object]) -> None:
        self.service = Service(BrowserStore(database, warn), SystemClock(), PACE, Limits())
        self._lines: dict[int, asyncio.Queue[str]] = {}

    async def request(self, method: str, address: str, body: str, token: str) -> str:
        """Answer a request of the web API."""
        url = urlsplit(address)
        path = [unquote(part) for part in url.path.split("/")[2:]]
        query = parse_qs(url.query, keep_blank_values=True)
        request = Request(method, path, query, json.loads(body or "{}"), token or None)
        return await _reply(route(self.service, request))

    async def open_record(self, data: bytes, name: str) -> str:
        """Open a table that carries on from a file."""

        async def opening() -> object:
            with warnings.catch_warnings(record=True, action="always") as caught:
                history = playable(data, name)
            notices = [str(each.message) for each in caught if each.category is RecordWarning]
            return {**await self.service.open_record(history, CLIENT), "notices": notices}

        return await _reply(opening())

    def follow(self, line: int, table_id: str, send: Callable[[str], object]) -> Awaitable[int]:
        """Send a table's messages down a new line. The result is a socket's closing code."""
        self._lines[line] = asyncio.Queue()
        return asyncio.ensure_future(self._follow(line, table_id, send))

    def say(self, line: int, message: str) -> None:
        """Take a page's message. An empty one closes the line."""
        if said := self._lines.get(line):
            said.put_nowait(message)

    async def _follow(self, line: int, table_id: str, send: Callable[[str], object]) -> int:
        try:
            async with self.service.follow(table_id, None) as connection:
                listener = connection.listener

                async def telling() -> None:
                    while True:
                        send(await listener.queue.get())

                jobs = (telling(), _hear(self._lines[line], connection), listener.dropped.wait())
                tasks = [asyncio.create_task(job) for job in jobs]
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                for task in tasks:
                    task.cancel()
        except HazardError as error:
            return close_code_of(error)
        finally:
            del self._lines[line]
        return TRY_AGAIN


async def _hear(said: asyncio.Queue[str], connection: Connection) -> None:
    while text := await said.get():
        message = json.loads(text)
        if message["type"] == "hello":
            connection.hello(message["tokens"], message["pings"])
        else:
            connection.ping()


async def _reply(answer: Awaitable[object]) -> str:
    try:
        status, value = 200, await answer
    except HazardError as error:
        status, value = status_of(error), {"code": error.code, "message": str(error)}
    return json.dumps(
        {"status": status, "text": value if isinstance(value, str) else json.dumps(value)}
    )

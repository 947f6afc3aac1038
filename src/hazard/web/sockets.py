"""The WebSocket that carries a table's events."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import HTTPException, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from hazard.core.errors import HazardError
from hazard.rooms.audience import Listener
from hazard.rooms.connection import Connection
from hazard.rooms.errors import TRY_AGAIN, close_code_of
from hazard.rooms.replies.messages import Message
from hazard.rooms.replies.results import Refusal
from hazard.web.openapi import for_pydantic
from hazard.web.routes import api_router, client, service
from hazard.web.schemas import SOCKET_MESSAGE, Hello, Shaking

router = api_router()

_LONGEST_REASON = 120
_TIME_TO_CLOSE = 1.0
_PROTOCOL: dict[int | str, dict[str, Any]] = {
    "1XX": {"model": for_pydantic(Message), "description": "What the table sends on the socket."},
    "default": {"model": Hello | Shaking, "description": "What a client may send on the socket."},
}


@router.get("/tables/{table_id}/events", status_code=426, responses=_PROTOCOL)
async def events_need_a_socket(table_id: str, after: int | None = None) -> Refusal:
    """Open this as a WebSocket, for every change from after `after`, or else a snapshot first."""
    raise HTTPException(426, headers={"Upgrade": "websocket"})


@router.websocket("/tables/{table_id}/events")
async def events(socket: WebSocket, table_id: str, after: int | None = None) -> None:
    """Carry a table's messages. A refusal closes the socket with 4000 plus its status."""
    # A browser can see why a socket was closed, but not why one was never opened.
    await socket.accept()
    code, reason = TRY_AGAIN, "reconnect to catch up"
    try:
        async with service(socket).follow(table_id, after, client(socket)) as connection:
            await _carry(socket, connection)
    except HazardError as error:
        code, reason = close_code_of(error), ascii(error.message)[1:-1]
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        await asyncio.wait_for(socket.close(code, reason[:_LONGEST_REASON]), _TIME_TO_CLOSE)


async def _carry(socket: WebSocket, connection: Connection) -> None:
    listener = connection.listener
    jobs = (_send(socket, listener), _receive(socket, connection))
    tasks = [asyncio.create_task(job) for job in (*jobs, listener.dropped.wait())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _send(socket: WebSocket, listener: Listener) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await listener.queue.get())


async def _receive(socket: WebSocket, connection: Connection) -> None:
    while (frame := await socket.receive())["type"] == "websocket.receive":
        connection.throttle.admit()
        try:
            said = SOCKET_MESSAGE.validate_json(frame.get("text") or frame.get("bytes") or "")
        except ValidationError:
            connection.refuse_malformed()
            continue
        match said:
            case Shaking(type="commit"):
                connection.commit(said.attempt, said.seat, said.value)
            case Shaking():
                connection.reveal(said.attempt, said.seat, said.value)
            case Hello(type="hello"):
                connection.hello(said.tokens, said.pings)
            case Hello(type="withdraw"):
                connection.stop_shaking()
            case _:
                connection.ping()

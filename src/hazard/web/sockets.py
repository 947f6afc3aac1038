"""The WebSocket that carries a table's events."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from hazard.core.errors import HazardError
from hazard.rooms.audience import Listener, encode
from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Throttle
from hazard.rooms.lobby import Lobby
from hazard.rooms.room import Room
from hazard.rooms.tokens import key_of
from hazard.web.guards import status_of
from hazard.web.schemas import SOCKET_MESSAGE, Shaking

router = APIRouter()

_TRY_AGAIN = 1013
_PRIVATE_CODES = 4000
_LONGEST_REASON = 120
_TIME_TO_CLOSE = 1.0
_MALFORMED = "that is not a message for this socket; moves go over HTTP"


@router.websocket("/api/tables/{table_id}/events")
async def events(socket: WebSocket, table_id: str, after: int | None = None) -> None:
    """Numbered events from after `after`, or a snapshot. A refusal closes with 4000 + status."""
    lobby: Lobby = socket.app.state.lobby
    # A browser can see why a socket was closed, but not why one was never opened.
    await socket.accept()
    lobby.sockets += 1
    code, reason = _TRY_AGAIN, "reconnect to catch up"
    try:
        if lobby.sockets > lobby.limits.sockets:
            raise FloodError("too-many", f"the server takes {lobby.limits.sockets} sockets at most")
        room = await lobby.room(table_id)
        await _follow(socket, room, after, Throttle(lobby.limits.messages_by_socket, "messages"))
    except HazardError as error:
        code, reason = _PRIVATE_CODES + status_of(error), ascii(error.message)[1:-1]
    finally:
        lobby.sockets -= 1
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        await asyncio.wait_for(socket.close(code, reason[:_LONGEST_REASON]), _TIME_TO_CLOSE)


async def _follow(socket: WebSocket, room: Room, after: int | None, throttle: Throttle) -> None:
    listener = room.listen(after)
    jobs = (_send(socket, listener), _receive(socket, room, listener, throttle))
    tasks = [asyncio.create_task(job) for job in (*jobs, listener.dropped.wait())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        room.part(listener)
        for task in tasks:
            task.cancel()


async def _send(socket: WebSocket, listener: Listener) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await listener.queue.get())


async def _receive(socket: WebSocket, room: Room, listener: Listener, throttle: Throttle) -> None:
    while (frame := await socket.receive())["type"] == "websocket.receive":
        throttle.admit()
        try:
            message = SOCKET_MESSAGE.validate_json(frame.get("text") or frame.get("bytes") or "")
        except ValidationError:
            listener.send(encode({"type": "error", "code": "malformed", "message": _MALFORMED}))
            continue
        if isinstance(message, Shaking):
            room.shake(listener, message)
        elif message.type == "withdraw":
            room.withdraw(listener)
        elif message.type == "hello":
            room.greet(listener, [key_of(token) for token in message.tokens])
        else:
            listener.send(encode({"type": "pong"}))

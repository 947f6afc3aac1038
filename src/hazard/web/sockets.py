"""The WebSocket that carries a table's events. A client's undeclared keys are ignored."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Discriminator, Field, TypeAdapter

from hazard.core.errors import HazardError
from hazard.core.rules import SEATS
from hazard.rooms.connection import follow
from hazard.rooms.replies.messages import Message
from hazard.rooms.replies.results import Refusal
from hazard.statuses import TRY_AGAIN, close_code_of
from hazard.web.api import client
from hazard.web.openapi import for_pydantic


class Hello(BaseModel, strict=True):
    """The tokens that a client holds, a sign of life, or a withdrawal from the next shake."""

    type: Literal["hello", "ping", "withdraw"]
    tokens: list[str] = Field(default_factory=list, max_length=24)


class Shaking(BaseModel, strict=True):
    """A seat's commitment or its secret, for one attempt with shaken dice."""

    type: Literal["commit", "reveal"]
    attempt: int
    seat: Annotated[int, Field(ge=0, lt=SEATS)]
    value: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


_SAID = TypeAdapter[Hello | Shaking](Annotated[Hello | Shaking, Discriminator("type")])
_LONGEST_REASON = 120
_TIME_TO_CLOSE = 1.0
_PROTOCOL: dict[int | str, dict[str, Any]] = {
    "1XX": {"model": for_pydantic(Message), "description": "What the table sends on the socket."},
    "4XX": {"model": for_pydantic(Refusal)},
    "default": {"model": Hello | Shaking, "description": "What a client may send on the socket."},
}

router = APIRouter(prefix="/api/tables/{table_id}/events")


@router.get("", status_code=426, response_model=for_pydantic(Refusal), responses=_PROTOCOL)
async def events_need_a_socket(table_id: str, after: int | None = None) -> None:
    """Open this as a WebSocket, for every change from after `after`, or else a snapshot first."""
    raise HTTPException(426, headers={"Upgrade": "websocket"})


@router.websocket("")
async def events(socket: WebSocket, table_id: str, after: int | None = None) -> None:
    """Carry a table's messages. A refusal closes the socket with 4000 plus its status."""
    # A browser can see why a socket was closed, but not why one was never opened.
    await socket.accept()
    code, reason = TRY_AGAIN, "reconnect to catch up"
    lobby, send = socket.app.state.lobby, partial(_send, socket)
    try:
        await follow(lobby, table_id, after, client(socket), _heard(socket), send)
    except HazardError as error:
        code, reason = close_code_of(error), ascii(error.message)[1:-1]
    except WebSocketDisconnect:
        return
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        await asyncio.wait_for(socket.close(code, reason[:_LONGEST_REASON]), _TIME_TO_CLOSE)


async def _send(socket: WebSocket, message: str) -> None:
    try:
        await socket.send_text(message)
    except RuntimeError as error:  # How Uvicorn tells of a socket that has just closed.
        raise WebSocketDisconnect from error


async def _heard(socket: WebSocket) -> AsyncIterator[dict[str, Any]]:
    """A client's messages, with an empty one for each that is not as declared."""
    while (frame := await socket.receive())["type"] == "websocket.receive":
        try:
            said = vars(_SAID.validate_json(frame.get("text") or frame.get("bytes") or ""))
        except ValueError:
            said = {}
        yield said

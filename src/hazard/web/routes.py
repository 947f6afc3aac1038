"""The HTTP API for tables. Its routes and keys are a public contract."""

import asyncio
from datetime import date
from typing import Annotated, Any, TypeVar
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from hazard.records.setup import Setup
from hazard.rooms.replies.challenges import Challenges
from hazard.rooms.replies.chart import Winnings
from hazard.rooms.replies.results import (
    Moved,
    Named,
    Opened,
    Preview,
    Refusal,
    Saved,
    Seated,
    TableId,
)
from hazard.rooms.replies.review import ReviewReply
from hazard.rooms.replies.shaking import PastProof
from hazard.rooms.replies.table import TableReply
from hazard.rooms.service import Service
from hazard.rooms.steps import Steps
from hazard.web.openapi import DeclaredRoute, for_pydantic
from hazard.web.schemas import Claim, NewBot, NewLink, NewMove, NewSeat, NewTable, TimerChange
from hazard.web.sharing import Invitation, SeatLink, invitation
from hazard.web.slow_lane import SlowLane

T = TypeVar("T")

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def api_router() -> APIRouter:
    """A router for some of the API's routes."""
    refusal: dict[str, Any] = {"model": for_pydantic(Refusal)}
    responses: dict[int | str, Any] = {"4XX": refusal, 503: refusal}
    return APIRouter(prefix="/api", responses=responses, route_class=DeclaredRoute)


def service(connection: HTTPConnection) -> Service:
    """The server's tables."""
    found: Service = connection.app.state.service
    return found


def client(request: HTTPConnection) -> str:
    """Where a request came from."""
    return request.client.host if request.client else ""


async def slowly(request: Request, steps: Steps[T]) -> T:
    """Do long work in the slow lane, for as long as the request's client waits."""
    lane: SlowLane = request.app.state.lane
    return await lane.run(steps, client(request), request.is_disconnected)


def _token(bearer: Bearer) -> str | None:
    return bearer.credentials if bearer else None


router = api_router()


@router.post("/tables", status_code=201)
async def open_table(request: Request, body: NewTable | None = None) -> Opened:
    """Open a table. Whoever holds `host_token` is its host."""
    new = body or NewTable()
    setup = Setup(
        dice=new.dice,
        buy_in=new.purse,
        turns=new.turns,
        target=new.target,
        rounds=new.rounds,
        rebuy=new.rebuy,
        rising_stake=new.rising_stake,
    )
    tables = service(request)
    return await tables.open_table(new.rules, new.set, setup, new.turn_timer, client(request))


@router.get("/challenges")
async def challenges(request: Request, day: date | None = None) -> Challenges:
    """The standing challenges, and that of a `day`, by default today."""
    return await asyncio.to_thread(service(request).challenges(day))


@router.post("/challenges/{name}", status_code=201)
async def open_challenge(name: str, request: Request) -> Opened:
    """Open a table for a challenge. Whoever sits at it plays."""
    return await service(request).open_challenge(name, client(request))


@router.get("/tables/{table_id}")
async def table(table_id: str, request: Request, bearer: Bearer) -> TableReply:
    """The table as it stands and, given a seat's token, that seat's `legal` moves."""
    return await service(request).table(table_id, _token(bearer))


@router.patch("/tables/{table_id}")
async def change_timer(table_id: str, request: Request, body: TimerChange, bearer: Bearer) -> Saved:
    """The host changes the turn timer."""
    return await service(request).set_turn_timer(
        table_id, _token(bearer), body.turn_timer, body.start
    )


@router.post("/tables/{table_id}/seats", status_code=201)
async def sit(table_id: str, request: Request, body: NewSeat, bearer: Bearer) -> Seated:
    """Take a seat, whose token dies on leaving. With the host's token, it is the host's seat."""
    return await service(request).sit(table_id, body.name, body.purse, body.id, _token(bearer))


@router.post("/tables/{table_id}/links", status_code=201)
async def link(
    table_id: str, request: Request, bearer: Bearer, body: NewLink | None = None
) -> SeatLink:
    """A private link that moves a seat to another device, once."""
    seat = await service(request).offer_seat(
        table_id, _token(bearer), body.player if body else None
    )
    page = f"{table_id}#{urlencode({'seat': seat['code'], 'name': seat['name']})}"
    return {**seat, **invitation(str(request.base_url), request.app.state.addresses, page)}


@router.post("/tables/{table_id}/claims", status_code=201)
async def claim(table_id: str, request: Request, body: Claim) -> Seated:
    """Take over a seat by its link's code. Its old token dies."""
    return await service(request).claim_seat(table_id, body.code, body.id)


@router.get("/tables/{table_id}/preview")
async def preview(table_id: str, request: Request, move: str, player: str = "") -> Preview:
    """What to warn of before `end`, or before a player's `cash-out` or `cover`."""
    return await service(request).preview(table_id, move, player)


@router.post("/tables/{table_id}/moves")
async def move(table_id: str, request: Request, body: NewMove, bearer: Bearer) -> Moved:
    """Make a move. A throw is answered once the dice settle."""
    return await service(request).move(table_id, _token(bearer), body.request())


@router.post("/tables/{table_id}/bots", status_code=201)
async def add_bot(
    table_id: str, request: Request, bearer: Bearer, body: NewBot | None = None
) -> Named:
    """The host seats a bot."""
    return await service(request).add_bot(
        table_id, _token(bearer), body.character if body else None
    )


@router.post("/tables/{table_id}/end")
async def end(table_id: str, request: Request, bearer: Bearer) -> Saved:
    """The host ends the game as it stands."""
    return await service(request).end(table_id, _token(bearer))


@router.post("/tables/{table_id}/rematch")
async def rematch(table_id: str, request: Request, bearer: Bearer) -> TableId:
    """Play a finished game again, at a new table where the same tokens work."""
    return await service(request).rematch(table_id, _token(bearer), client(request))


@router.get("/tables/{table_id}/record", response_class=PlainTextResponse)
async def record(table_id: str, request: Request) -> Response:
    """The whole record, which `hazard replay` reads."""
    text = await slowly(request, await service(request).record(table_id, client(request)))
    saved_as = f'attachment; filename="hazard-{table_id[:8]}.hazard"'
    return PlainTextResponse(text, headers={"Content-Disposition": saved_as})


@router.get("/tables/{table_id}/review")
async def review(table_id: str, request: Request) -> ReviewReply:
    """Each player's result, split into luck and choices."""
    return await slowly(request, await service(request).review(table_id, client(request)))


@router.get("/tables/{table_id}/proofs/{attempt}")
async def proof(table_id: str, attempt: int, request: Request) -> PastProof:
    """The proof of one attempt with shaken dice, for a page that slept through it."""
    return await service(request).proof(table_id, attempt, client(request))


@router.get("/tables/{table_id}/winnings")
async def winnings(table_id: str, request: Request) -> Winnings:
    """The purses over the game, for a chart."""
    return await slowly(request, await service(request).winnings(table_id))


@router.get("/tables/{table_id}/share")
async def share(table_id: str, request: Request) -> Invitation:
    """The table's link and QR code, and whether only this computer can use them."""
    await service(request).throttled_room(table_id, client(request))
    return invitation(str(request.base_url), request.app.state.addresses, table_id)

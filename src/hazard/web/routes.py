"""The HTTP API. Its routes and keys are a public contract."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from hazard.core.errors import IllegalMoveError, RulesError
from hazard.core.moves import Sit
from hazard.core.rules import Rules
from hazard.live.flow import SeatBot, Stop
from hazard.live.new_game import empty_table
from hazard.play.setup import Setup
from hazard.rooms.errors import NoTableError, TokenError
from hazard.rooms.lobby import Lobby
from hazard.rooms.replies import changes as news
from hazard.rooms.replies import rules as catalogue
from hazard.rooms.replies import table as view
from hazard.rooms.replies.rules import Json
from hazard.rooms.requests import MoveRequest
from hazard.rooms.room import Room
from hazard.rooms.tokens import key_of, new_token
from hazard.text.record import write_record
from hazard.text.settings import load_rules, with_value
from hazard.text.summary import round_summary
from hazard.web import sharing
from hazard.web.schemas import NewBot, NewMove, NewSeat, NewTable, Refusal, TimerChange

REFUSALS: dict[int | str, Json] = {"4XX": {"model": Refusal}, 503: {"model": Refusal}}
router = APIRouter(prefix="/api", responses=REFUSALS)

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def lobby_of(request: Request) -> Lobby:
    """The server's tables and throttles."""
    lobby: Lobby = request.app.state.lobby
    return lobby


def address_of(request: Request) -> str:
    """Where a request came from."""
    return request.client.host if request.client else ""


def _key(request: Request, bearer: Bearer) -> str:
    if bearer is None:
        raise TokenError("bad-token", "send a token, as in Authorization: Bearer TOKEN")
    key = key_of(bearer.credentials)
    lobby_of(request).moves.admit(key)
    return key


async def _hosted_room(table_id: str, request: Request, bearer: Bearer) -> Room:
    room = await lobby_of(request).room(table_id)
    if room.holder(_key(request, bearer)) is not None:
        raise TokenError("not-host", "only the host's token may do that")
    return room


async def _named_rules(
    rules: str = "english", settings: Annotated[list[str] | None, Query(alias="set")] = None
) -> Rules:
    # Only ever by name: a visitor must not be able to point the server at a file.
    return load_rules(Rules.named(rules), settings or ())


HostedRoom = Annotated[Room, Depends(_hosted_room)]
NamedRules = Annotated[Rules, Depends(_named_rules)]


@router.get("/choices")
async def choices() -> Json:
    """The rule sets, settings and bots that a table may have."""
    return catalogue.choices()


@router.get("/rules")
async def describe_rules(rules: NamedRules) -> Json:
    """A rule set in words, with any house rules given as `set=key=value`."""
    return catalogue.described(rules)


@router.post("/tables", status_code=201)
async def open_table(request: Request, body: NewTable | None = None) -> dict[str, str]:
    """Open a table. Whoever holds `host_token` is its host."""
    body, lobby, token = body or NewTable(), lobby_of(request), new_token()
    rules = Rules.named(body.rules)
    for key, value in body.set.items():
        rules = with_value(rules, key, value)
    setup = Setup(
        real_dice=body.dice == "real",
        shaken=body.dice == "shaken",
        purse=body.purse,
        turns=body.turns,
        target=body.target,
    )
    try:
        history = empty_table(rules, setup)
    except IllegalMoveError as error:
        raise RulesError(error.code, error.message) from error
    lobby.openings.admit(address_of(request))
    return {"id": await lobby.open(history, key_of(token), body.turn_timer), "host_token": token}


@router.get("/tables/{table_id}")
async def table(table_id: str, request: Request, bearer: Bearer) -> Json:
    """The table as it stands and, given a seat's token, that seat's `legal` moves."""
    room = await lobby_of(request).room(table_id)
    player = room.holder(key_of(bearer.credentials)) if bearer else None
    snapshot, rounds = room.snapshot(), room.live.history.rounds[-view.LATEST_ROUNDS :]
    reply = {**snapshot["state"], "about": snapshot["about"], "log": snapshot["log"]}
    reply["rounds"] = [round_summary(ended) for ended in rounds]
    if bearer:
        reply["legal"] = view.legal(room.live.legal(player) if player else ())
    return reply


@router.patch("/tables/{table_id}")
async def change_timer(room: HostedRoom, body: TimerChange) -> dict[str, int]:
    """The host changes the turn timer."""
    await room.set_turn_timer(body.turn_timer)
    return {"seq": room.table.standing.seq}


@router.post("/tables/{table_id}/seats", status_code=201)
async def sit(table_id: str, request: Request, body: NewSeat) -> dict[str, str]:
    """Take a seat. The token is told once, and dies on leaving."""
    room, token = await lobby_of(request).room(table_id), new_token()
    move = Sit(body.name, body.purse or room.live.buy_in)
    await room.perform(move, key_of(token))
    return {"token": token, "name": move.player}


@router.post("/tables/{table_id}/moves")
async def move(table_id: str, request: Request, body: NewMove, bearer: Bearer) -> Response:
    """Make a move. A throw is answered once the dice settle."""
    room, key = await lobby_of(request).room(table_id), _key(request, bearer)
    reply = await room.move(
        MoveRequest(key, key_of(key, body.id), body.move, body.player, body.seen)
    )
    return Response(reply.body, reply.status, media_type="application/json")


@router.post("/tables/{table_id}/bots", status_code=201)
async def add_bot(room: HostedRoom, body: NewBot | None = None) -> dict[str, str]:
    """The host seats a bot."""
    change = await room.perform(SeatBot(body.character if body else None))
    return {"name": change.steps[0].move.player}


@router.post("/tables/{table_id}/end")
async def end(room: HostedRoom) -> dict[str, int]:
    """The host ends the game as it stands."""
    await room.perform(Stop())
    return {"seq": room.table.standing.seq}


@router.post("/tables/{table_id}/rematch")
async def rematch(table_id: str, request: Request, bearer: Bearer) -> dict[str, str]:
    """Play a finished game again, at a new table where the same tokens work."""
    lobby = lobby_of(request)
    room = await lobby.room(table_id)
    room.holder(_key(request, bearer))
    lobby.openings.admit(address_of(request))
    return {"id": await lobby.rematch(room)}


@router.get("/tables/{table_id}/record", response_class=PlainTextResponse)
async def record(table_id: str, request: Request) -> Response:
    """The whole record, which `hazard replay` reads."""
    lobby_of(request).downloads.admit(address_of(request))
    history = (await lobby_of(request).room(table_id)).live.history
    text = await asyncio.to_thread(write_record, history.rules, list(history.entries))
    saved_as = f'attachment; filename="hazard-{table_id[:8]}.hazard"'
    return PlainTextResponse(text, headers={"Content-Disposition": saved_as})


@router.get("/tables/{table_id}/proofs/{attempt}")
async def proof(table_id: str, attempt: int, request: Request) -> Json:
    """The proof of one attempt with shaken dice, for a page that slept through it."""
    lobby_of(request).downloads.admit(address_of(request))
    found = news.past_proof((await lobby_of(request).room(table_id)).live, attempt)
    if found is None:
        raise NoTableError("no-proof", "this table has no proof of that attempt")
    return found


@router.get("/tables/{table_id}/winnings")
async def winnings(table_id: str, request: Request) -> Json:
    """The purses over the game, for a chart."""
    return view.winnings((await lobby_of(request).room(table_id)).live)


@router.get("/tables/{table_id}/share")
async def share(table_id: str, request: Request) -> Json:
    """The table's link and QR code, and whether only this computer can use them."""
    lobby_of(request).downloads.admit(address_of(request))
    await lobby_of(request).room(table_id)
    return sharing.invitation(str(request.base_url), request.app.state.lan_url, table_id)

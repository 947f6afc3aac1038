"""The rooms' routes, in FastAPI. Each one's parameters and reply become its OpenAPI schemas."""

import asyncio
from collections.abc import Callable, Generator
from functools import partial
from inspect import Parameter, Signature, signature
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import ConfigDict, Field, create_model
from starlette.requests import HTTPConnection

from hazard.rooms.replies.encoding import to_json
from hazard.rooms.replies.results import Refusal
from hazard.rooms.routes import ROUTES, Route
from hazard.web.openapi import for_pydantic
from hazard.web.sharing import invitation

# As a dependency, FastAPI's own scheme would double the work of reading a request.
SCHEMES = {"HTTPBearer": {"type": "http", "scheme": "bearer"}}

_TAKES_TOKEN: dict[str, Any] = {"security": [{"HTTPBearer": []}]}
_STRICT = ConfigDict(strict=True, extra="forbid")


def api_router() -> APIRouter:
    """A router with every route of the API but the socket."""
    refusal: dict[str, Any] = {"model": for_pydantic(Refusal)}
    router = APIRouter(prefix="/api", responses={"4XX": refusal, 503: refusal})
    for route in ROUTES:
        reply = _reply_type(route)
        router.add_api_route(
            route.path,
            _endpoint(route),
            methods=[route.method],
            name=route.use_case.__name__,
            description=route.use_case.__doc__,
            status_code=_status(route),
            response_model=for_pydantic(reply),
            response_class=PlainTextResponse if reply is str else JSONResponse,
            openapi_extra=_TAKES_TOKEN if "key" in route.parameters else None,
        )
    return router


def client(request: HTTPConnection) -> str:
    """Where a request came from."""
    return request.client.host if request.client else ""


def _endpoint(route: Route) -> Callable[..., Any]:
    async def endpoint(request: Request, sent: Any = None, **in_path: Any) -> Response:
        shared, values = request.app.state, {**(vars(sent) if sent else {}), **in_path}
        if "invite" in route.parameters:
            values["invite"] = partial(invitation, str(request.base_url), shared.addresses)
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        token = given.strip() if scheme.lower() == "bearer" else None
        reply = await route.answer(shared.lobby, client(request), token, values)
        if isinstance(reply, Generator):
            reply = await shared.lane.run(reply, client(request), request.is_disconnected)
        elif callable(reply):
            reply = await asyncio.to_thread(reply)
        if isinstance(reply, str):
            saved_as = f'attachment; filename="hazard-{in_path["table_id"][:8]}.hazard"'
            return PlainTextResponse(reply, headers={"Content-Disposition": saved_as})
        return Response(to_json(reply), _status(route), media_type="application/json")

    vars(endpoint)["__signature__"] = _signature(route)
    return endpoint


def _signature(route: Route) -> Signature:
    """What FastAPI is to read for a route: its path, and its query or its body."""
    parameter = partial(Parameter, kind=Parameter.KEYWORD_ONLY)
    hints: dict[str, Any] = {"request": Request}
    if "room" in route.parameters:
        hints["table_id"] = str
    fields: dict[str, Any] = {}
    for name, each in route.inputs.items():
        if f"{{{name}}}" in route.path:
            hints[name] = each.annotation
        else:
            default = ... if each.default is Parameter.empty else each.default
            fields[name] = (_bounded(each.annotation), default)
    title, sent = route.use_case.__name__.title().replace("_", ""), []
    if fields and route.method == "GET":
        hints["sent"] = Annotated[create_model(title, **fields), Query()]
    elif fields:
        body = create_model(f"{title}Body", __config__=_STRICT, **fields)
        is_needed = any(default is ... for _, default in fields.values())
        if is_needed:
            hints["sent"] = body
        else:
            sent = [parameter("sent", annotation=body | None, default=None)]
    return Signature([parameter(name, annotation=hint) for name, hint in hints.items()] + sent)


def _bounded(hint: Any) -> Any:
    """A type with a Pydantic field in place of each `Valid` in it."""
    origin: Any = Union if get_origin(hint) is UnionType else get_origin(hint)
    if origin is Annotated:
        inner, valid = get_args(hint)
        return Annotated[inner, Field(**valid.keywords)]
    return origin[tuple(map(_bounded, get_args(hint)))] if origin in (Union, list) else hint


def _reply_type(route: Route) -> Any:
    """What a use case returns, or what the work that it returns comes to."""
    returned = signature(route.use_case).return_annotation
    return get_args(returned)[-1] if get_origin(returned) in (Generator, Callable) else returned


def _status(route: Route) -> int:
    return 201 if route.creates else 200

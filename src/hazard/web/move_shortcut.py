"""A short way for moves, since FastAPI's layers would cost as much as the move itself."""

import re

from fastapi import FastAPI
from fastapi.security.utils import get_authorization_scheme_param
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.responses import Response

from hazard.web.schemas import NewMove

_PATH = re.compile("/api/tables/([^/]+)/moves")


async def answer_move(app: FastAPI, path: str, authorization: str, body: bytes) -> Response | None:
    """The reply to a well-formed move. The routes say what is wrong with any other."""
    if not (found := _PATH.fullmatch(path)):
        return None
    try:
        move = NewMove.model_validate_json(body)
    except ValidationError:
        return None
    scheme, token = get_authorization_scheme_param(authorization)
    token = token if scheme.lower() == "bearer" else ""
    moved = await app.state.service.move(found[1], token or None, move.request())
    return Response(to_json(moved), media_type="application/json")

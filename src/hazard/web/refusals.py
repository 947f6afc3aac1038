"""Every refusal and fault, as a reply in the API's one shape."""

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from hazard.core.errors import HazardError
from hazard.core.wording import printable
from hazard.statuses import status_of

_MALFORMED = 422
_ADVICE = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def refusal(status: int, code: str, message: str) -> JSONResponse:
    """A refusal in the API's one shape."""
    return JSONResponse({"code": code, "message": message}, status, _ADVICE.get(status))


async def refuse(request: Request, error: Exception) -> JSONResponse:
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

"""The numbers that a refusal is sent with, by the server and by the app that stands in for it."""

from hazard.core.errors import HazardError, IllegalMoveError
from hazard.rooms.errors import BrokenTableError, FloodError, NoTableError, StorageError, TokenError

TRY_AGAIN = 1013  # Closes a socket that should reconnect.

_PRIVATE_CODES = 4000
_STATUSES = {
    TokenError: 401,
    NoTableError: 404,
    IllegalMoveError: 409,
    FloodError: 429,
    BrokenTableError: 500,
    StorageError: 503,
}


def status_of(error: HazardError) -> int:
    """The HTTP status of a refusal."""
    return _STATUSES.get(type(error), 422)


def close_code_of(error: HazardError) -> int:
    """The code with which a refusal closes a socket."""
    return _PRIVATE_CODES + status_of(error)

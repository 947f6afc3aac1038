"""Refusals that belong to a room rather than to the game."""

from hazard.core.errors import HazardError, IllegalMoveError

TRY_AGAIN = 1013  # Closes a socket that should reconnect.
_PRIVATE_CODES = 4000


class TokenError(HazardError):
    """A token that is missing, dead, or not good for this request."""


class NoTableError(HazardError):
    """A table that does not exist."""


class FloodError(HazardError):
    """More than a stated limit allows."""


class StorageError(HazardError):
    """The store cannot be opened, read or written."""


class BrokenTableError(HazardError):
    """A fault of ours, confined to one table."""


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

"""The short replies that say what a request did."""

from typing import TypedDict


class Refusal(TypedDict):
    """Any reply that is not a success."""

    code: str
    message: str


class Saved(TypedDict):
    """The number of the change that a request made."""

    seq: int


class Moved(Saved):
    """The lines that a move added to the record."""

    moves: list[str]


class TableId(TypedDict):
    """A table's id, which is also its invitation."""

    id: str


class Opened(TableId):
    """A new table. Whoever holds `host_token` is its host."""

    host_token: str


class Named(TypedDict):
    """The name that a new seat has."""

    name: str


class Reopened(Opened):
    """A table opened from a record, with a token for each person's seat."""

    seats: dict[str, str]


class Seated(Named):
    """A new seat, and the token that moves for it."""

    token: str


class Preview(TypedDict):
    """What someone should know before a move, if anything."""

    warning: str | None

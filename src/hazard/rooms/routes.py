"""Everything that a client can ask, for the server and the app alike. It is a public contract."""

from collections.abc import Awaitable, Callable, Mapping
from inspect import Parameter, signature
from typing import Any

from hazard.rooms import moving, questions, tables, taking_seats
from hazard.rooms.errors import TokenError
from hazard.rooms.lobby import Lobby
from hazard.rooms.quotas import Quota
from hazard.rooms.tokens import key_of

_SUPPLIED = ("lobby", "room", "key", "invite")


class Route:
    """A use case at a path. Its parameters are the request's keys, apart from these four.

    `lobby` is all the tables, and `room` the one in the path. `key` is that of the caller's token,
    which must be sent unless it has a default. `invite` makes a link to a page of the server.

    A slow use case returns its work undone, as `Steps` or as a function, for the adapter to run
    where it delays no table.
    """

    def __init__(
        self,
        request: str,
        use_case: Callable[..., Awaitable[Any]],
        quota: Quota | None = None,
        *,
        creates: bool = False,
    ) -> None:
        self.method, self.path = request.split()
        self.use_case, self.quota, self.creates = use_case, quota, creates
        self.parameters = signature(use_case).parameters
        self.inputs = {n: each for n, each in self.parameters.items() if n not in _SUPPLIED}

    async def answer(
        self, lobby: Lobby, client: str, token: str | None, values: Mapping[str, Any]
    ) -> Any:
        """The reply to a client, given the `values` of the path, and of the query or the body."""
        values = dict(values)
        if self.quota:
            lobby.quotas.admit(self.quota, client)
        if "lobby" in self.parameters:
            values["lobby"] = lobby
        if "room" in self.parameters:
            values["room"] = await lobby.room(values.pop("table_id"))
        if "key" in self.parameters and token:
            values["key"] = key_of(token)
        if "key" in self.parameters and self.parameters["key"].default is Parameter.empty:
            if not token:
                raise TokenError("bad-token", "send a token, as in Authorization: Bearer TOKEN")
            lobby.quotas.admit("moves", values["key"])
        return await self.use_case(**values)


# Paths are tried in order, so moves come first.
ROUTES = (
    Route("POST /tables/{table_id}/moves", moving.make_move),
    Route("GET /tables/{table_id}/preview", moving.preview),
    Route("POST /tables", tables.open_table, "new tables", creates=True),
    Route("POST /lesson", tables.open_lesson, "new tables", creates=True),
    Route("POST /challenges/{name}", tables.open_challenge, "new tables", creates=True),
    Route("GET /challenges", tables.list_challenges),
    Route("PATCH /tables/{table_id}", tables.set_turn_timer),
    Route("POST /tables/{table_id}/end", tables.end),
    Route("POST /tables/{table_id}/rematch", tables.rematch, "new tables"),
    Route("POST /tables/{table_id}/seats", taking_seats.sit, creates=True),
    Route("POST /tables/{table_id}/bots", taking_seats.add_bot, creates=True),
    Route("POST /tables/{table_id}/links", taking_seats.offer_seat, creates=True),
    Route("POST /tables/{table_id}/claims", taking_seats.claim_seat, creates=True),
    Route("GET /tables/{table_id}/share", taking_seats.share, "downloads"),
    Route("GET /tables/{table_id}", questions.table),
    Route("GET /tables/{table_id}/record", questions.record, "downloads"),
    Route("GET /tables/{table_id}/review", questions.review, "downloads"),
    Route("GET /tables/{table_id}/proofs/{attempt}", questions.proof, "downloads"),
    Route("GET /tables/{table_id}/winnings", questions.chart),
    Route("GET /tables/{table_id}/odds", questions.table_odds),
    Route("GET /tables/{table_id}/terms", questions.fair_terms),
    Route("GET /choices", questions.list_choices),
    Route("GET /rules", questions.describe_rules),
    Route("GET /card", questions.card),
    Route("GET /odds", questions.odds),
    Route("GET /odds/trial", questions.trial),
)

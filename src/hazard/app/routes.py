"""The routes of the web API that one device needs. Only our own pages call them."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple, cast

from hazard.core.errors import HazardError
from hazard.core.moves import Proposition
from hazard.core.rules import Rules
from hazard.exact import RoundOdds, round_odds
from hazard.records.setup import Setup
from hazard.rooms.replies.odds import of_round
from hazard.rooms.replies.rules import choices, described, named_rules
from hazard.rooms.requests import MoveRequest
from hazard.rooms.service import Service
from hazard.rooms.steps import finished

CLIENT = "this device"


class Request(NamedTuple):
    """`path` has the parts after `/api`."""

    method: str
    path: list[str]
    query: Mapping[str, list[str]]
    body: dict[str, Any]
    token: str | None

    def asked(self, key: str, default: str = "") -> str:
        """One value from the query."""
        return self.query.get(key, [default])[-1]


async def route(service: Service, request: Request) -> object:
    """The reply to a request: text for a record, and otherwise JSON's values."""
    body = request.body
    match request.method, *request.path:
        case "GET", "choices":
            return choices()
        case "GET", "rules":
            return described(_rules(request))
        case "GET", "odds":
            return of_round(_odds(request))
        case "GET", "odds", "trial":
            return finished(service.trial(_odds(request), int(request.asked("rounds")), None))
        case "GET", "challenges":
            day = request.asked("day")
            return service.challenges(date.fromisoformat(day) if day else None)()
        case "POST", "challenges", name:
            return await service.open_challenge(name, CLIENT)
        case "POST", "tables" if body.get("dice") != "shaken":
            # With one device nobody else is kept waiting, so there is no turn timer.
            rules, house = body.get("rules", "english"), body.get("set", {})
            return await service.open_table(rules, house, _setup(body), 0, CLIENT)
        case _, "tables", table_id, *rest:
            return await _at_table(service, request, table_id, "/".join(rest))
    raise _needs_server()


async def _at_table(service: Service, request: Request, table_id: str, path: str) -> object:
    body, token, asked = request.body, request.token, request.asked
    match request.method, path:
        case "GET", "":
            return await service.table(table_id, token)
        case "POST", "seats":
            return await service.sit(
                table_id, body["name"], body.get("purse"), body.get("id"), token
            )
        case "POST", "moves":
            details = body.get("player"), body.get("seen"), body.get("tokens", ())
            move = MoveRequest(body["id"], body["move"], *details)
            return await service.move(table_id, token, move)
        case "POST", "bots":
            return await service.add_bot(table_id, token, body.get("character"))
        case "POST", "end":
            return await service.end(table_id, token)
        case "POST", "rematch":
            return await service.rematch(table_id, token, CLIENT)
        case "GET", "preview":
            return await service.preview(table_id, asked("move"), asked("player"))
        case "GET", "record":
            return finished(await service.record(table_id, CLIENT))
        case "GET", "review":
            return finished(await service.review(table_id, CLIENT))
        case "GET", "winnings":
            return finished(await service.winnings(table_id))
        case "GET", "odds":
            return await service.odds(table_id)
        case "GET", "terms":
            on, totals = cast(Proposition, asked("on")), request.query.get("totals", ())
            return await service.terms(table_id, on, [*map(int, totals)], int(asked("near", "1")))
    raise _needs_server()


def _needs_server() -> HazardError:
    return HazardError("needs-server", "other phones and shaken dice need a server")


def _rules(request: Request) -> Rules:
    return named_rules(request.asked("rules", "english"), request.query.get("set", ()))


def _odds(request: Request) -> RoundOdds:
    return round_odds(_rules(request), request.asked("dice", "fair"))


def _setup(body: dict[str, Any]) -> Setup:
    keys = ("dice", "turns", "target", "rounds", "rebuy", "rising_stake")
    return Setup(buy_in=body.get("purse"), **{key: body[key] for key in keys if key in body})

"""Inviting friends, taking a seat, and moving one to another device."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypedDict
from urllib.parse import urlencode

from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Sit
from hazard.core.names import name_key, whom, with_verb
from hazard.match.actions import Remark, SeatBot
from hazard.rooms.errors import TokenError
from hazard.rooms.inputs import Amount, Secret, Valid
from hazard.rooms.replies.results import Named, Seated
from hazard.rooms.room import Room
from hazard.rooms.seat_tokens import Link
from hazard.rooms.tokens import key_of, new_token, token_from


class Invitation(TypedDict):
    """A link, its QR code as a data URI, and whether only the server's own computer can use it."""

    url: str
    qr: str
    loopback: bool


class SeatLink(Named, Invitation):
    """A private link to one seat, whose `code` moves it to whichever device claims it."""

    code: str


async def share(room: Room, invite: Callable[[str], Invitation]) -> Invitation:
    """The table's link and QR code, and whether only this computer can use them."""
    return invite(room.id)


async def sit(
    room: Room,
    name: Annotated[str, Valid(examples=["Ann"])],
    purse: Amount | None = None,
    id: Secret | None = None,
    key: str | None = None,
    tokens: Annotated[list[str], Valid(max_length=24)] | None = None,
) -> Seated:
    """Take a seat, by default with the table's purse. The same `id` gets the same seat again.

    Its token dies on leaving. With the host's token, it is the host's seat. `tokens` are those
    that the sender has had here.
    """
    token, shown = token_from(room.id, id) if id else new_token(), key
    async with room.locked():
        if (key := key_of(token)) not in room.state.seating.names:
            room.arrivals.admit()
            match = room.live.match
            move = Sit(name, purse or match.purse_for(name) or match.buy_in())
            change = room.plan(move)
            keys = [key, *map(key_of, tokens or ()), *([shown] if shown else [])]
            _require_own_chips(room, move.player, keys)
            _require_no_fresh_start(room, move.player, keys)
            is_host = shown is not None and shown == room.host_key
            seating = room.state.seating.with_newcomer(move.player, key, is_host)
            await room.commit(change, replace(room.state, seating=seating), arrival=key)
        return {"token": token, "name": room.state.seating.names[key]}


async def add_bot(
    room: Room, key: str, character: Annotated[str | None, Valid(examples=["shrewd"])] = None
) -> Named:
    """The host seats a bot, by default of the next character in turn."""
    async with room.locked():
        room.require_host(key)
        await room.commit(change := room.plan(SeatBot(character)))
        return {"name": change.steps[0].move.player}


async def offer_seat(
    room: Room, key: str, invite: Callable[[str], Invitation], player: str | None = None
) -> SeatLink:
    """A private link that moves a seat, once: one's own, or as the host a `player` who is away."""
    async with room.locked():
        own, seating = room.holder(key), room.state.seating
        player = own if player is None else room.live.table.seated(player)
        if player is None or player in room.live.match.bots:
            raise IllegalMoveError("no-player", "say which person's seat is to move")
        if room.state.rematch:
            raise IllegalMoveError("finished", "this game has a rematch; move the seat there")
        if player != own:
            room.require_host(key)
            _require_away(room, player)
        room.arrivals.admit()
        code, now = new_token(), room.live.clock()
        link = Link(key_of(code), now + room.limits.link_good_for, by_host=player != own, made=now)
        seating = replace(seating, links={**seating.links, player: link})
        await room.commit(room.live.no_change(), replace(room.state, seating=seating))
    page = f"{room.id}#{urlencode({'seat': code, 'name': player})}"
    return {"name": player, "code": code, **invite(page)}


async def claim_seat(room: Room, code: str, id: Secret | None = None) -> Seated:
    """Take over a seat by its link's code. Its old token dies. The same `id` gets the same one."""
    token = token_from(room.id, code, id) if id else new_token()
    async with room.locked():
        if (key := key_of(token)) not in room.state.seating.names:
            links = room.state.seating.links
            player = next((name for name, link in links.items() if link.key == key_of(code)), None)
            if player is None or links[player].expires < room.live.clock() or room.state.rematch:
                raise TokenError(
                    "bad-code", "this link has been used, or is too old; get a new one"
                )
            if links[player].by_host:
                _require_away(room, player)
                _require_unheard(room, player, links[player].made)
            told = Remark("seat-moved", f"{with_verb(player, 'has')} moved to another device.")
            saved = replace(room.state, seating=room.state.seating.with_seat_moved(player, key))
            await room.commit(room.live.no_change(told), saved, arrival=key)
        return {"token": token, "name": room.state.seating.names[key]}


def _require_own_chips(room: Room, name: str, keys: list[str]) -> None:
    """A leaver's chips wait for their own device.

    The host may stand in at real dice, or if no device is known, as in a game from a file.
    """
    match, seating = room.live.match, room.state.seating
    if match.kept_for(name) is None or name_key(name) in map(name_key, seating.left_by(keys)):
        return
    is_host = room.host_key in keys or any(map(room.is_host, seating.held_by(keys)))
    is_known = name_key(name) in map(name_key, seating.departed)
    if not is_host or (is_known and match.setup.dice != "real"):
        told = f"that name is taken: only the device that played as {whom(name)} may return as them"
        raise IllegalMoveError("name-taken", told)


def _require_no_fresh_start(room: Room, name: str, keys: list[str]) -> None:
    """With no buying in again, a new name is no way back for a device that has stopped playing.

    One that is still playing may seat a friend, and so may a scorekeeper's.
    """
    match, seating = room.live.match, room.state.seating
    seated, left = seating.held_by(keys), seating.left_by(keys)
    if match.setup.rebuy or match.setup.dice == "real" or not (seated or left):
        return
    if any(map(match.table.ledger.worth, seated)) or name_key(name) in map(name_key, left):
        return
    returning = next(filter(match.purse_for, left), None)
    why = f"sit again as {returning}" if returning else "it is out until the next game"
    told = f"this device has played as {whom(returning or min([*seated, *left]))}, so {why}"
    raise IllegalMoveError("no-rebuy", told)


def _require_away(room: Room, player: str) -> None:
    if player in room.connected:
        told = f"{with_verb(player, 'is')} here, and can move the seat from that device"
        raise IllegalMoveError("player-present", told)


def _require_unheard(room: Room, player: str, since: float) -> None:
    keys = [key for key, name in room.state.seating.names.items() if name == player]
    if room.audience.has_heard(keys, since):
        raise TokenError("bad-code", f"{with_verb(player, 'has')} been back since; get a new link")

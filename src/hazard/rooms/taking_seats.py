"""Taking a seat, and moving one to another device."""

from dataclasses import replace

from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Sit
from hazard.core.names import with_verb
from hazard.match.actions import Remark
from hazard.rooms.errors import TokenError
from hazard.rooms.replies.results import SeatCode, Seated
from hazard.rooms.room import Room
from hazard.rooms.seat_tokens import Link
from hazard.rooms.tokens import key_of, new_token, token_from


async def sit(
    room: Room, name: str, purse: int | None, secret: str | None, shown: str | None
) -> Seated:
    """Take a seat. The same `secret` gets the same seat again, since the token is made from it.

    It is the host's seat if the key that is `shown` is the host's.
    """
    token = token_from(room.id, secret) if secret else new_token()
    async with room.locked():
        if (key := key_of(token)) not in room.state.seating.names:
            room.arrivals.admit()
            move = Sit(name, purse or room.live.match.buy_in())
            is_host = shown is not None and shown == room.host_key
            seating = room.state.seating.with_newcomer(move.player, key, is_host)
            await room.commit(room.plan(move), replace(room.state, seating=seating), arrival=key)
        return {"token": token, "name": room.state.seating.names[key]}


async def offer(room: Room, key: str, name: str | None, good_for: float) -> SeatCode:
    """A code that moves a seat: one's own, or as the host that of someone who is away."""
    async with room.locked():
        own, seating = room.holder(key), room.state.seating
        player = own if name is None else room.live.table.seated(name)
        if player is None or player in room.live.match.bots:
            raise IllegalMoveError("no-player", "say which person's seat is to move")
        if room.state.rematch:
            raise IllegalMoveError("finished", "this game has a rematch; move the seat there")
        if player != own:
            room.require_host(key)
            _require_away(room, player)
        room.arrivals.admit()
        code, now = new_token(), room.live.clock()
        link = Link(key_of(code), now + good_for, by_host=player != own, made=now)
        seating = replace(seating, links={**seating.links, player: link})
        await room.commit(room.live.no_change(), replace(room.state, seating=seating))
        return {"name": player, "code": code}


async def claim(room: Room, code: str, secret: str | None) -> Seated:
    """Use a code, once. The seat gets a new token, and its old one dies."""
    token = token_from(room.id, code, secret) if secret else new_token()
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


def _require_away(room: Room, player: str) -> None:
    if player in room.connected:
        told = f"{with_verb(player, 'is')} here, and can move the seat from that device"
        raise IllegalMoveError("player-present", told)


def _require_unheard(room: Room, player: str, since: float) -> None:
    keys = [key for key, name in room.state.seating.names.items() if name == player]
    if room.audience.has_heard(keys, since):
        raise TokenError("bad-code", f"{with_verb(player, 'has')} been back since; get a new link")

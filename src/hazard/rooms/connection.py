"""One follower's connection to a table, and what it may say."""

import asyncio
from collections.abc import AsyncIterable, Awaitable, Callable, Mapping
from contextlib import closing, suppress
from typing import Any

from hazard.core.errors import HazardError
from hazard.live.shaken.shaker import Shaker
from hazard.rooms.clock import Clock
from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Throttle
from hazard.rooms.lobby import Lobby
from hazard.rooms.room import Room
from hazard.rooms.tokens import key_of

_MALFORMED = "that is not a message for this socket; moves go over HTTP"


async def follow(
    lobby: Lobby,
    table_id: str,
    after: int | None,
    client: str,
    heard: AsyncIterable[Mapping[str, Any]],
    send: Callable[[str], Awaitable[None]],
) -> None:
    """Carry a table's messages both ways, from after a change or else from a snapshot.

    It returns when the follower goes or should reconnect, and raises if they are turned away.
    """

    async def hearing() -> None:
        async for message in heard:
            connection.take(message)

    async def telling() -> None:
        while True:
            await send(await listener.queue.get())

    with (
        lobby.quotas.socket(client) as crowded,
        closing(_Connection(await lobby.room(table_id), after, lobby.clock, crowded)) as connection,
    ):
        listener = connection.listener
        tasks = [*map(asyncio.create_task, (hearing(), telling(), listener.dropped.wait()))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
    for fault in [*(task.exception() for task in done), listener.refusal]:
        if fault:
            raise fault


class _Connection:
    """Messages for the follower arrive in `listener`. Whatever is late or stray is ignored."""

    def __init__(
        self, room: Room, after: int | None, clock: Clock, crowded: FloodError | None
    ) -> None:
        self.listener = room.listen(after)
        self._throttle = Throttle(room.limits.messages_by_socket, "messages", clock.monotonic)
        self._room, self._clock = room, clock
        self._turning_away: asyncio.TimerHandle | None = None
        self._watch(crowded)

    def take(self, message: Mapping[str, Any]) -> None:
        """Act on something that the follower has said."""
        self._throttle.admit()
        room, listener, shaker = self._room, self.listener, self._room.live.shaker
        match message:
            case {"type": kind, "attempt": attempt, "seat": seat, "value": value}:
                if shaker and attempt == shaker.attempt:
                    self._shake(shaker, kind, seat, value)
            case {"type": "hello", "tokens": tokens}:
                listener.keys = [key_of(token) for token in tokens]
                listener.greetings += 1
                self._claim_seat()
                room.audience.hear(self._keys)
                if not room.notice_presence():
                    room.tell_presence([listener])
            case {"type": "ping"}:
                listener.pinged_at = self._clock.now()
                room.audience.hear(self._keys)
                room.notice_presence()
                room.tell(listener, {"type": "pong"})
            case {"type": "withdraw"}:
                if shaker:
                    shaker.forget(self)
            case _:
                room.tell(listener, {"type": "error", "code": "malformed", "message": _MALFORMED})

    def close(self) -> None:
        """Go. The seats stay present for a while, in case the page is only reloading."""
        audience = self._room.audience
        if self.listener in audience.awake():
            audience.hear(self._keys, parting=True)
        audience.listeners.remove(self.listener)
        if self._turning_away:
            self._turning_away.cancel()
        if shaker := self._room.live.shaker:
            shaker.forget(self)
        with suppress(HazardError):  # The room may fail, but the follower is gone anyway.
            self._room.notice_presence()

    def _shake(self, shaker: Shaker, kind: str, seat: int, value: str) -> None:
        """Commit to a secret for this attempt with shaken dice, or reveal it."""
        shake = self._room.live.clocks.shake
        if kind == "commit":
            for player in self._room.state.seating.held_by(self.listener.keys or ()):
                shaker.take_commitment(shake, player, seat, value, self)
        else:
            shaker.take_secret(shake, seat, bytes.fromhex(value))
            if shaker.has_every_secret(shake):
                self._room.reschedule()

    def _watch(self, crowded: FloodError | None = None) -> None:
        """Only a hello tells a player from a watcher, so one too many has a moment to say it."""
        most = self._room.limits.sockets_by_table
        keys, listeners = self._room.keys, self._room.audience.listeners
        watchers = [e for e in listeners if not e.has_seat or keys.isdisjoint(e.keys or ())]
        extras = [each for each in watchers if each.refusal and not each.dropped.is_set()]
        if len(watchers) - len(extras) > most:
            crowded = FloodError("too-many", f"a table takes {most} watchers at most")
        if crowded:
            self.listener.refusal = crowded
            within, turn_away = self._room.limits.token_within, self.listener.dropped.set
            self._turning_away = self._clock.call_later(within, turn_away)
            for oldest in extras[:-most]:
                oldest.dropped.set()

    def _claim_seat(self) -> None:
        listener, had_seat = self.listener, self.listener.has_seat
        seated = [e for e in self._room.audience.listeners if e.has_seat and e is not listener]
        listener.has_seat = any(
            sum(key in (each.keys or ()) for each in seated) < self._room.limits.sockets_by_token
            for key in self._keys
        )
        if listener.has_seat and self._turning_away:
            self._turning_away.cancel()
            listener.refusal = self._turning_away = None
        elif had_seat and not listener.has_seat:
            self._watch()

    @property
    def _keys(self) -> set[str]:
        return self._room.keys & set(self.listener.keys or ())

"""One follower's connection to a table, and what it may say."""

from hazard.rooms.limits import Throttle
from hazard.rooms.replies.messages import encode
from hazard.rooms.room import Room
from hazard.rooms.tokens import key_of

_MALFORMED = "that is not a message for this socket; moves go over HTTP"


class Connection:
    """Messages for the follower arrive in `listener`. Whatever is late or stray is ignored."""

    def __init__(self, room: Room, after: int | None, throttle: Throttle) -> None:
        self.listener = room.listen(after)
        self.throttle = throttle
        self._room = room

    def hello(self, tokens: list[str]) -> None:
        """Mark the seats of these tokens as present."""
        self._room.greet(self.listener, [key_of(token) for token in tokens])

    def ping(self) -> None:
        """Show that the connection is alive."""
        self.listener.send(encode({"type": "pong"}))

    def complain(self) -> None:
        """Answer a message that could not be read."""
        self.listener.send(encode({"type": "error", "code": "malformed", "message": _MALFORMED}))

    def commit(self, attempt: int, seat: int, value: str) -> None:
        """Commit to a secret for one attempt with shaken dice."""
        live = self._room.live
        if live.shaker and attempt == live.shaker.attempt:
            for player in self._room.names(set(self.listener.keys or ())):
                live.shaker.take_commitment(live.flow.shake, player, seat, value, self)

    def reveal(self, attempt: int, seat: int, value: str) -> None:
        """Give the secret that was committed to."""
        live = self._room.live
        if live.shaker and attempt == live.shaker.attempt:
            live.shaker.take_secret(live.flow.shake, seat, bytes.fromhex(value))
            self._room.reconsider()

    def stop_shaking(self) -> None:
        """Take no part in the next attempt."""
        if shaker := self._room.live.shaker:
            shaker.forget(self)

    def close(self) -> None:
        """Go. The seats stay present for a while, in case the page is only reloading."""
        audience = self._room.audience
        audience.listeners.discard(self.listener)
        self.stop_shaking()
        for key in self._room.seats.keys() & (self.listener.keys or ()):
            audience.hear(key)

"""One follower's connection to a table, and what it may say."""

from contextlib import suppress

from hazard.core.errors import HazardError
from hazard.rooms.clock import Clock, Timer
from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Limits, Throttle
from hazard.rooms.room import Room
from hazard.rooms.tokens import key_of

_MALFORMED = "that is not a message for this socket; moves go over HTTP"


class Connection:
    """Messages for the follower arrive in `listener`. Whatever is late or stray is ignored."""

    def __init__(
        self,
        room: Room,
        after: int | None,
        clock: Clock,
        limits: Limits,
        crowded: FloodError | None,
    ) -> None:
        self.listener = room.listen(after)
        self.throttle = Throttle(limits.messages_by_socket, "messages", clock.monotonic)
        self._room = room
        self._clock = clock
        self._limits = limits
        self._turning_away: Timer | None = None
        self._watch(crowded)

    def hello(self, tokens: list[str], pings: bool = False) -> None:
        """Mark these tokens' seats as present: with `pings`, only for as long as pings come."""
        self.listener.keys = [key_of(token) for token in tokens]
        self.listener.greetings += 1
        self.listener.pinged_at = self._room.live.clock() if pings else None
        self._claim_seat()
        self._room.audience.hear(self._keys)
        if not self._room.notice_presence():
            self._room.tell_presence([self.listener])

    def ping(self) -> None:
        """Show that the connection is alive."""
        if self.listener.pinged_at is not None:
            self.listener.pinged_at = self._room.live.clock()
            self._room.audience.hear(self._keys)
            self._room.notice_presence()
        self._room.tell(self.listener, {"type": "pong"})

    def refuse_malformed(self) -> None:
        """Answer a message that could not be read."""
        self._room.tell(
            self.listener, {"type": "error", "code": "malformed", "message": _MALFORMED}
        )

    def commit(self, attempt: int, seat: int, value: str) -> None:
        """Commit to a secret for one attempt with shaken dice."""
        live = self._room.live
        if live.shaker and attempt == live.shaker.attempt:
            for player in self._room.state.seating.held_by(self._keys):
                live.shaker.take_commitment(live.clocks.shake, player, seat, value, self)

    def reveal(self, attempt: int, seat: int, value: str) -> None:
        """Give the secret that was committed to."""
        live = self._room.live
        if live.shaker and attempt == live.shaker.attempt:
            live.shaker.take_secret(live.clocks.shake, seat, bytes.fromhex(value))
            if live.shaker.has_every_secret(live.clocks.shake):
                self._room.reschedule()

    def stop_shaking(self) -> None:
        """Take no part in the next attempt."""
        if shaker := self._room.live.shaker:
            shaker.forget(self)

    def close(self) -> None:
        """Go. The seats stay present for a while, in case the page is only reloading."""
        audience = self._room.audience
        if self.listener in audience.awake():
            audience.hear(self._keys, parting=True)
        audience.listeners.remove(self.listener)
        if self._turning_away:
            self._turning_away.cancel()
        self.stop_shaking()
        with suppress(HazardError):  # The room may fail, but the follower is gone anyway.
            self._room.notice_presence()

    def _watch(self, crowded: FloodError | None = None) -> None:
        """Only a hello tells a player from a watcher, so one too many has a moment to say it."""
        most = self._limits.sockets_by_table
        keys, listeners = self._room.keys, self._room.audience.listeners
        watchers = [e for e in listeners if not e.has_seat or keys.isdisjoint(e.keys or ())]
        extras = [each for each in watchers if each.refusal and not each.dropped.is_set()]
        if len(watchers) - len(extras) > most:
            crowded = FloodError("too-many", f"a table takes {most} watchers at most")
        if crowded:
            self.listener.refusal = crowded
            within, turn_away = self._limits.token_within, self.listener.dropped.set
            self._turning_away = self._clock.call_later(within, turn_away)
            for oldest in extras[:-most]:
                oldest.dropped.set()

    def _claim_seat(self) -> None:
        listener, had_seat = self.listener, self.listener.has_seat
        seated = [e for e in self._room.audience.listeners if e.has_seat and e is not listener]
        listener.has_seat = any(
            sum(key in (each.keys or ()) for each in seated) < self._limits.sockets_by_token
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

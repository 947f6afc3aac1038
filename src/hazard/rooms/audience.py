"""Who is at a table, and getting its messages to them without ever waiting for one."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Limits
from hazard.rooms.replies.table import Attendance
from hazard.rooms.seat_tokens import Seating

# Anyone further behind than this is sent a snapshot instead.
_MESSAGES_KEPT = 24


class Listener:
    """One follower of a table. `keys` are of the tokens that it showed, if it has said hello.

    One that has `pinged_at` any time counts as frozen once it stops. One for whom there is no room
    has a `refusal` hanging over it, unless it shows that it `has_seat`.
    """

    def __init__(self, room_for: int) -> None:
        self.keys: list[str] | None = None
        self.has_seat = False
        self.refusal: FloodError | None = None
        self.greetings = 0
        self.pinged_at: float | None = None
        self.dropped = asyncio.Event()
        self.queue: asyncio.Queue[str] = asyncio.Queue(room_for)

    def send(self, message: str) -> None:
        """Queue a message. A follower who falls too far behind is dropped, to catch up anew."""
        if self.queue.full():
            self.dropped.set()
        elif not self.dropped.is_set():
            self.queue.put_nowait(message)


class Audience:
    """A table's listeners, its latest messages, and when each token was last heard from."""

    def __init__(self, limits: Limits, clock: Callable[[], float], active_at: float) -> None:
        self.listeners: list[Listener] = []
        self._limits = limits
        self._clock = clock
        self._latest: deque[str] = deque(maxlen=_MESSAGES_KEPT)
        self._heard: dict[str, float] = {}
        self._parted: set[str] = set()
        # Nobody could be heard while the room was out of memory, so all get time to come back.
        self._unheard_since = max(active_at, clock() + limits.present_for - limits.host_away_for)

    def awake(self) -> list[Listener]:
        """The listeners, but for pages that have frozen."""
        since = self._clock() - self._limits.silent_for
        return [each for each in self.listeners if each.pinged_at is None or each.pinged_at > since]

    def connected(self) -> set[str]:
        """The keys of the tokens that have a page open."""
        return {key for listener in self.awake() for key in listener.keys or ()}

    def present(self) -> set[str]:
        """The keys that are connected, or were just heard from."""
        since = self._clock() - self._limits.present_for
        return self.connected() | {key for key, at in self._heard.items() if at > since}

    def attendance(self, seating: Seating, people: Sequence[str], keys: set[str]) -> Attendance:
        """Which `people` are here, who is host, and whether any of these `keys` is here now."""
        here, since = self.present(), self._clock() - self._limits.host_away_for
        lately = {key for key in seating.names if self._heard.get(key, self._unheard_since) > since}
        present = seating.held_by(here)
        host = seating.host(people, present, seating.held_by(lately))
        # Watchers alone must not make a game go on, but a script need not say which seats it holds.
        attended = not keys.isdisjoint(self.connected() | (here - self._parted)) or any(
            each.keys is None or not people for each in self.listeners
        )
        return Attendance(frozenset(present), host, attended)

    def has_heard(self, keys: Iterable[str], since: float) -> bool:
        """Whether any of these keys has been heard from since then."""
        return any(self._heard.get(key, since) > since for key in keys)

    def last_sign(self) -> float:
        """When someone was last known to be here, if the only pages may have frozen; else now."""
        pings = [each.pinged_at for each in self.listeners if each.keys != []]
        if not pings or None in pings:
            return self._clock()
        return max(*filter(None, pings), *self._heard.values(), 0)

    def hear(self, keys: Iterable[str], parting: bool = False) -> None:
        """Count tokens as present for a while: a script has no socket, and a page may reload."""
        for key in keys:
            self._heard[key] = self._clock()
            (self._parted.add if parting else self._parted.discard)(key)

    def admit(self, behind: int | None, snapshot: Callable[[], str]) -> Listener:
        """A new listener, starting with the messages that it is `behind` by, or a snapshot."""
        listener = Listener(self._limits.queued_by_socket)
        if behind is not None and 0 <= behind <= len(self._latest):
            for message in list(self._latest)[len(self._latest) - behind :]:
                listener.send(message)
        else:
            listener.send(snapshot())
        self.listeners.append(listener)
        return listener

    def broadcast(self, message: str) -> None:
        """Send everyone the next numbered message."""
        self._latest.append(message)
        for listener in self.listeners:
            listener.send(message)

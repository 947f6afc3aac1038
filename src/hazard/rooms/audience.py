"""Who is at a table, and getting its messages to them without ever waiting for one."""

import asyncio
from collections import deque
from collections.abc import Callable

from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Limits

# Anyone further behind than this is sent a snapshot instead.
_MESSAGES_KEPT = 24


class Listener:
    """One follower of a table. `keys` are of the tokens that it showed, if it has said hello."""

    def __init__(self, room_for: int) -> None:
        self.keys: list[str] | None = None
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

    def __init__(self, limits: Limits, clock: Callable[[], float]) -> None:
        self.listeners: set[Listener] = set()
        self._limits = limits
        self._clock = clock
        self._latest: deque[str] = deque(maxlen=_MESSAGES_KEPT)
        self._heard: dict[str, float] = {}

    @property
    def attended(self) -> bool:
        """Whether anybody at all is at the table."""
        return bool(self.listeners or self.present())

    def connected(self) -> set[str]:
        """The keys of the tokens that have a page open."""
        return {key for listener in self.listeners for key in listener.keys or ()}

    def present(self) -> set[str]:
        """The keys that are connected, or were lately heard from."""
        since = self._clock() - self._limits.present_for
        self._heard = {key: at for key, at in self._heard.items() if at > since}
        return self.connected() | self._heard.keys()

    def hear(self, key: str) -> None:
        """Count a token as present for a while: a script has no socket, and a page may reload."""
        self._heard[key] = self._clock()

    def admit(self, behind: int | None, snapshot: Callable[[], str]) -> Listener:
        """A new listener, starting with the messages that it is `behind` by, or a snapshot."""
        if len(self.listeners) >= (most := self._limits.sockets_by_table):
            raise FloodError("too-many", f"a table takes {most} connections at most")
        listener = Listener(self._limits.queued_by_socket)
        if behind is not None and 0 <= behind <= len(self._latest):
            for message in list(self._latest)[len(self._latest) - behind :]:
                listener.send(message)
        else:
            listener.send(snapshot())
        self.listeners.add(listener)
        return listener

    def broadcast(self, message: str) -> None:
        """Send everyone the next numbered message."""
        self._latest.append(message)
        for listener in self.listeners:
            listener.send(message)

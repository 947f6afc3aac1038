"""How much the rooms will take, and how fast their games go."""

from collections.abc import Callable
from dataclasses import dataclass

from hazard.live.timing import Pace
from hazard.rooms.errors import FloodError

PACE = Pace(bot=0.9, bot_throw=1.6, result=1.8, air=1.5, betting=10, offer=10)
TURN_TIMER = 45


@dataclass(frozen=True, slots=True)
class Rate:
    """So many at once, and then so many a second."""

    burst: int
    per_second: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """Each is set well above real play and scripted bots. Times are in seconds."""

    body_bytes: int = 16_384
    moves_by_token: Rate = Rate(1500, 100)
    messages_by_socket: Rate = Rate(500, 50)
    seatings_by_table: Rate = Rate(200, 1)
    tables_by_address: Rate = Rate(600, 1)
    downloads_by_address: Rate = Rate(300, 10)
    trials_by_address: int = 300
    throws_by_trial: int = 250_000
    sockets_by_table: int = 100  # besides those of its seats
    sockets_by_token: int = 8
    sockets_by_address: int = 2000
    sockets: int = 4000
    spare_sockets: int = 1000  # beyond those, for whoever shows a seat's token
    queued_by_socket: int = 256
    side_bets_by_table: int = 100
    side_bets_by_seat: int = 8  # that it may always have, however many the others do
    moves_by_table: int = 250_000
    moves_by_challenge: int = 2000  # which are judged in one step
    request_within: float = 20
    idle_for: int = 75  # a connection, between requests
    token_within: float = 2
    present_for: float = 10
    silent_for: float = 15  # after which a socket that has pinged counts as frozen
    host_away_for: float = 60
    link_good_for: float = 3600
    in_memory_for: float = 300
    heartbeat: float = 20


class Throttle:
    """A leaky bucket for each key."""

    def __init__(self, rate: Rate, what: str, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._rate = rate
        self._what = what
        self._drained_at: dict[str, float] = {}

    def admit(self, key: str = "") -> None:
        """Count one more, or refuse it."""
        now, (burst, per_second) = self._clock(), (self._rate.burst, self._rate.per_second)
        drained_at = max(now, self._drained_at.get(key, now))
        if (drained_at - now) * per_second > burst - 1:
            raise FloodError(
                "too-many",
                f"too many {self._what}: at most {burst} at once, then {per_second:g} a second",
            )
        self._drained_at[key] = drained_at + 1 / per_second

    def forget_idle(self) -> None:
        """Drop the buckets that have run dry."""
        now = self._clock()
        self._drained_at = {key: at for key, at in self._drained_at.items() if at > now}

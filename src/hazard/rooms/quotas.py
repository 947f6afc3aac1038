"""Counting what each token and each address uses, across all the tables."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Limits, Throttle

Quota = Literal["moves", "new tables", "downloads"]


class Quotas:
    """The rates of requests, and the number of open sockets."""

    def __init__(self, limits: Limits, clock: Callable[[], float]) -> None:
        rates = {
            "moves": limits.moves_by_token,
            "new tables": limits.tables_by_address,
            "downloads": limits.downloads_by_address,
        }
        self._throttles = {what: Throttle(rate, what, clock) for what, rate in rates.items()}
        self._limits = limits
        self._sockets = Counter[str]()

    def admit(self, quota: Quota, who: str) -> None:
        """Count one more request, or refuse it."""
        self._throttles[quota].admit(who)

    def forget_idle(self) -> None:
        """Drop whoever has used nothing lately."""
        self._sockets = +self._sockets
        for throttle in self._throttles.values():
            throttle.forget_idle()

    @contextmanager
    def socket(self, client: str) -> Iterator[FloodError | None]:
        """Count an open socket. A spare one is given the refusal that awaits it without a seat."""
        limits, in_use = self._limits, self._sockets.total()
        crowded = FloodError("too-many", f"the server takes {limits.sockets} sockets at most")
        if in_use >= limits.sockets + limits.spare_sockets:
            raise crowded
        if self._sockets[client] >= limits.sockets_by_address:
            told = f"one address may have {limits.sockets_by_address} sockets at most"
            raise FloodError("too-many", told)
        self._sockets[client] += 1
        try:
            yield crowded if in_use >= limits.sockets else None
        finally:
            self._sockets[client] -= 1

"""The replies that a table has given, so that a move sent again is answered as before."""

import asyncio
from collections.abc import Mapping

from hazard.rooms.clock import Clock
from hazard.rooms.replies.results import Refusal
from hazard.rooms.store import Outcome, Store, StoredTable

_REFUSALS_KEPT = 64  # A move is sent again within seconds, or not at all.


class ReplyCache:
    """The store has them all. Nearly every move is new, which is known here without asking it."""

    def __init__(self, store: Store, table: StoredTable, clock: Clock) -> None:
        self._store, self._table_id, self._clock = store, table.id, clock
        self._known = set(map(hash, table.receipts))
        self._latest: Mapping[str, Outcome] = {}
        self._refused: list[str] = []
        self._waiting: set[asyncio.Event] = set()

    async def recall(self, receipt: str) -> Outcome | None:
        """The reply already given to a move, if any."""
        if hash(receipt) not in self._known:
            return None
        return self._latest.get(receipt) or await self._store.recall(self._table_id, receipt)

    async def wait(self, seconds: float) -> None:
        """Wait until someone calls `wake`, but no longer than this."""
        self._waiting.add(woken := asyncio.Event())
        timer = self._clock.call_later(seconds, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()
            self._waiting.discard(woken)

    def wake(self) -> None:
        """Tell those who wait that their reply is here, or will not come."""
        for waiting in self._waiting:
            waiting.set()

    def note(self, outcomes: Mapping[str, Outcome]) -> None:
        """These replies have been saved."""
        self._known.update(map(hash, outcomes))
        self._latest = outcomes

    async def refuse(self, receipt: str, refusal: Refusal) -> None:
        """Save a refusal, and now and then drop the older ones."""
        await self._store.remember(self._table_id, receipt, refusal)
        self.note({receipt: refusal})
        self._refused.append(receipt)
        if len(self._refused) % _REFUSALS_KEPT == 1:
            old, self._refused = (
                self._refused[: -_REFUSALS_KEPT - 1],
                self._refused[-_REFUSALS_KEPT - 1 :],
            )
            self._known.difference_update(map(hash, old))
            # Those from before the room was loaded may be recent, and are in no order.
            beyond = _REFUSALS_KEPT * (2 if len(self._refused) > 1 else 16)
            await self._store.forget_refusals(self._table_id, self._refused, beyond)

"""All the tables of one store. Only those in use are in memory."""

import asyncio
import logging
from contextlib import suppress

from hazard.core.errors import HazardError
from hazard.live.timing import Pace
from hazard.rooms.clock import Clock
from hazard.rooms.errors import BrokenTableError, NoTableError, StorageError
from hazard.rooms.limits import Limits
from hazard.rooms.migration import migrated
from hazard.rooms.quotas import Quotas
from hazard.rooms.room import Room
from hazard.rooms.store import Store

_log = logging.getLogger(__name__)


class Lobby:
    """Finds a table's room, and lets idle ones go. It must live on one event loop."""

    def __init__(self, store: Store, clock: Clock, pace: Pace, limits: Limits) -> None:
        self.rooms: dict[str, Room] = {}
        self.store, self.clock, self.limits = store, clock, limits
        self.quotas = Quotas(limits, clock.monotonic)
        self._pace = pace
        self._used_at: dict[str, float] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._sweep()

    def close(self) -> None:
        """Stop every timer, and drop every connection."""
        self._next_sweep.cancel()
        for room in self.rooms.values():
            room.close()

    async def room(self, table_id: str) -> Room:
        """The room of a table, loading it just once however many ask."""
        while (room := self.rooms.get(table_id)) is None or room.closed:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            await asyncio.shield(self._loading[table_id])
        self._used_at[table_id] = self.clock.monotonic()
        return room

    def _sweep(self) -> None:
        """Notice who has gone quiet, and let idle tables leave memory."""
        self._next_sweep = self.clock.call_later(self.limits.present_for / 4, self._sweep)
        self.quotas.forget_idle()
        idle_since = self.clock.monotonic() - self.limits.in_memory_for
        for table_id, room in list(self.rooms.items()):
            with suppress(HazardError):  # One table's fault must not stop the sweep.
                room.notice_presence()
            if not room.busy and (room.closed or self._used_at[table_id] < idle_since):
                room.close()
                del self.rooms[table_id], self._used_at[table_id]

    async def _load(self, table_id: str) -> None:
        try:
            if failed := self.rooms.get(table_id):
                await failed.settled()  # Or its last move would be saved but missing here.
            if (table := await self.store.load(table_id)) is None:
                raise NoTableError("no-table", "there is no such table; check the link")
            self.rooms[table_id] = Room(
                migrated(table), self.store, self.clock, self._pace, self.limits
            )
            self._used_at[table_id] = self.clock.monotonic()
        except (NoTableError, StorageError):
            raise
        except Exception as fault:
            _log.exception("A table could not be loaded")
            raise BrokenTableError("table-fault", "this table's saved game is damaged") from fault
        finally:
            del self._loading[table_id]

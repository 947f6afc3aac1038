"""All the tables of one server. Only those in use are in memory."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import replace

from hazard.bots.characters import bot_note
from hazard.core.errors import HazardError
from hazard.core.moves import Sit
from hazard.live.flow import Pace, Shake
from hazard.live.new_game import empty_table
from hazard.live.pacing import fresh_flow
from hazard.live.shaken.shaker import fresh_secret
from hazard.play.history import History
from hazard.play.setup import Setup
from hazard.rooms.errors import BrokenTableError, NoTableError, StorageError
from hazard.rooms.limits import Limits, Throttle
from hazard.rooms.room import Room
from hazard.rooms.room_state import Standing
from hazard.rooms.tokens import new_table_id
from hazard.text.record import Note
from hazard.web import sqlite_store as store
from hazard.web.sqlite_store import Store, StoredTable

_log = logging.getLogger(__name__)


class Lobby:
    """Opens tables, finds them, and lets idle ones go."""

    def __init__(self, saved_in: Store, pace: Pace, limits: Limits) -> None:
        self.limits = limits
        self.rooms: dict[str, Room] = {}
        self.sockets = 0
        self.moves = Throttle(limits.moves_by_token, "moves")
        self.openings = Throttle(limits.tables_by_address, "new tables")
        self.downloads = Throttle(limits.downloads_by_address, "downloads")
        self.trials = Throttle(limits.trials_by_address, "trials")
        self._store = saved_in
        self._pace = pace
        self._used_at: dict[str, float] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}

    async def open(self, history: History, host_key: str, turn_timer: int) -> str:
        """Save a new table, and give its id."""
        table = _new_table(history, host_key, turn_timer)
        await self._store.write(store.founding(table))
        return table.id

    async def rematch(self, room: Room) -> str:
        """The same game again: the same rules, seats and tokens, with fresh purses."""
        live, old = room.live, room.table
        history = empty_table(live.table.rules, replace(live.setup, stopped=False))
        for name in live.table.ledger.purses:
            if bot := live.bots.get(name):
                history.enter(bot_note(name, bot.character.name))
            history.enter(Sit(name, live.buy_in))
        table = _new_table(history, old.host_key, old.standing.turn_timer)
        return await room.continue_at(replace(table, seats=dict(old.seats)))

    async def room(self, table_id: str) -> Room:
        """The room of a table, loading it just once however many ask."""
        while (room := self.rooms.get(table_id)) is None or room.closed:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            await asyncio.shield(self._loading[table_id])
        self._used_at[table_id] = time.monotonic()
        return room

    async def keep_house(self) -> None:
        """For ever: notice who has gone quiet, and let idle tables leave memory."""
        while True:
            await asyncio.sleep(self.limits.present_for / 4)
            idle_since = time.monotonic() - self.limits.in_memory_for
            for table_id, room in list(self.rooms.items()):
                with suppress(HazardError):  # One table's fault must not stop the housekeeping.
                    room.notice_presence()
                if not room.busy and (room.closed or self._used_at[table_id] < idle_since):
                    room.close()
                    del self.rooms[table_id], self._used_at[table_id]
            for throttle in (self.moves, self.openings, self.downloads, self.trials):
                throttle.forget_idle()

    async def _load(self, table_id: str) -> None:
        try:
            if failed := self.rooms.get(table_id):
                await failed.settled()  # Or its last move would be saved but missing here.
            table = await asyncio.to_thread(self._store.load, table_id)
            self.rooms[table_id] = Room(table, self._store, self._pace, self.limits)
            self._used_at[table_id] = time.monotonic()
        except (NoTableError, StorageError):
            raise
        except Exception as fault:
            _log.exception("A table could not be loaded")
            raise BrokenTableError("table-fault", "this table's saved game is damaged") from fault
        finally:
            del self._loading[table_id]


def _new_table(history: History, host_key: str, turn_timer: int) -> StoredTable:
    table_id, flow = new_table_id(), fresh_flow(history.table, time.time())
    if Setup.of(history.entries).shaken:
        history.enter(Note("table", table_id))
        flow = replace(flow, shake=Shake(secret=fresh_secret()))
    return StoredTable(table_id, host_key, history, Standing(turn_timer=turn_timer, flow=flow))

"""What only the app does with its games: deletes them, and saves and restores them all."""

import asyncio
from contextlib import suppress
from itertools import islice

from hazard.app.backup import Best, SavedGame, read_backup, write_backup
from hazard.app.store import BrowserStore, Row
from hazard.records.history import History
from hazard.rooms.errors import BrokenTableError, NoTableError
from hazard.rooms.lobby import Lobby
from hazard.rooms.replies.results import TableId
from hazard.rooms.tables import new_table, seating_for_one_device
from hazard.rooms.tokens import key_of, new_token


class Games:
    """The games of one device. The page knows which it lists, and when each was `visited`."""

    def __init__(self, lobby: Lobby, store: BrowserStore) -> None:
        self._lobby, self._store = lobby, store
        self._deleted: dict[str, list[Row]] = {}
        self._lock = asyncio.Lock()  # A double tap must not see a change half made.

    async def delete(self, table_id: str) -> TableId:
        """Free a table's storage. It stays in memory, in case that was a slip."""
        async with self._lock:
            if room := self._lobby.rooms.get(table_id):
                room.close()
                await room.settled()
            if rows := await self._store.remove(table_id):
                self._deleted[table_id] = rows
        return {"id": table_id}

    async def undelete(self, table_id: str) -> TableId:
        """Put back a table just as it was."""
        async with self._lock:
            await self._store.write(self._deleted.get(table_id, []))
            self._deleted.pop(table_id, None)
        return {"id": table_id}

    async def save(self, visited: dict[str, int], best: dict[str, Best]) -> dict[str, object]:
        """The `text` of a file of these games and scores, and how many games it holds."""
        games = []
        for table_id, when in visited.items():
            with suppress(NoTableError, BrokenTableError):  # One bad game must not strand the rest.
                if (history := await self._history(table_id)).move_count:
                    games.append(SavedGame(table_id, when, history))
        return {"text": write_backup(games, best), "games": len(games)}

    async def restore(self, data: bytes, name: str, listed: list[str]) -> dict[str, object]:
        """Add all of a file's new games, or none. The reply has their tokens, and the scores."""
        games, best = read_backup(data, name)
        tables, added = [], {}
        for game in games:
            if table_id := await self._place_for(game, listed):
                host, (seating, seats) = new_token(), seating_for_one_device(game.history)
                now = self._lobby.clock.now()
                tables.append(new_table(game.history, key_of(host), 0, seating, now, table_id))
                added[table_id] = {"host": host, "seats": seats, "visited": game.visited}
        if tables:
            await self._store.create(*tables)
        return {"added": added, "already": len(games) - len(tables), "best": best}

    async def _place_for(self, game: SavedGame, listed: list[str]) -> str | None:
        """A free id for a game, or None if every move of it is here already.

        A game that went on differently elsewhere goes beside ours, under an id that follows from
        ours, so that the next restoring finds it.
        """
        table_id, entries = game.id, list(game.history.entries)
        while True:
            try:
                ours = await self._history(table_id)
            except NoTableError:
                return table_id
            except BrokenTableError:
                pass
            else:
                if table_id in listed and list(islice(ours.entries, len(entries))) == entries:
                    return None
            table_id = key_of(table_id)[: len(table_id)]

    async def _history(self, table_id: str) -> History:
        return (await self._lobby.room(table_id)).live.history.fork()

"""Whether a move costs more at a table with a long history."""

import asyncio
import json
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bench.measure import report
from bench.web_client import Http, running_server
from hazard.live.timing import Clocks
from hazard.records.history import History
from hazard.rooms.room_state import RoomState, dump_state
from hazard.rooms.store import StoredTable, Update
from hazard.rooms.tokens import key_of
from hazard.web.sqlite_store import SqliteStore

OPENING = "@dice real\nAnn: sit 1000\nBob: sit 1000\n"
# Two rounds that leave the table as they found it.
CYCLE = [
    line
    for faces in ("3 4", "1 1")
    for line in ("Ann: stake 10", "Bob: cover", "Ann: main 7", f"Ann: throw {faces}")
]
HISTORIES = {"new": 0, "old": 100_000}


async def prepare(db: Path) -> None:
    """Save one table of each age, at which each player's name is their token."""
    with closing(SqliteStore(db)) as store:
        for table_id, moves in HISTORIES.items():
            history = History.read(OPENING, table_id)
            state = json.dumps(dump_state(RoomState(turn_timer=0), Clocks()))
            seats = {key_of(name): name for name in ("Ann", "Bob")}
            await store.create(StoredTable(table_id, "", history, state, seats))
            lines = "\n".join(CYCLE * (moves // len(CYCLE)))
            await store.update(Update(table_id=table_id, seq=0, state=state, lines=lines))


async def measure(port: int) -> list[float]:
    """The median time of a move at each table, taking them in turns."""
    http = await Http.open(port)
    times: dict[str, list[float]] = {table_id: [] for table_id in HISTORIES}
    for line in CYCLE * 60:
        for table_id, taken in times.items():
            start = time.perf_counter()
            await http.move(table_id, *line.split(": "))
            taken.append(time.perf_counter() - start)
    print(f"Loading the old table took {times['old'][0]:.1f} s, once.")
    return [statistics.median(taken) for taken in times.values()]


def main() -> bool:
    """Run the benchmark."""
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(prepare(db := Path(folder, "db")))
        with running_server(db) as (port, _):
            new, old = asyncio.run(measure(port))
    print(f"A move: {new * 1000:.2f} ms at first, {old * 1000:.2f} ms after {HISTORIES['old']:,}")
    return report("The old table's time over the new one's", old / new, at_most=1.2)


if __name__ == "__main__":
    sys.exit(not main())

"""What a long table asks for is done in steps, so that other tables are served meanwhile."""

import asyncio
import json
from contextlib import closing

import pytest

from hazard.live.timing import Clocks
from hazard.records.history import History
from hazard.rooms import questions
from hazard.rooms.clock import Clock
from hazard.rooms.limits import PACE, Limits
from hazard.rooms.lobby import Lobby
from hazard.rooms.room_state import RoomState, dump_state
from hazard.rooms.steps import SharedWork, finished, one_step
from hazard.rooms.store import StoredTable, Update
from hazard.rooms.taking_seats import sit
from hazard.web import sqlite_store

OPENING = "@dice real\nAnn: sit 1000\nBob: sit 1000\n"
ROUND = "Ann: stake 10\nBob: cover 10\nAnn: main 7\nAnn: throw {}\n"
EVEN = ROUND.format("3 4") + ROUND.format("1 1")


@pytest.fixture
def with_lobby(tmp_path, monkeypatch):
    """Run a scene at a lobby whose table "long" has 400 rounds, and whose "short" has none."""
    monkeypatch.setattr(sqlite_store, "_ROWS_AT_ONCE", 4)
    state = json.dumps(dump_state(RoomState(seq=10, turn_timer=0), Clocks()))

    async def staged(scene):
        with closing(sqlite_store.SqliteStore(tmp_path / "db")) as store:
            for name in ("long", "short"):
                await store.create(StoredTable(name, "", History.read(OPENING, name), state, {}))
            for seq in range(10):
                await store.update(Update(table_id="long", seq=seq, state=state, lines=EVEN * 20))
            with closing(Lobby(store, Clock(), PACE, Limits())) as lobby:
                await scene(lobby)

    return lambda scene: asyncio.run(staged(scene))


def test_a_table_loads_while_a_long_one_is_being_replayed(with_lobby, monkeypatch):
    replay, begun, may_end = sqlite_store.replay, asyncio.Event(), asyncio.Event()

    def drawn_out(record, updates):
        history = yield from replay(record, updates)
        while history.rounds and not may_end.is_set():
            begun.set()
            yield
        return history

    async def scene(lobby):
        long = asyncio.create_task(lobby.room("long"))
        await begun.wait()
        assert (await sit(await lobby.room("short"), "Cat"))["name"] == "Cat"
        may_end.set()
        assert len((await long).live.history.rounds) == 400

    monkeypatch.setattr(sqlite_store, "replay", drawn_out)
    with_lobby(scene)


def test_a_review_is_made_in_steps_once_for_all_and_again_after_a_change(with_lobby):
    async def scene(lobby):
        quitter, first, second = [
            await questions.review(await lobby.room("long")) for _ in range(3)
        ]
        next(quitter)
        quitter.close()
        assert len(list(first)) > 40
        assert list(second) == []
        await sit(await lobby.room("long"), "Cat")
        assert len(list(await questions.review(await lobby.room("long")))) > 40

    with_lobby(scene)


def test_a_record_is_of_the_moment_when_it_was_asked_for(with_lobby):
    async def scene(lobby):
        steps = await questions.record(await lobby.room("long"))
        next(steps)
        await sit(await lobby.room("long"), "Cat")
        assert finished(steps).endswith(f"\n\n{OPENING}{EVEN * 200}")

    with_lobby(scene)


def test_shared_work_that_fails_fails_for_everyone():
    work = SharedWork(one_step(lambda: 1 / 0))
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            finished(work.steps())

"""A fault in the server's own code stays at its table, and loses nothing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.helpers import BETS, close_code, hear, refused, until
from tests.web.serving import Server

# A file beside the database switches each fault on.
FAULTS = """
import asyncio
from hazard.live.game import LiveGame
from hazard.web import sqlite_store as store
from hazard.rooms.replies import table as view

def switch(name):
    return pathlib.Path(db).with_name(name)

def sabotage(owner, name):
    sound = getattr(owner, name)
    def faulty(live, *rest):
        if "Jinx" in live.table.ledger.purses and switch(name).exists():
            raise ZeroDivisionError
        return sound(live, *rest)
    setattr(owner, name, faulty)

for owner, name in (LiveGame, "plan"), (LiveGame, "commit"), (LiveGame, "due"), (view, "state"):
    sabotage(owner, name)

async def write_slowly(self, statements, write=store.Store.write):
    while switch("slow").exists():
        switch("writing").touch()
        await asyncio.sleep(0.01)
    await write(self, statements)
store.Store.write = write_slowly
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("faults") / "db", prelude=FAULTS, air=600) as server:
        yield server


@pytest.fixture
def jinxed(server):
    return server.table("Ann", "Bob", "Jinx", turn_timer=0)


@pytest.mark.parametrize("place", ["plan", "commit", "due", "state"])
def test_one_tables_exception_is_not_noticed_at_another(server, table, jinxed, place):
    fault = server.db.with_name(place)
    with table.socket(after=2) as bystander, jinxed.socket() as victim:
        hear(victim)
        fault.touch()
        assert refused(jinxed.move("Ann", "stake 10", id="x")) == (500, "table-fault")
        assert close_code(victim) == 1013
        table.play("Ann: stake 10")
        assert hear(bystander)["seq"] == 3
    fault.unlink()
    assert jinxed.move("Ann", "stake 10", id="x").json()["seq"] == 4
    assert jinxed.state()["on_table"] == 10


def fail_from_outside_a_move(server, table):
    server.db.with_name("state").touch()
    with table.socket() as socket:
        assert close_code(socket) == 4500
    server.db.with_name("state").unlink()


def test_a_move_being_saved_when_its_table_fails_is_there_after_the_reload(server, jinxed):
    slow = server.db.with_name("slow")
    with ThreadPoolExecutor(2) as pool:
        slow.touch()
        move = pool.submit(jinxed.move, "Ann", "stake 10")
        until(server.db.with_name("writing").exists)
        fail_from_outside_a_move(server, jinxed)
        reloading = pool.submit(jinxed.state)
        with pytest.raises(TimeoutError):
            reloading.result(0.3)
        slow.unlink()
        assert move.result().status_code == 200
        assert reloading.result()["on_table"] == 10


def test_a_caster_is_not_left_waiting_on_a_table_that_failed(server, jinxed):
    jinxed.play(*BETS)
    with ThreadPoolExecutor(1) as pool:
        throw = pool.submit(jinxed.move, "Ann", "throw", id="t")
        until(lambda: jinxed.state()["lands_at"])
        fail_from_outside_a_move(server, jinxed)
        assert refused(throw.result()) == (500, "table-fault")
    jinxed.play("Bob: call-dice")
    assert jinxed.move("Ann", "throw", id="t").json()["moves"] == ["Bob: call-dice"]

"""A fault in our own code, or in the store, stays at its table and loses nothing."""

import gc
import json
import os
import weakref
from contextlib import contextmanager

import pytest

from hazard.live.game import LiveGame
from hazard.live.shaken.proofs import commitment
from hazard.live.shaken.verifying import verify
from hazard.rooms import room
from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Rate, Throttle
from tests.rooms.world import BETS, refusal, request


@pytest.fixture
def jinxed(world):
    return world.table("Ann", "Bob", "Jinx", turn_timer=0)


@contextmanager
def failing(name):
    """Make one step fail, at any table where Jinx sits."""
    owner = room if name in ("plan", "state") else LiveGame
    sound = getattr(owner, name)

    def faulty(live, *rest):
        if "Jinx" in live.table.ledger.purses:
            raise ZeroDivisionError
        return sound(live, *rest)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, faulty)
        yield


def fail_from_outside_a_move(table):
    with failing("state"):
        assert refusal(table.page) == "table-fault"


@pytest.mark.parametrize("place", ["plan", "commit", "due", "state"])
def test_one_tables_exception_is_not_noticed_at_another(table, jinxed, place):
    bystander, victim = table.page(), jinxed.page()
    with failing(place):
        assert refusal(jinxed.move, "Ann", "stake 10", id="x") == "table-fault"
        table.play("Ann: stake 10")
    assert (victim.dropped, bystander.dropped, bystander.moves()) == (
        True,
        False,
        ["Ann: stake 10"],
    )
    assert jinxed.move("Ann", "stake 10", id="x")["seq"] == 4
    assert jinxed.state()["on_table"] == 10


def test_a_move_being_saved_when_its_table_fails_is_there_after_the_reload(world, jinxed):
    world.store.writable.clear()
    move = world.start(jinxed.request("Ann", "stake 10"))
    fail_from_outside_a_move(jinxed)
    reloading = world.start(request(world.lobby, "table", table_id=jinxed.id))
    assert not reloading.done()
    world.store.writable.set()
    world.settle()
    assert move.result()["moves"] == ["Ann: stake 10"]
    assert reloading.result()["on_table"] == 10


def test_a_caster_is_not_left_waiting_on_a_table_that_failed(world, jinxed):
    jinxed.play(*BETS)
    throw = world.start(jinxed.request("Ann", "throw", id="t"))
    fail_from_outside_a_move(jinxed)
    assert refusal(throw.result) == "table-fault"
    jinxed.play("Bob: call-dice")
    assert jinxed.move("Ann", "throw", id="t")["moves"] == ["Bob: call-dice"]


def test_the_tables_own_moves_resume_once_the_store_clears(world):
    table = world.table("Ann", "Bob", turn_timer=20)
    table.play("Ann: stake 10", "Bob: cover")
    page = table.page("Ann")
    world.store.full = True
    world.wait(30)
    assert page.moves() == []
    world.store.full = False
    world.wait(1)
    assert page.moves() == ["Ann: pass"]


def test_a_shaken_result_that_cannot_be_saved_stays_secret_and_is_retried_slowly(world):
    table = world.table("Ann", "Bob", dice="shaken", house={"dice_calls": 0})
    table.play(*BETS)
    ann, secret = table.page("Ann"), os.urandom(32)
    hidden = json.loads(world.store.tables[table.id]["state"])["clocks"]["shake"]["secret"]
    ann.say(
        "commit", attempt=1, seat=0, value=commitment(bytes.fromhex(table.id), 1, 0, secret).hex()
    )
    throw = world.start(table.request("Ann", "throw"))
    world.store.full = True
    ann.say("reveal", attempt=1, seat=0, value=secret.hex())
    world.wait(2.5)
    assert world.store.failures == 3
    assert hidden not in f"{ann.heard()}{table.state()}{table.record()}"
    world.store.full = False
    world.wait(1)
    [attempt] = verify(table.record(), "record")
    assert attempt.proof.secrets == {0: secret, 255: bytes.fromhex(hidden)}
    assert throw.result()["moves"] == ["Ann: throw {} {}".format(*attempt.proof.faces)]


def test_an_idle_table_leaves_memory_and_a_watched_one_stays(world, table):
    watched = world.table()
    page = watched.page()
    table.play(*BETS)
    before = table.state()
    idle = weakref.ref(world.lobby.rooms[table.id])
    world.wait(400)
    gc.collect()
    assert (idle(), list(world.lobby.rooms)) == (None, [watched.id])
    assert (table.state()["seq"], table.state()["bets"]) == (before["seq"], before["bets"])
    watched.sit("Cat")
    assert page.moves() == ["Cat: sit 1000"]


def test_a_throttle_refills_and_forgets_no_debt():
    now = [0.0]
    throttle = Throttle(Rate(2, 1), "moves", lambda: now[0])
    for now[0] in (0, 0, 1):
        throttle.admit("Ann")
    with pytest.raises(FloodError):
        throttle.admit("Ann")
    throttle.forget_idle()
    with pytest.raises(FloodError):
        throttle.admit("Ann")

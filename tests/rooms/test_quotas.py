"""Each limit, set small, gives a clear refusal and harms nobody else."""

import pytest

from hazard import HazardError
from hazard.rooms.errors import FloodError
from hazard.rooms.limits import Rate
from tests.rooms.world import BETS, refusal

THREE = Rate(3, 1e-6)


@pytest.fixture
def limited(make_world):
    return lambda dice="box", **limits: make_world(limits=limits).table("Ann", "Bob", dice=dice)


def assert_flood(limit, request, *arguments, **options):
    with pytest.raises(FloodError, match=rf"\b{limit}\b"):
        request(*arguments, **options)


def test_moves_by_one_token(limited):
    table = limited(moves_by_token=THREE)
    assert "too-many" not in [refusal(table.move, "Bob", "pass") for _ in range(3)]
    assert_flood(3, table.move, "Bob", "pass")
    table.play("Ann: stake 10")


def test_a_flood_of_arrivals_does_not_hinder_the_host(limited):
    table = limited(seatings_by_table=THREE)
    table.sit("Cat")
    assert_flood(3, table.sit, "Dan")
    table.ask("add_bot", table.tokens["host"])
    table.ask("end", table.tokens["host"])


def test_downloads_and_new_tables(limited):
    table = limited(downloads_by_address=THREE, tables_by_address=THREE)
    for use_case in ("record", "share", "review"):
        table.ask(use_case)
        table.world.ask("open_table")
    assert_flood(3, table.ask, "proof", 1)
    assert_flood(3, table.world.ask, "open_table")
    assert_flood(3, table.world.ask, "open_challenge", "first-lesson")
    assert_flood(3, table.ask, "rematch", table.tokens["Ann"])


def test_side_bets_and_a_flood_is_not_remembered(limited):
    table = limited(side_bets_by_table=2, side_bets_by_seat=1)
    table.play("Ann: stake 10", *["Bob: offer 1 to 1 on win"] * 2)
    assert_flood(2, table.move, "Bob", "offer 1 to 1 on win", id="third")
    table.sit("Cat")
    table.play("Cat: offer 1 to 1 on win", "Cat: cancel 3", "Bob: cancel 1")
    table.move("Bob", "offer 1 to 1 on win", id="third")


def test_a_table_at_its_last_move_launches_no_dice_and_can_still_end(limited):
    table = limited(moves_by_table=12)
    assert_flood(12, table.play, *BETS, *["Bob: buy 1"] * 12)
    assert_flood(12, table.move, "Ann", "throw")
    table.ask("end", table.tokens["host"])
    table.ask("rematch", table.tokens["Ann"])


def test_undoing_and_redoing_counts_towards_the_last_move(limited):
    table = limited("real", moves_by_table=12)
    table.play(*["Ann: stake 1", "Ann: undo"] * 5)
    assert_flood(12, table.move, "Ann", "stake 1")


def test_trials_are_limited_in_throws(make_world):
    # Ten rounds take 33.8 throws on average, so only those that run long are stopped.
    world, codes = make_world(limits={"throws_by_trial": 34}), set()
    for seed in range(21):
        try:
            codes.add(world.ask("trial", rounds=10, seed=seed)["throws"] <= 34)
        except HazardError as error:
            codes.add(error.code)
    assert codes == {True, "too-many-throws"}

"""The caster's time, and who is waited for."""

from tests.rooms.world import BETS


def test_the_box_passes_from_a_caster_who_vanishes_while_betting_is_open(world):
    table = world.table("Ann", "Bob")
    table.play("Ann: stake 10")
    bob = table.page("Bob")
    world.wait(44)
    assert bob.moves() == []
    world.wait(2)
    assert bob.moves() == ["Ann: pass"]
    assert table.state()["purses"] == {"Ann": 1000, "Bob": 1000}


def test_the_round_is_thrown_out_for_a_caster_who_vanishes_in_it(world):
    table = world.table("Ann", "Bob", seed=1)
    table.play(*BETS)
    table.page("Bob")
    world.wait(44)
    assert table.state()["dice"] is None
    world.wait(44)
    assert [ended["caster"] for ended in table.state()["rounds"]] == ["Ann"]


def test_reconnecting_does_not_extend_the_timer(world):
    table = world.table("Ann", "Bob")
    table.page("Bob")
    table.play(*BETS)
    deadline = table.state()["deadline"]
    for _ in range(2):
        page = table.page("Ann")
        world.wait(5)
        page.close()
    assert table.state()["deadline"] == deadline == world.clock.now() + 35


def test_an_empty_table_stands_still_and_real_dice_have_no_timer(world, real):
    table = world.table("Ann", "Bob")
    seq = table.play(*BETS)["seq"]
    real.play(*BETS)
    real.page("Ann")
    world.wait(100)
    assert (table.state()["seq"], real.state()["seq"], real.state()["deadline"]) == (seq, seq, None)

"""The caster's time, and who is waited for."""

import pytest

from tests.rooms.world import BETS, refusal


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
    deadline = table.state()["countdown"]
    for _ in range(2):
        page = table.page("Ann")
        world.wait(5)
        page.close()
    assert table.state()["countdown"] == deadline == world.clock.now() + 35


def test_an_empty_table_stands_still_and_real_dice_have_no_timer(world, real):
    table = world.table("Ann", "Bob")
    seq = table.play(*BETS)["seq"]
    real.play(*BETS)
    real.page("Ann")
    world.wait(100)
    assert (table.state()["seq"], real.state()["seq"], real.state()["countdown"]) == (
        seq,
        seq,
        None,
    )


def test_the_clock_stops_while_nobody_is_there(world):
    table = world.table("Ann", "Bob")
    ann, bob = table.page("Ann"), table.page("Bob")
    table.play(*BETS[:2])
    world.wait(5)
    ann.close()
    bob.close()
    world.wait(50)
    [presence] = table.page("Ann").heard("presence")
    assert presence["state"]["countdown"] == world.clock.now() + 40


@pytest.mark.parametrize("absence", ["restart", "unloaded", "watched"])
def test_no_absence_counts_against_the_caster(world, absence):
    table = world.table("Ann", "Bob")
    page = table.page("Ann", "Bob")
    seq = table.play(*BETS)["seq"]
    page.close()
    if absence == "watched":
        table.page().say("hello", tokens=[])
    world.restart(1000) if absence == "restart" else world.wait(1000)
    assert table.state()["countdown"] is None
    table.page("Ann")
    world.wait(44)
    assert table.state()["seq"] == seq
    world.wait(2)
    assert table.state()["seq"] > seq


@pytest.mark.parametrize("rules", ["french", "english"])
def test_no_clock_runs_before_the_first_stake(world, rules):
    table = world.table("Ann", "Bob", rules=rules, turns=1)
    table.page("Ann", "Bob")
    table.ask("set_turn_timer", table.tokens["host"], 20, start=False)
    world.wait(600)
    assert (table.state()["countdown"], table.state()["reckoning"]) == (None, None)
    table.ask("end", table.tokens["host"])
    table.id = table.ask("rematch", table.tokens["Ann"])["id"]
    page = table.page("Ann")
    world.wait(600)
    assert page.moves() == []
    table.ask("set_turn_timer", table.tokens["host"], 20)
    world.wait(21)
    assert page.moves() == ["Ann: pass"]


def test_silent_faders_sit_out_first_and_every_clock_is_shown(world):
    table = world.table("Ann", "Bob", "Cat")
    page, began = table.page("Ann", "Bob", "Cat"), world.clock.now()
    table.play("Ann: stake 10")
    state = table.state()
    assert (state["awaited"], state["countdown"]) == (["Bob", "Cat"], began + 10)
    world.wait(10)
    state = table.state()
    assert page.calls()[-1] == "Bob is out of this bet. Cat is out of this bet."
    assert (state["awaited"], state["countdown"]) == (["Ann"], began + 45)
    table.play("Cat: cover")
    assert table.seat("Ann")["advice"]["words"] == "main 7"


@pytest.mark.parametrize(("rules", "bet"), [("gamester", "cover 5"), ("french", "stake 5")])
def test_the_caster_is_not_told_to_go_on_while_a_friend_has_time(world, rules, bet):
    table = world.table("Ann", "Bob", "Cat", rules=rules)
    table.page("Ann", "Bob", "Cat")
    table.play("Ann: stake 10", f"Bob: {bet}")
    world.wait(2)
    assert (table.state()["awaited"], table.seat("Ann")["advice"]) == (["Cat"], None)
    table.play("Cat: out")
    assert table.seat("Ann")["advice"]["verb"] in ("throw", "main")


def test_a_frozen_page_stops_counting_but_a_quiet_script_does_not(world, table):
    table.page("Ann")
    bob = table.page("Bob")
    for _ in range(6):
        world.wait(5)
        bob.say("ping")
    assert table.seat("Bob")["present"]
    world.wait(18)
    assert [seat["present"] for seat in table.state()["seats"]] == [True, False]
    bob.say("ping")
    assert table.seat("Bob")["present"]


def test_a_friend_who_comes_late_to_a_bet_gets_the_whole_time_once(world):
    table = world.table("Ann", "Bob")
    ann = table.page("Ann")
    world.wait(15)
    table.play("Ann: stake 10")
    world.wait(40)
    bob = table.page("Bob")
    assert table.state()["countdown"] == world.clock.now() + 10
    world.wait(9)
    table.sit("Cat")
    table.page("Cat")
    world.wait(9)
    assert table.state()["awaited"] == ["Bob", "Cat"]
    bob.close()
    world.wait(2)
    assert "Cat is out of this bet." in ann.calls()[-1]
    assert table.state()["caster"] == "Ann"


def test_a_page_that_freezes_just_before_its_time_is_up_loses_none(world):
    table = world.table("Ann", "Bob")
    ann = table.page("Ann")
    table.play(*BETS[:2])
    for _ in range(31):
        world.wait(1)
        ann.say("ping")
    world.wait(50)
    ann.say("ping")
    assert "Ann: pass" not in ann.moves()
    assert table.state()["countdown"] == pytest.approx(world.clock.now() + 14)


def test_a_lone_player_has_no_timer_until_a_friend_sits(world):
    table = world.table("Ann")
    table.ask("add_bot", table.tokens["host"], "cautious")
    ann = table.page("Ann")
    table.play("Ann: stake 10", "Ann: pass")
    world.wait(600)
    state = table.state()
    assert (state["awaited"], state["countdown"], state["round"]) == (["Ann"], None, 1)
    table.sit("Bob")
    assert table.state()["countdown"] == world.clock.now() + 10
    assert not any("is out" in call for call in ann.calls())


def test_a_lone_caster_is_waited_for_and_gets_the_whole_time_once_a_friend_sits(world):
    table = world.table("Ann")
    table.ask("add_bot", table.tokens["host"], "cautious")
    ann = table.page("Ann")
    table.play("Ann: stake 10")
    world.wait(600)
    table.sit("Bob")
    world.wait(44)
    assert "Ann: pass" not in ann.moves()
    world.wait(2)
    assert "Ann: pass" in ann.moves()


def test_a_time_out_cannot_be_undone_though_a_pass_can(world):
    table = world.table("Ann", "Bob")
    table.page("Ann", "Bob")
    table.play("Ann: stake 10", "Ann: pass", "Ann: undo")
    world.wait(46)
    world.restart()
    assert (table.state()["caster"], table.state()["undo"]) == ("Bob", None)
    table.play("Bob: stake 10", "Bob: undo")
    assert refusal(table.play, "Ann: undo") == "cannot-undo"


def test_before_the_clock_starts_anyone_passes_for_a_caster_who_never_came(world):
    table = world.table()
    table.sit("Ann", token=table.tokens["host"])
    table.sit("Bob")
    table.sit("Cat")
    table.ask("end", table.tokens["host"])
    table.id = table.ask("rematch", table.tokens["Bob"])["id"]
    table.page("Bob")
    table.move("Cat", "pass", player="Ann")
    assert refusal(table.move, "Cat", "pass", player="Bob") == "player-present"
    assert table.state()["caster"] == "Bob"

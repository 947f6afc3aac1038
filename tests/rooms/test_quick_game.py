"""Pace, and a bot's offer as a question."""

import pytest

from hazard import HazardError
from tests.rooms.world import refusal


def follow_advice(table, *names):
    for name in names:
        if advice := table.seat(name)["advice"]:
            return table.move(name, advice["words"])
    return table.world.wait(0.2)


def with_bots(world, *names, **setup):
    table = world.table(
        *names, house={"outs_to_pass": 1, "dice_calls": 0}, turn_timer=0, seed=4, **setup
    )
    for character in ("cautious", "shrewd", "plunger"):
        table.ask("add_bot", table.tokens["host"], character)
    table.watching = table.page(*names)
    return table


def play_until(table, holds):
    for _ in range(2000):
        if holds(state := table.state()):
            return state
        table.watching.heard()
        follow_advice(table, *list(table.tokens)[1:])
    raise AssertionError("it never came about")


def test_bots_cover_together(world):
    table = with_bots(world, "You")
    table.play("You: stake 30")
    table.watching.heard()
    world.wait(0.5)
    [change] = table.watching.heard("change")
    assert change["moves"] == [f"{bot}: cover 10" for bot in ("Prudence", "Sharpe", "Rakewell")]


def test_an_offer_is_a_question_that_waits_ten_seconds_and_says_why_it_lapsed(world):
    table = with_bots(world, "You")
    state = play_until(table, lambda state: state["question"])
    number, offer = state["question"], state["offers"][-1]
    assert (state["awaited"], state["caster"] != "You") == (["You"], True)
    about = table.seat("You")["advice"]["about"]
    assert about.startswith(f"{offer['player']} bets")
    assert "The odds " in about
    table.watching.heard()
    world.wait(state["countdown"] - world.clock.now() - 0.1)
    assert (table.watching.calls(), state["countdown"] > state["now"] + 9.5) == ([], True)
    world.wait(0.2)
    assert (
        table.watching.calls()[0] == f"Offer {number} had no answer in 10 seconds, so play goes on."
    )


@pytest.mark.parametrize(("people", "waits"), [(["You"], True), (["Ann", "Bob", "Cat"], False)])
def test_an_offer_waits_while_it_is_open_but_not_for_ever_among_friends(world, people, waits):
    table = with_bots(world, *people)
    state = play_until(table, lambda state: state["question"])
    assert state["caster"] not in state["awaited"]
    for seconds in range(0, 35, 5):
        assert table.state()["question"] == state["question"] or (seconds >= 30 and not waits)
        table.move(state["awaited"][0], "hold")
        world.wait(5)
    assert (table.state()["question"] == state["question"]) == waits


def test_an_offer_that_a_lone_player_held_has_its_whole_time_afterwards(world):
    table = with_bots(world, "You")
    number = play_until(table, lambda state: state["question"])["question"]
    for words in ("hold", "hold", "go-on"):
        table.move("You", words)
        world.wait(9)
    assert table.state()["question"] == number
    world.wait(1.1)
    assert table.state()["question"] != number


def test_a_late_take_is_told_why(real):
    real.sit("Cat")
    real.play(
        "Ann: stake 5", "Bob: cover", "Ann: main 7", "Bob: offer 1 to 1 on win", "Ann: throw 2 2"
    )
    with pytest.raises(HazardError, match="offer 1 has lapsed"):
        real.play("Cat: take 1")


def test_one_tap_skips_to_the_result_and_no_further(world):
    table = with_bots(world, "You")
    assert refusal(table.move, "You", "hurry") == "cannot-hurry"
    for _ in range(8):
        state = play_until(table, lambda state: state["may_hurry"])
        table.move("You", "hurry")
        world.wait(0)
        after = table.state()
        assert (after["round"], after["bets"]) == (state["round"] + 1, [])


def test_friends_keep_their_time(world):
    table = with_bots(world, "Ann", "Bob")
    state = play_until(table, lambda state: state["main"] and state["caster"] == "Prudence")
    assert not state["may_hurry"]
    world.wait(1.3)
    assert table.state()["log"][-1]["kind"] == "main-called"


def test_a_game_with_no_buying_in_ends_when_its_people_are_out(world):
    table = with_bots(world, "You", buy_in=30, rebuy=False, rising_stake=30, target=10**6)
    state = play_until(table, lambda state: state["reckoning"])
    assert state["purses"]["You"] == 0 or state["over"]
    assert state["reckoning"]["highlights"][-1].startswith("Out of chips: ")

"""The lesson and the quick game, at a table with a clock."""

import pytest

from hazard.core.errors import RulesError
from tests.rooms.world import Table


def quick_game(world, *names, **changes):
    body = world.ask("list_choices")["quick"] | changes
    bots = body.pop("bots")
    opened = world.ask("open_table", **body)
    table = Table(world, opened["id"], {"host": opened["host_token"]})
    for name in names:
        table.sit(name)
    for _ in range(bots):
        table.ask("add_bot", opened["host_token"])
    return table


def follow(table, page, thinking):
    """Play to the end by the advice, and give the seat as it was at each move asked for."""
    asked = []
    for _ in range(2000):
        if (state := table.state())["reckoning"]:
            return asked
        page.heard()
        advice = state["seats"][0]["advice"]
        table.world.wait(thinking if advice else 0.5)
        if advice:
            asked.append(state["seats"][0])
            table.move("You", advice["words"])
    raise AssertionError("it never ended")


@pytest.mark.parametrize("rules", ["english", "tavern"])
def test_the_lesson_takes_under_two_minutes_at_four_seconds_a_sentence(world, rules):
    opened, began = world.ask("open_lesson", rules=rules), world.clock.time
    table = Table(world, opened["id"], opened["seats"])
    follow(table, table.page("You"), thinking=4)
    assert world.clock.time - began < 120
    assert "true dice" in table.state()["why_ended"]


def test_the_lesson_waits_for_a_slow_reader(world):
    opened = world.ask("open_lesson")
    table = Table(world, opened["id"], opened["seats"])
    page = table.page("You")
    table.play("You: stake 10")
    world.wait(600)
    assert page.moves() == ["You: stake 10", "Prudence: cover 10"]


def test_the_quick_game_asks_only_for_choices_and_says_why_it_ended(world):
    table = quick_game(world, "You")
    asked = follow(table, table.page("You"), thinking=0)
    assert {seat["advice"]["verb"] for seat in asked} <= {"stake", "cover", "throw"}
    for first, *others in (seat["legal"] for seat in asked):
        assert others or first["least"] != first["greatest"]
    assert len(asked) <= 50
    assert table.state()["why_ended"]


@pytest.mark.parametrize("bots", [0, 1])
def test_friends_who_are_silent_or_away_are_in_for_the_least(world, bots):
    table = quick_game(world, "Ann", "Bob", turn_timer=15, bots=bots)
    page = table.page("Ann")
    table.play("Ann: stake 30")
    for _ in range(600):
        world.wait(5)
        page.heard()
    assert table.state()["reckoning"]
    assert "@out" not in table.record()
    assert ": pass" not in table.record()


@pytest.mark.parametrize(
    "change", [{"set": {}}, {"dice": "real"}, {"set": {"mains": [7], "dice_calls": 1}}]
)
def test_everyone_cannot_be_always_in_where_play_would_stick(world, change):
    with pytest.raises(RulesError, match="always in"):
        quick_game(world, "You", **change)

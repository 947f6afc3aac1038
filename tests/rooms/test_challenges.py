"""Challenges, played at a table."""

from datetime import date, timedelta

import pytest

from hazard import Game
from hazard.exact import review
from hazard.match.challenges import CHALLENGES, daily
from tests.rooms.world import Table, refusal


def begin(world, name="first-lesson"):
    opened = world.ask("open_challenge", name)
    table = Table(world, opened["id"], {"host": opened["host_token"]})
    table.sit("You")
    return table


def score(table):
    return table.ask("review")["challenge"]


@pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda each: each.name)
def test_best_play_clearly_beats_habits_and_following_the_hints_scores_100(world, challenge):
    assert challenge.rewards_skill
    table = begin(world, challenge.name)
    page, par = table.page("You"), table.state()["challenge"]["chance"]
    while not table.state()["reckoning"]:
        table.move("You", "hint")
        best = page.calls()[-1].removeprefix("Best play: ").partition(".")[0].removesuffix(" more")
        for words in best.replace("call", "main").split(" and "):
            table.move("You", words)
    found = score(table)
    assert (found["score"], found["hinted"], found["par"], found["mistakes"]) == (
        100,
        True,
        par,
        [],
    )
    assert found["succeeded"] == ("reach" in table.state()["reckoning"]["headline"])
    assert review(Game.from_record(table.record())).attempt.par == par


def test_each_day_has_its_own_that_rewards_skill():
    days = [date(2026, 12, 25) + timedelta(n) for n in range(5)]
    drawn = [daily(day) for day in days]
    assert all(each.rewards_skill for each in drawn)
    assert len({(each.rules, each.purse, each.goal, each.rounds) for each in drawn}) == len(days)
    assert daily.__wrapped__(days[0]) == drawn[0]


def test_only_the_days_about_today_are_on_offer(world):
    name = world.ask("list_challenges")["daily"]["name"]
    assert begin(world, name).state()["about"]["challenge"]["name"] == name
    assert (
        refusal(begin, world, "daily-2999-01-01")
        == refusal(begin, world, "nope")
        == "unknown-challenge"
    )


def test_the_chance_shown_falls_with_a_bad_decision_that_cannot_be_undone(world):
    table = begin(world, "coal-hole")
    par = table.state()["challenge"]["chance"]
    table.play("You: stake 1", "You: main 6")
    assert table.state()["challenge"]["chance"] < par - 0.01
    for words in ("undo", "pass", "leave"):
        assert refusal(table.move, "You", words) == "not-in-a-challenge"
    assert refusal(table.sit, "Bob") == "not-in-a-challenge"
    assert refusal(table.move, "You", "buy 1") == "no-rebuy"
    table.ask("end", table.tokens["host"])
    assert (score(table)["score"], score(table)["hinted"]) == (None, False)


def test_a_rematch_forgets_the_hint_and_is_a_retry(world, table):
    assert refusal(table.move, "Ann", "hint") == "no-hint"
    challenge = begin(world)
    challenge.move("You", "hint")
    challenge.ask("end", challenge.tokens["host"])
    challenge.id = challenge.ask("rematch", challenge.tokens["You"])["id"]
    assert challenge.state()["challenge"]["hinted"] is False
    assert "@retry yes" in challenge.record()


def test_a_challenge_cannot_be_made_easier_by_a_smaller_purse_or_a_timer(world):
    opened = world.ask("open_challenge", "first-lesson")
    table = Table(world, opened["id"], {"host": opened["host_token"]})
    assert refusal(table.sit, "You", purse=1) == "not-in-a-challenge"
    assert refusal(table.ask, "set_turn_timer", opened["host_token"], 10) == "not-in-a-challenge"


def test_a_challenge_has_its_own_limit_on_moves_and_can_still_be_ended(make_world):
    table = begin(make_world(limits={"moves_by_challenge": 20}))
    assert refusal(table.play, *["You: stake 1", "You: withdraw"] * 10) == "too-many"
    table.ask("end", table.tokens["host"])
    assert score(table)["succeeded"] is False

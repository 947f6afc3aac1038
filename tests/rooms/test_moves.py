"""Moves: races, repeats, stale bets, the host's powers, and endings."""

import pytest

from hazard import Game
from tests.rooms.world import BETS, Table, refusal, request


def at_once(world, *requests):
    """The replies to requests that all arrive while the store is busy, or their refusals' codes."""
    world.store.writable.clear()
    tasks = [world.start(each) for each in requests]
    world.store.writable.set()
    for _ in tasks:
        world.settle()
    world.wait(2)
    return [task.exception().code if task.exception() else task.result() for task in tasks]


@pytest.mark.parametrize(("stake", "accepted"), [(80, 8), (50, 5)])
def test_eight_faders_cover_at_once(world, stake, accepted):
    faders = [f"Fader {n}" for n in range(8)]
    table = world.table("Ann", *faders, turn_timer=0)
    seen = table.play(f"Ann: stake {stake}")["seq"]
    replies = at_once(world, *(table.request(name, "cover 10", seen=seen) for name in faders))
    assert (sum(isinstance(each, dict) for each in replies), "stale" in replies) == (
        accepted,
        False,
    )
    state = table.state()
    assert (state["on_table"], sum(state["purses"].values())) == (2 * stake, 9000 - 2 * stake)
    assert Game.from_record(table.record()).purses == state["purses"]


@pytest.mark.parametrize(("move", "changes"), [("buy 5", 1), ("throw", 2)])
def test_one_move_sent_many_times_at_once_acts_once(world, table, move, changes):
    seq = table.play(*BETS)["seq"]
    replies = at_once(world, *(table.request("Ann", move, id="once") for _ in range(6)))
    assert replies == [replies[0]] * 6
    assert replies[0]["seq"] == table.state()["seq"] == seq + changes


def test_one_name_asked_for_many_times_at_once_is_given_once(world, table):
    asked = (request(world.lobby, "sit", "Cat", table_id=table.id) for _ in range(6))
    assert at_once(world, *asked).count("name-taken") == 5


def test_ids_belong_to_a_seat_and_a_refusal_is_remembered(table):
    early = refusal(table.move, "Bob", "cover 10", id=1)
    table.move("Ann", "stake 10", id=1)
    assert refusal(table.move, "Bob", "cover 10", id=1) == early
    assert table.move("Bob", "cover 10", id=2)["moves"] == ["Bob: cover 10"]


def test_a_bet_from_before_a_throw_or_a_pass_is_stale(real):
    seen = real.play(*BETS)["seq"]
    thrown = real.play("Ann: throw 3 4")["seq"]
    assert refusal(real.move, "Ann", "stake 10", seen=seen) == "stale"
    passed = real.move("Ann", "pass", seen=thrown)["seq"]
    assert refusal(real.move, "Bob", "stake 10", seen=thrown) == "stale"
    assert real.move("Bob", "stake 10", seen=passed)["moves"] == ["Bob: stake 10"]


def test_dice_in_the_air_at_a_restart_can_be_called_or_land_once(world):
    called, landing = tables = [world.table("Ann", "Bob", turn_timer=0) for _ in range(2)]
    for table in tables:
        table.play(*BETS)
    lost = [world.start(table.request("Ann", "throw", id="t")) for table in tables]
    lands_at = called.state()["lands_at"]
    world.restart()
    assert [refusal(throw.result) for throw in lost] == ["table-fault"] * 2
    assert called.state()["lands_at"] == lands_at
    assert refusal(called.move, "Bob", "offer 1 to 1 on win") == "in-the-air"
    resent = world.start(called.request("Ann", "throw", id="t"))
    called.play("Bob: call-dice")
    assert resent.result()["moves"] == ["Bob: call-dice"]
    world.restart(3600)
    first = landing.move("Ann", "throw", id="t")
    assert landing.move("Ann", "throw", id="t") == first
    assert landing.record().endswith(f"{BETS[-1]}\n{first['moves'][0]}\n")


def test_only_the_host_has_the_hosts_powers(table):
    for use_case, *rest in (("add_bot",), ("end",), ("set_turn_timer", 0)):
        assert refusal(table.ask, use_case, table.tokens["Ann"], *rest) == "not-host"
        assert refusal(table.ask, use_case, None, *rest) == "bad-token"
    assert refusal(table.ask, "add_bot", table.tokens["host"], "cheat") == "unknown-bot"


def test_the_host_passes_throws_and_leaves_for_the_absent_but_never_bets(table):
    assert refusal(table.move, "host", "stake 10", player="Ann") == "not-for-host"
    assert refusal(table.move, "host", "leave") == "no-player"
    assert table.move("host", "pass", player="Ann")["moves"] == ["Ann: pass"]
    table.sit("Cat")
    table.play("Bob: stake 10", "Cat: cover 10", "Cat: offer 1 to 1 on win")
    removal = table.move("host", "leave", player="Cat")["moves"]
    assert removal == ["Cat: cancel 1", "Cat: withdraw", "Cat: leave"]
    assert refusal(table.move, "Cat", "pass") == "bad-token"
    table.play("Ann: cover 10", "Bob: main 7")
    assert table.move("host", "throw", player="Bob")["moves"][0].startswith("Bob: throw ")


def test_the_host_cannot_move_for_someone_who_is_here(table):
    table.page("Ann")
    for words in ("pass", "leave"):
        assert refusal(table.move, "host", words, player="Ann") == "player-present"


def test_the_host_enters_real_dice_but_undoes_none_of_the_boxs(table, real):
    real.play(*BETS, "host: throw 3 4")
    assert real.ask("chart")["nets"] == {"Ann": [0, 10], "Bob": [0, -10]}
    table.play(*BETS, "Ann: throw")
    assert refusal(table.move, "host", "undo") == "cannot-undo"


@pytest.mark.parametrize("rules", ["tavern", "gamester", "english", "french"])
def test_bots_play_a_watched_table_whose_record_replays(world, rules):
    table = world.table(rules=rules, rounds=2, seed=1)
    table.page()
    for _ in range(3):
        table.ask("add_bot", table.tokens["host"])
    world.wait(300)
    state = table.state()
    assert (len(state["rounds"]), state["purses"]) == (2, Game.from_record(table.record()).purses)


def test_a_game_ends_and_everyone_is_sent_to_one_rematch(world, real):
    real.play(*BETS, "Ann: throw 3 4")
    assert refusal(real.ask, "rematch", real.tokens["Ann"]) == "not-finished"
    real.ask("end", real.tokens["host"])
    assert refusal(real.move, "Ann", "stake 10") == "finished"
    assert refusal(real.ask, "rematch", "stranger") == "bad-token"
    asked = (request(world.lobby, "rematch", t, table_id=real.id) for t in real.tokens.values())
    assert at_once(world, *asked) == [{"id": real.state()["rematch"]}] * 3
    assert refusal(real.move, "host", "undo") == "finished"
    again = Table(world, real.state()["rematch"], real.tokens)
    assert again.state()["purses"] == {"Ann": 1000, "Bob": 1000}
    again.play(*BETS, "host: throw 3 4")


def ended_rematch(table):
    again = Table(table.world, table.ask("rematch", table.tokens["Ann"])["id"], table.tokens)
    again.ask("end", again.tokens["host"])
    return again


def test_a_rematch_of_an_older_game_is_one_that_can_be_played(world, real):
    real.ask("end", real.tokens["host"])
    second = ended_rematch(real)
    third = ended_rematch(second)
    assert refusal(real.ask, "rematch", None) == "bad-token"
    taps = zip((real, second, third), real.tokens.values(), strict=True)
    asked = (request(world.lobby, "rematch", token, table_id=old.id) for old, token in taps)
    assert at_once(world, *asked) == [{"id": third.state()["rematch"]}] * 3
    assert real.ask("rematch", None) == {"id": third.state()["rematch"]}  # As a watcher asks.
    Table(world, third.state()["rematch"], real.tokens).play(*BETS, "host: throw 3 4")


@pytest.mark.parametrize("friends_play_on", [True, False])
def test_whoever_left_the_rematch_finds_a_game_from_the_older_one(world, real, friends_play_on):
    real.ask("end", real.tokens["host"])
    second = Table(world, real.ask("rematch", real.tokens["Ann"])["id"], real.tokens)
    second.move("Bob", "cash-out")
    second.ask("end", real.tokens["host"])
    theirs = second.ask("rematch", real.tokens["Ann"])["id"] if friends_play_on else None
    found = Table(world, real.ask("rematch", real.tokens["Bob"])["id"], real.tokens)
    assert second.state()["rematch"] == theirs
    if friends_play_on:
        assert found.id == theirs
    else:
        found.play(*BETS)

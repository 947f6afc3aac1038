"""With real dice, every slip can be put right, and nothing happens by itself."""

import pytest

from hazard import Game
from tests.rooms.world import BETS, refusal

_SHOWN = ("purses", "caster", "main", "chance", "bets", "offers", "awaited", "round", "repeat")


@pytest.fixture
def tavern(world):
    return world.table("Ann", "Bob", "Cat", "Dan", rules="tavern", dice="real")


def shown(table):
    state = table.state()
    seats = [(s["name"], s["net"], s["bot"], s["inside"], s["legal"]) for s in state["seats"]]
    return [state[key] for key in _SHOWN], seats, table.record()


def repeat(table):
    return table.move(table.state()["caster"], "repeat", tokens=list(table.tokens.values()))


def test_undo_takes_back_each_tap_whole_and_says_which(world, tavern):
    taps = {
        "Ann's stake of 30": "Ann: stake 30",
        "Bob's going in": "Bob: in",
        "Cat's sitting out": "Cat: out",
        "Dan's going in": "Dan: in",
        "Ann's throw of 3 and 4": "Ann: throw 3 4",
        "Ann's throw of 5 and 6": "Ann: throw 5 6",
        "the repeated bets": lambda: repeat(tavern),
        "Dan's leaving": "Dan: cash-out",
        "Eve's sitting down": lambda: tavern.sit("Eve"),
        "Prudence's sitting down": lambda: tavern.ask("add_bot", tavern.tokens["host"], None),
        "Prudence's leaving": "host: Prudence: leave",
    }
    before = []
    for tap in taps.values():
        before.append(shown(tavern))
        tavern.play(tap) if isinstance(tap, str) else tap()
        world.wait(0)
    for words in reversed(taps):
        world.restart()
        page = tavern.page()
        assert tavern.state()["undo"]["words"] == words
        tavern.play("host: undo")
        assert page.calls() == [f"Undone: {words}."]
        assert shown(tavern) == before.pop()
    assert refusal(tavern.move, "Eve", "buy 1") == "bad-token"
    assert tavern.play("Dan: buy 1")["moves"] == ["Dan: buy 1"]
    tavern.sit("Prudence")
    world.restart()
    assert tavern.seat("Prudence")["bot"] is None


def test_undo_goes_back_to_the_first_seat_even_after_a_restart(world, real):
    start = shown(real)
    real.play("Ann: buy 1")
    real.sit("Cat")
    real.play("Cat: cash-out", "Ann: stake 5", "Bob: out", *["Ann: buy 1"] * 30)
    world.restart()
    for _ in range(35):
        real.play("host: undo")
    assert shown(real) == start
    assert real.state()["undo"]["words"] == "Bob's sitting down"
    real.play("host: undo")
    assert refusal(real.play, "host: undo") == "nothing-to-undo"


def test_only_the_host_undoes_anothers_entry_or_a_finished_game(world):
    table = world.table("Ann", "Bob", dice="real", target=1010)
    table.play(*BETS[:2])
    assert refusal(table.play, "Ann: undo") == "cannot-undo"
    table.play("Bob: undo", *BETS[1:], "Ann: throw 3 4")
    assert table.state()["undo"]["player"] is None
    assert {refusal(table.move, name, "undo") for name in ("Ann", "Bob")} == {"finished"}
    table.play("host: undo", "Ann: throw 5 6")
    world.restart()
    assert table.state()["reopened"] == 1


def test_a_pot_takes_unequal_sums(tavern):
    tavern.play("Ann: stake 10", "Bob: cover 5", "Cat: cover 10")
    assert tavern.state()["awaited"] == ["Dan"]
    assert "cover" in [each["verb"] for each in tavern.seat("Dan")["legal"]]
    assert tavern.ask("preview", "cover 10", "Dan") == {"warning": None}
    warning = tavern.ask("preview", "cover 15", "Dan")["warning"]
    assert warning.endswith("split evenly: Dan puts in 15 and gets back only 13.")
    tavern.play("Dan: cover 15")
    assert tavern.state()["warning"] == warning
    tavern.play("Ann: throw 3 4", "Ann: throw 3 4")
    repeat(tavern)
    assert [bet["amount"] for bet in tavern.state()["bets"]] == [10, 5, 10, 15]


def test_whoever_was_in_is_asked_again_if_others_match_the_stake(tavern):
    tavern.play("Ann: stake 10", "Bob: in", "Cat: cover 10", "Dan: out")
    assert (tavern.state()["awaited"], tavern.seat("Bob")["inside"]) == (["Bob"], False)


def test_repeat_does_what_each_did_and_asks_a_newcomer(real):
    real.sit("Cat")
    real.play("Ann: stake 30", "Bob: cover 15", "Cat: out", "Ann: main 7", "Ann: throw 2 2")
    real.play(*["Ann: throw 1 1"] * 70, "Ann: throw 2 2")
    real.sit("Dan")
    assert repeat(real)["moves"] == ["Ann: stake 30", "Bob: cover 15"]
    assert real.state()["awaited"] == ["Dan"]
    assert Game.from_record(real.record()).on_table == 45


def test_repeat_leaves_a_newcomer_something_and_bets_for_no_other_device(real):
    real.play(*BETS, "Ann: throw 3 4")
    assert real.move("Ann", "repeat")["moves"] == ["Ann: stake 10"]
    real.play("Ann: undo")
    assert refusal(real.move, "Bob", "repeat") == "nothing-to-repeat"
    real.sit("Cat")
    assert repeat(real)["moves"] == ["Ann: stake 10"]
    assert real.state()["awaited"] == ["Bob", "Cat"]


def test_nothing_happens_while_the_scoring_phone_is_away(world, tavern):
    watcher = tavern.page()
    tavern.play("Ann: stake 30", "Bob: in")
    world.wait(600)
    assert watcher.moves() == ["Ann: stake 30"]
    tavern.play("host: Cat: out", "host: Dan: out")
    world.wait(0)
    assert watcher.moves() == ["Bob: cover 30"]


def test_side_bets_count_in_the_prompt_and_the_result(real):
    real.sit("Cat")
    real.play(*BETS, "Ann: throw 2 3", "Bob: offer 200 to 100 on win", "Cat: take 1")
    real.play("Cat: offer 1 to 5 on next 12", "Bob: take 2")
    bob, page = real.seat("Bob"), real.page()
    assert bob["side"] == 205
    assert bob["at_stake"] == (
        "For you: +\u2060£4\xa010s if the caster wins, -\u2060£9\xa010s if not."
        " You have 5s on the next throw."
    )
    real.play("Ann: throw 6 6", "Ann: throw 3 4")
    assert real.state()["last_round"]["results"] == {"Ann": -10, "Bob": -195, "Cat": 205}
    assert (
        page.calls()[-1] == "The whole round: Ann -10s, Bob -\u2060£9\xa015s, Cat +\u2060£10\xa05s."
    )


def test_with_no_buying_in_again_the_broke_are_out(world):
    table = world.table("Ann", "Bob", "Cat", dice="real", buy_in=10, target=100, rebuy=False)
    table.play(*BETS, "Ann: throw 3 4")
    assert table.seat("Bob")["advice"] is None
    assert refusal(table.play, "Bob: buy 10") == "no-rebuy"
    table.play("Bob: leave")
    assert refusal(table.sit, "bob") == "no-rebuy"
    world.restart()
    table.play("Ann: stake 10", "Cat: cover", "Ann: main 7", "Ann: throw 3 4")
    assert table.state()["reckoning"]["headline"].startswith("Ann is the winner")


def test_two_people_who_undo_the_same_entry_undo_it_once(world):
    table = world.table("Ann", "Bob", dice="real")
    seen = table.play("Ann: stake 10", "Bob: cover 5")["seq"]
    table.move("Bob", "undo", seen=seen)
    assert refusal(table.move, "host", "undo", seen=seen) == "stale"
    assert [bet["kind"] for bet in table.state()["bets"]] == ["stake"]


def test_an_undone_leaving_goes_back_to_the_leaver_and_not_to_a_namesake(world):
    table = world.table("Ann", "Bob", "Cat", dice="real")
    leaver = table.tokens["Bob"]
    table.play(*BETS, "Ann: throw 1 1", "Bob: cash-out")
    namesake = table.sit("Bob")
    table.play("host: undo", "host: undo")
    assert table.state(leaver)["purses"]["Bob"] == 1010
    assert refusal(table.state, namesake) == "bad-token"

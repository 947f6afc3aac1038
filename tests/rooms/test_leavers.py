"""Being removed, and coming back."""

import pytest

from hazard import Game, IllegalMoveError
from tests.rooms.world import BETS, refusal


def left(table, name):
    return table.page(name).heard("presence")[-1]["left"]


def test_someone_removed_is_told_what_they_owe_and_it_is_still_to_pay(world):
    table = world.table("Ann", "Bob", "Cat", dice="real")
    table.play(*BETS, "Ann: throw 3 4", "Ann: stake 10", "Bob: cover")
    table.move("host", "leave", player="Bob")
    world.restart()
    told = "Bob has been removed while away, and is 10s down. Bob owes Ann 10s."
    assert left(table, "Bob") == [{"name": "Bob", "purse": 1000, "removal": told}]
    assert left(table, "Cat") == []
    assert table.ask("preview", "cash-out", "Ann")["warning"].endswith(
        "Ann is 10s up, and has nothing new to settle. Bob owes Ann 10s (still to pay)."
    )
    table.ask("end", table.tokens["host"])
    assert table.state()["reckoning"]["settlement"] == ["Bob owes Ann 10s (still to pay)."]


def test_an_undone_removal_leaves_no_trace(world):
    table = world.table("Ann", "Bob", "Cat", dice="real")
    table.play(*BETS, "Ann: throw 3 4", "Ann: stake 10", "Bob: cover")
    before = table.record()
    table.move("host", "leave", player="Bob")
    table.move("host", "undo")
    assert table.record() == before
    world.restart()
    assert table.record() == before
    table.play("Bob: cash-out")
    assert left(table, "Bob")[0]["removal"] is None


@pytest.mark.parametrize("rebuy", [True, False])
@pytest.mark.parametrize(("name", "took"), [("Ann", 110), ("Bob", 90)])
def test_in_a_game_to_a_target_a_leaver_returns_with_what_they_took(rebuy, name, took):
    purses = dict.fromkeys(("Ann", "Bob", "Cat"), 100)
    game = Game("english", purses, real_dice=True, target=300, rebuy=rebuy)
    game.play(*BETS, "Ann: throw 3 4", f"{name}: leave")
    with pytest.raises(IllegalMoveError):
        game.say(name, f"sit {max(took, 100 * rebuy) + 1}")
    game.say(name, "sit")
    assert game.purses[name] == took


def test_with_no_rebuy_a_new_name_is_no_fresh_start(world):
    table = world.table("Ann", "Bob", "Cat", buy_in=10, target=100, rebuy=False, seed=1)
    table.play(*BETS)
    while not table.state()["rounds"]:
        table.play("Ann: throw")
    loser, winner = sorted(("Ann", "Bob"), key=table.state()["purses"].get)
    broke, rich = [table.tokens[loser]], [table.tokens[winner]]
    assert refusal(table.sit, "Dan", tokens=broke) == "no-rebuy"
    table.sit("Eve", tokens=rich)
    table.play(f"{loser}: leave", f"{winner}: leave")
    assert refusal(table.sit, "Dan", tokens=broke) == "no-rebuy"
    assert refusal(table.sit, winner, tokens=broke) == "name-taken"
    assert refusal(table.sit, "Dan", tokens=rich) == "no-rebuy"
    table.sit(winner, tokens=rich)
    assert table.seat(winner)["purse"] == 20


@pytest.mark.parametrize("dice", ["box", "real"])
def test_a_leavers_chips_wait_for_their_own_device_or_the_host_of_real_dice(world, dice):
    table = world.table("Ann", "Cat", target=5000, dice=dice)
    table.sit("Bob", id="a secret of Bob's phone")
    table.play("Bob: leave", "Cat: leave")
    for tokens in ([], [table.tokens["Ann"]], [table.tokens["Cat"]]):
        assert refusal(table.sit, "bob", tokens=tokens) == "name-taken"
    table.sit("Bob", id="a secret of Bob's phone")
    if dice == "box":
        assert refusal(table.sit, "Cat", tokens=[table.tokens["host"]]) == "name-taken"
    table.sit("Cat", tokens=[table.tokens["host" if dice == "real" else "Cat"]])

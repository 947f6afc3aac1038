"""What the page is told, so that it need hold no rules."""

import subprocess
import sys

import pytest

from tests.rooms.world import BETS


def test_rooms_load_no_server():
    script = """
import importlib, pkgutil, sys
before = set(sys.modules)
import hazard.rooms
for module in pkgutil.walk_packages(hazard.rooms.__path__, "hazard.rooms."):
    importlib.import_module(module.name)
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert loaded - sys.stdlib_module_names - {"_missing_stdlib_info"} == {"hazard"}
    assert "sqlite3" not in loaded


@pytest.mark.parametrize("move", ["offer 1 to 1 on win", "buy 5", "cover 10"])
def test_undo_is_offered_just_when_it_is_allowed(table, move):
    table.play("Ann: stake 10", f"Bob: {move}")
    assert table.state()["undo"]["player"] == "Bob"
    table.play("Bob: undo", *BETS[1:], "Ann: throw")
    assert table.state()["undo"] is None


def test_moves_and_advice_come_with_their_verb_and_argument(table):
    table.play(*BETS[:2])
    ann = table.seat("Ann")
    assert {"move": "main 6", "verb": "main", "argument": 6} in ann["legal"]
    assert [ann["advice"][key] for key in ("words", "verb", "argument")] == ["main 7", "main", 7]


def test_a_shared_device_is_told_to_serve_the_faders_first(real):
    real.sit("Cat")
    assert real.state()["order"] == ["Ann", "Bob", "Cat"]
    real.play("Ann: stake 10", "Bob: cover 5")
    assert real.state()["order"] == ["Cat", "Ann", "Bob"]


@pytest.mark.parametrize(
    ("on", "totals", "terms"),
    [
        ("win", [], {"fair": [2, 3], "amount": 20, "against": 30}),
        ("lose", [], {"fair": [3, 2], "amount": 30, "against": 20}),
        ("next", [7, 11], {"fair": [2, 7], "amount": 8, "against": 28}),
        ("next", [], {"fair": None, "amount": 30, "against": 30}),
    ],
)
def test_fair_terms_for_a_side_bet(real, on, totals, terms):
    real.play(*BETS, "Ann: throw 2 3")
    verdict = "The odds are fair." if terms["fair"] else ""
    assert real.ask("fair_terms", on, totals, 30) == terms | {"verdict": verdict}


@pytest.mark.parametrize(
    ("bot", "wants", "enough"),
    [("plunger", "fair odds", 103), ("cautious", "an edge of 10%", 124)],
)
def test_a_side_bet_is_told_its_true_edge_and_what_a_bot_would_take(world, bot, wants, enough):
    table = world.table("Ann", "Bob", house={"money": "chips"}, buy_in=10_000, turn_timer=0)
    table.ask("add_bot", table.tokens["host"], bot)
    table.page("Ann", "Bob")
    table.play(*BETS)
    told = f"The odds favour you by 1.4%. The bots here want {wants} or better: put up {enough}."
    assert table.ask("fair_terms", "lose", near=100)["verdict"] == told
    assert "bots" not in table.ask("fair_terms", "lose", amount=enough, against=100)["verdict"]
    table.play(*(f"Bob: offer {amount} to 100 on lose" for amount in (enough - 1, enough)))
    world.wait(5)
    assert [bool(offer["taker"]) for offer in table.state()["offers"]] == [False, True]


def test_a_side_bets_edge_is_not_promised_before_the_main_is_called(real):
    told = real.ask("fair_terms", "lose", amount=30, against=30)["verdict"]
    assert told == "If the main suits you, the odds favour you by 2.3%."
    assert real.ask("fair_terms", "next", [7], 30)["verdict"] == "The odds are fair."


def test_events_have_the_librarys_fields_a_kind_and_a_call(real):
    real.play(*BETS, "Bob: offer 1 to 5 on next 7", "Ann: throw 2 3")
    log = {event.pop("kind"): event for event in real.state()["log"] if event.pop("call")}
    offer = {"player": "Bob", "amount": 1, "against": 5, "on": "next", "totals": [7]}
    assert log["offered"] == {"number": 1, "offer": offer}
    assert log["main-called"] == {"player": "Ann", "main": 7}
    assert (log["thrown"]["total"], log["thrown"]["result"]) == (5, {"main": 7, "chance": 5})


def test_a_review_says_whether_it_has_fees(real):
    for has_fees in (False, False, True):  # The fee is on the third win running.
        real.play(*BETS, "Ann: throw 3 4")
        assert real.ask("review")["has_fees"] is has_fees

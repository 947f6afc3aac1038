import csv
import json
import sys
from fractions import Fraction
from pathlib import Path

import pytest

EXTREME = "99999999999999999999,1,3,0.000000000000000007,1,1"


def test_odds_prints_the_contracted_json(hazard):
    odds = json.loads(hazard("odds", "--json").out)
    assert (odds["win"], odds["throws"], odds["best"]) == ("244/495", "557/165", [7])
    assert odds["mains"]["7"]["chances"]["4"] == "1/3"


def test_only_chances_that_the_dice_can_throw_are_listed(hazard):
    odds = json.loads(hazard("odds", "--dice", "high-fulhams", "--json").out)
    assert odds["mains"]["7"]["chances"] == {"8": "1", "9": "1", "10": "1"}


def test_rule_sets_are_compared(hazard):
    compared = json.loads(hazard("odds", "--rules", "tavern", "--rules", "french", "--json").out)
    wins = {name: odds["win"] for name, odds in compared["rule_sets"].items()}
    assert wins == {"tavern": "1979/4032", "french": "1396/2835"}


def test_explain_shows_each_term(hazard):
    assert "Throw 4, then 4 before 7 3/36 x 3/(3 + 6) 1/36" in hazard("odds", "--explain").prose


def test_csv_has_numbers_and_keeps_a_users_text_as_text(hazard):
    Path("=1+1.toml").write_text('base = "english"')
    rows = list(csv.DictReader(hazard("odds", "--rules", "=1+1.toml", "--csv").out.splitlines()))
    assert (len(rows), rows[0]["rules"]) == (36, "'=1+1.toml")
    assert float(rows[0]["edge"]) == pytest.approx(-7 / 495)


def test_hand_answers_what_is_asked(hazard):
    hand = json.loads(
        hazard("hand", "--set", "outs_to_pass=1", "--at-least", 3, "--run", 2, "--json").out
    )
    assert hand["rounds"] == {
        "mean": "495/251",
        "median": 1,
        "at_least": {"3": pytest.approx((244 / 495) ** 2)},
    }
    assert Fraction(hand["runs"]["2"]) == Fraction(244, 495) ** 2
    assert "once in 14.493 rounds" in hazard("hand").prose


@pytest.mark.parametrize("dice", ["fair", "1,0,0,0,0,0", "1.37,1,1,1,1,2/langrets", EXTREME])
@pytest.mark.parametrize(
    "command", ["odds", "odds --compare --set missed_main=out", "odds --explain", "hand"]
)
def test_any_dice_give_a_table_within_80_columns(hazard, command, dice):
    result = hazard(*command.split(), "--dice", dice)
    assert result.status == 0
    assert 0 < max(map(len, result.out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("command", "name", "mark"),
    [("hand", "a.png", b"\x89PNG"), ("odds --compare", "a.SVG", b"<svg")],
)
def test_plots_are_drawn(hazard, command, name, mark):
    assert json.loads(hazard(*command.split(), "--plot", name, "--json").out)
    assert mark in Path(name).read_bytes()[:400]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("odds --rules tavern --dice 1,0,0,0,0,0", "could never end"),
        ("odds --json --csv", "either"),
        ("odds --plot odds.gif", ".png or .svg"),
        ("hand --rules tavern --main 7", "thrown"),
        ("hand --main 4", "must be 5, 6, 7, 8 or 9"),
    ],
)
def test_refusals(hazard, arguments, told):
    result = hazard(*arguments.split())
    assert (result.status, result.out) == (1, "")
    assert told in result.err


def test_a_missing_extra_says_how_to_install_it(hazard, monkeypatch):
    monkeypatch.delitem(sys.modules, "hazard.report.drawing", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    told = hazard("odds", "--plot", "odds.png").err
    assert "run: make study\n" in told
    assert 'pip install ".[analysis]"' in told


def test_odds_in_play_weighs_each_bet_on_offer(hazard):
    players = ["--player=Ann", "--player=Bob", "--real-dice", "--set=odds=gazette"]
    typed = ["", "", "", "3 2", "Bob: offer 10 to 10 on lose", "odds"]
    told = hazard("play", *players, typed=typed).prose
    assert "the caster wins 2/5 (40.00%)" in told
    assert "Raise 40.00% 2 to 3 -33.33% Cover a raise 60.00% 3 to 2 +50.00%" in told
    assert "Take offer 1 40.00% 1 to 1 -20.00%" in told

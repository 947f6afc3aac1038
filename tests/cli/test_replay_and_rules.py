import json
from pathlib import Path

import pytest

from hazard.core.rules import RULE_SETS

RECORD = [
    "[red]Ann: sit 100",
    "Bob: sit 100",
    "[red]Ann: stake 10",
    "Bob: cover",
    "[red]Ann: main 7",
    "[red]Ann: throw 3 2",
    "[red]Ann: throw 4 1",
]


def test_replay_prints_the_contracted_json_from_standard_input(hazard):
    assert json.loads(hazard("replay", "-", "--json", typed=RECORD).out) == {
        "purses": {"[red]Ann": 110, "Bob": 90},
        "on_table": 0,
        "house": 0,
        "caster": "[red]Ann",
        "main": None,
        "chance": None,
        "rounds": [{"caster": "[red]Ann", "main": 7, "chance": 5, "won": True, "reason": "chance"}],
    }


def test_replay_retells_a_game_and_names_stay_text(hazard):
    told = hazard("replay", "-", typed=RECORD).prose
    assert "5 to 7, 3 to 2 against the caster" in told
    assert "Bob pays [red]Ann 10s" in told


def test_the_reckoning_shows_a_purchase_as_a_purchase(hazard):
    told = hazard("replay", "-", typed=[*RECORD, "Bob: buy 200"]).prose
    assert "Bob £14 10s -10s bought £10 more" in told


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_bad_line_is_named_and_nothing_else_is_printed(hazard, flags):
    Path("night.hazard").write_text("Ann: sit 40\n\nAnn: stake 50\n")
    result = hazard("replay", "night.hazard", *flags)
    assert (result.status, result.out) == (1, "")
    assert result.err == "hazard: night.hazard, line 3: Ann has 40 and cannot stake 50"


@pytest.mark.parametrize("path", ["missing.hazard", "."])
def test_an_unreadable_file_is_named(hazard, path):
    assert f"{path}: cannot read it" in hazard("replay", path).err


@pytest.mark.parametrize("name", RULE_SETS)
def test_rules_explains_each_rule_set_within_80_columns(hazard, name):
    result = hazard("rules", name)
    assert result.out.startswith(f"{name.capitalize()} rules.")
    assert max(map(len, result.out.splitlines())) <= 80


def test_rules_follows_house_rules(hazard):
    told = hazard("rules", "--set", "odds=gazette", "--set", "mains=6,8").prose
    assert "calls a main of 6 or 8" in told
    assert "favours one side" in told
    assert "House rules: the main must be 6 or 8; raises are at the Gazette's upside-down" in told
    assert "fair odds" not in told


def test_the_card_is_one_file_that_replaces_another_only_if_told_to(hazard):
    asked = ("card", "--rules", "tavern", "--output", "mine.html")
    Path("mine.html").write_text("mine")
    assert "add --force" in hazard(*asked).err
    assert 'no rule set "poker"' in hazard("card", "--rules", "poker", *asked[3:], "--force").err
    assert Path("mine.html").read_text() == "mine"
    assert hazard(*asked, "--force").status == 0
    card = Path("mine.html").read_text("utf-8")
    assert "Tavern rules" in card
    assert not any(each in card for each in ("<script", "<link", "src=", "url(", "@import"))

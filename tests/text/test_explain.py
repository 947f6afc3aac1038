import pytest

from hazard import Rules
from hazard.text.explain import house_rules, sections, title


def explained(**settings):
    return " ".join(sections(Rules(**settings)).values())


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"odds": "gazette"}, "favours one side"),
        ({"odds": "gazette", "stakes": "bank"}, "favours one side"),
        ({"odds": "none"}, "no raises"),
        ({"main": "thrown", "missed_main": "out"}, "loses the round"),
        ({"mains": (7,)}, "always 7"),
        ({"nicks": "direct"}, "5, 6, 7, 8 or 9, the main wins and 2, 3, 11 or 12 loses"),
        ({"stakes": "pot", "split": "proportional"}, "in proportion"),
        ({"stakes": "bank", "bank_cut": 15}, "less 15%"),
        ({"outs_to_pass": 2}, "2 losses running"),
        ({"crabs_count": False}, "does not count"),
        ({"box_fee": 25}, "box fee of £1 5s"),
        ({"dice_calls": 2}, "2 times a round"),
        ({"max_stake": 100, "money": "chips"}, "over 100"),
    ],
)
def test_the_words_follow_the_settings(settings, words):
    assert words in explained(**settings)
    assert words not in explained()


def test_a_setting_that_does_not_apply_is_not_mentioned():
    assert explained(bank_cut=15, split="proportional", missed_main="out") == explained()


def test_house_rules_are_shown_as_departures_from_the_base():
    rules = Rules.named("french", mains=[6, 8], crabs_count=False)
    assert title(Rules.named("french")) == "French rules"
    assert title(rules) == "French rules, with house rules"
    assert house_rules(rules) == ["mains = 6 8", "crabs_count = false"]

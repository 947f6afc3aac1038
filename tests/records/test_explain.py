import pytest

from hazard import Rules, load_dice
from hazard.core.rules import CHOICES, RANGES, RULE_SETS, SETTINGS
from hazard.records.dice import describe_dice
from hazard.records.explain import changes, fee_words, house_rules, origin, sections, title
from hazard.records.figures import shortened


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


def test_house_rules_take_the_place_of_the_summary():
    rules = Rules.named("english", odds="none", box_fee=25)
    assert origin(rules) == "Adapted from the Pall Mall Gazette of 1869."
    assert changes(rules) == "House rules: there are no raises; the box fee is £1 5s."
    idle = Rules.named("english", bank_cut=15)
    assert changes(idle) == ""
    assert origin(idle).endswith("1869: a called main, and raises at fair odds.")


@pytest.mark.parametrize("key", SETTINGS)
def test_each_value_of_a_setting_has_words_of_its_own(key):
    others = {"mains": [(7,), (6, 8)], "crabs_count": [True, False]}
    values = CHOICES.get(key) or others.get(key) or range(RANGES[key][0], 4)
    told = [
        {changes(rules.amended(**{key: value})) for value in values} for rules in RULE_SETS.values()
    ]
    assert max(map(len, told)) == len(values)
    assert not any(mark in words for each in told for words in each for mark in "_=")


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("fair", "The dice are fair."),
        ("high-fulhams", "The dice are high fulhams, loaded so that only 4, 5 and 6 come up."),
        (
            "fair/langrets",
            "One die is fair; the other is a langret, cut long so that 3 and 4 never come up.",
        ),
        (
            "0,1,1,1,1,2.125001",
            "The dice are loaded, with weights of 0, 1, 1, 1, 1 and 2.125001 on the faces 1 to 6.",
        ),
    ],
)
def test_dice_are_explained(dice, words):
    assert describe_dice(load_dice(dice)) == words


@pytest.mark.parametrize(
    ("working", "short"),
    [
        ("3/36 x 3/(3 + 6), in 6 of 36 ways", "3/36 x 3/(3 + 6), in 6 of 36 ways"),
        ("1000001/8000008 x 1000001/(1000001 + 3000003)", "0.125 x 0.25"),
        ("in 1000001 of 8000008 ways", "in 12.50% of all ways"),
    ],
)
def test_only_long_figures_are_shortened(working, short):
    assert shortened(working) == short


def test_the_fee_is_named_only_where_there_is_one():
    english = Rules.named("english")
    assert fee_words(english) == "a box fee of 5 chips for every 3 wins running"
    assert fee_words(english.amended(box_fee=1)).startswith("a box fee of 1 chip for")
    assert fee_words(english.amended(box_fee=0)) is None

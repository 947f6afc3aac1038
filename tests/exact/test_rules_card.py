import re
from itertools import product

from hazard.core.rules import CHOICES, Rules
from hazard.exact.rules_card import card_html, worked_round


def words(name, **settings):
    return " ".join(re.sub("<[^>]*>", " ", card_html(Rules.named(name, **settings))).split())


def test_the_tavern_card_has_all_that_a_table_needs():
    card = words("tavern")
    assert "24 coins a head" in card
    assert "Ann loses 2 (Bob +1, Cat +1)." in card
    assert "about 51 to 49 against the caster" in card
    assert "7 2 to 1 3 to 2 6 to 5 6 to 5 3 to 2 2 to 1" in card
    assert "Odds 35 to 1 17 to 1 11 to 1 8 to 1 31 to 5 5 to 1" in card
    assert "first throw" not in card


def test_a_card_gives_units_and_lots_and_only_the_mains_in_play():
    card = words("french", mains=(6,), nicks="all", box_fee=2, stakes="cover")
    assert "a box fee of 2 chips" in card
    assert "a lot is 3 chips of theirs to 2 of his" in card
    assert set(re.findall(r"main of (\d(?: or \d)?)", card)) == {"6"}


def test_the_worked_round_is_played_out_under_any_rules():
    kinds = (CHOICES[key] for key in ("main", "stakes", "odds"))
    for main, stakes, odds, mains, limit in product(*kinds, [(5,), (8, 9)], [0, 1, 3]):
        rules = Rules(main=main, stakes=stakes, odds=odds, mains=mains, max_stake=limit)
        assert sum(bool(re.match("Ann (wins|loses)", call)) for call in worked_round(rules)) == 1

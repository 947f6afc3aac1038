import pytest

from hazard import LegalMove, Rules
from hazard.records.amounts import ordinary_stake

COVERED = "Ann: stake 10; Bob: cover;"
CHANCE = COVERED + "Ann: main 7; Ann: throw 3 2;"
THROWS = "throw, no-throw floor, no-throw struck"


@pytest.mark.parametrize(
    ("script", "player", "expected"),
    [
        ("", "Dan", "sit"),
        ("", "ann", "stake, pass, leave, buy"),
        ("", "Bob", "offer, leave, buy"),
        ("Ann: stake 10", "Bob", "cover, offer, leave, buy"),
        (COVERED, "Ann", "stake, main 6, main 7, pass, withdraw, buy"),
        (COVERED, "Bob", "offer, withdraw, buy"),
        (CHANCE, "Ann", f"raise, {THROWS}, call-dice, buy"),
        (CHANCE + "Ann: raise 2", "Bob", "cover, offer, call-dice, buy"),
        ("Bob: offer 1 to 1 on win", "Bob", "offer, cancel 1, buy"),
        ("Bob: offer 1 to 1 on win", "Cat", "offer, take 1, leave, buy"),
        ("Bob: offer 1 to 101 on win", "Cat", "offer, leave, buy"),
    ],
)
def test_the_moves_open_to_a_player(played, script, player, expected):
    offered = played(script, mains=[6, 7]).legal_moves(player)
    assert sorted(legal.move for legal in offered) == sorted(expected.split(", "))


@pytest.mark.parametrize(
    ("rules", "script", "player", "expected"),
    [
        ({}, "", "Ann", LegalMove("stake", 1, 100, 1, 3)),
        ({"max_stake": 12}, "Ann: stake 10", "Ann", LegalMove("stake", 1, 2, 1, 2)),
        ({"stakes": "bank"}, "", "Bob", LegalMove("stake", 1, 100, 1, 3)),
        ({}, "Ann: stake 11", "Bob", LegalMove("cover", 1, 11, 1, 6)),
        ({}, "Ann: stake 11; Bob: cover 6", "Cat", LegalMove("cover", 1, 5, 1, 5)),
        ({"stakes": "pot"}, "Ann: stake 10", "Bob", LegalMove("cover", 1, 100, 1, 5)),
        ({}, CHANCE + "Ann: buy 1", "Ann", LegalMove("raise", 2, 90, 2, 10)),
        ({}, CHANCE + "Ann: raise 80", "Cat", LegalMove("cover", 3, 99, 3, 60)),
    ],
)
def test_an_amount_has_its_range_and_a_cover_suggests_an_equal_share(
    played, rules, script, player, expected
):
    assert expected in played(script, **rules).legal_moves(player)


def test_a_full_table_offers_a_newcomer_nothing(played):
    assert played(purses={f"Guest {number}": 1 for number in range(12)}).legal_moves("Dan") == []


@pytest.mark.parametrize(
    ("limit", "purse", "stake"), [(0, 1, 1), (0, 1000, 30), (0, 2000, 60), (25, 2000, 25)]
)
def test_the_ordinary_stake_suits_the_purse_and_the_limit(limit, purse, stake):
    assert ordinary_stake(Rules(max_stake=limit), purse) == stake

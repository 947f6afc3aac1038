import pytest

FIVE_TO_SEVEN = "Ann: stake 10; Bob: cover; Ann: main 7; Ann: throw 3 2;"
WITH_THE_BANK = "Ann: stake 10; Bob: stake 10; Ann: main 7; Ann: throw 3 2;"
WIN, LOSE, NEITHER = "Ann: throw 4 1", "Ann: throw 4 3", "Ann: throw 1 1"


@pytest.mark.parametrize(
    ("odds", "script", "purses"),
    [
        ("fair", "Ann: raise 41", (50, 90, 100)),
        ("fair", "Ann: raise 40; Bob: cover 11; Cat: cover 99", (50, 81, 49)),
        ("fair", "Ann: raise 80; Cat: cover; Bob: cover", (10, 69, 1)),
        ("fair", f"Ann: raise 40; {NEITHER}", (90, 90, 100)),
        ("fair", f"Ann: raise 40; Cat: cover 9; {NEITHER}", (84, 90, 91)),
        ("fair", f"Ann: raise 40; Cat: cover 9; {WIN}", (119, 90, 91)),
        ("fair", f"Ann: raise 40; Cat: cover 9; {LOSE}", (84, 110, 106)),
        ("fair", f"Ann: raise 2; Cat: cover; {NEITHER}; Ann: raise 4; Cat: cover", (84, 90, 91)),
        ("gazette", f"Ann: raise 31; Cat: cover; {WIN}", (130, 90, 80)),
        ("gazette", f"Ann: raise 31; Cat: cover; {LOSE}", (60, 110, 130)),
    ],
)
def test_players_match_a_raise_in_whole_lots(played, odds, script, purses):
    assert tuple(played(FIVE_TO_SEVEN + script, odds=odds).purses.values()) == purses


@pytest.mark.parametrize(
    ("rules", "script", "money"),
    [
        ({}, f"Ann: raise 40; Bob: raise 7; {WIN}", (161, 118, -79)),
        ({}, f"Ann: raise 40; Bob: raise 7; {LOSE}", (50, 83, 67)),
        ({}, f"Ann: raise 3; {NEITHER}; Ann: raise 1; {WIN}", (115, 110, -25)),
        ({"bank_cut": 0}, f"Ann: raise 40; {WIN}", (170, 110, -80)),
        ({"odds": "gazette"}, f"Ann: raise 40; {WIN}", (132, 110, -42)),
        ({"max_stake": 10}, "Ann: raise 90", (0, 90, 0)),
    ],
)
def test_the_bank_pays_on_the_whole_raise_less_its_cut(played, rules, script, money):
    game = played(WITH_THE_BANK + script, "french", **rules)
    assert (game.purses["Ann"], game.purses["Bob"], game.house) == money


def test_the_cut_has_no_effect_among_players(played):
    game = played(f"{FIVE_TO_SEVEN} Ann: raise 40; Cat: cover; {WIN}", bank_cut=50)
    assert game.purses == {"Ann": 170, "Bob": 90, "Cat": 40}
